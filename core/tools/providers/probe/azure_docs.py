"""Compares the verdicts for azurerm with its documentation, which marks what forces a new resource."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from . import shards
from .schema import Node, can_change, walk

ARGUMENTS = re.compile(r"(?ms)^## Arguments? Reference.*?(?=^## |\Z)")
BLOCK = re.compile(r"(?i)^\W*(?:an?|the|each)?\s*`(\w+)`.*\b(supports?|contains?)\b")
ARGUMENT = re.compile(r"^[*-] `(\w+)` - (.*)")
FORCES = re.compile(r"(?i)changing (this|it)( \w+)? (will )?forces? a new")
CONDITION = re.compile(r"(?i)forces? (a|the) (new|re-?creat)|be re-?created")


def documented(page: str) -> Iterator[tuple[str, str, str]]:
    """The block (empty at the top), the argument, and `replace`, `update` or `sometimes`."""
    section, block = ARGUMENTS.search(page), ""
    for line in section[0].splitlines() if section else []:
        if found := ARGUMENT.match(line):
            says = "replace" if FORCES.search(found[2]) else "sometimes" if CONDITION.search(found[2]) else ""
            yield block, found[1], says or "update"
        elif line[:1].isalpha() and (found := BLOCK.match(line)):
            block = found[1]


def measured(node: Node) -> str | None:
    return "sometimes" if "depends_on_value" in node else node.get("on_change")


def main() -> None:
    parser = argparse.ArgumentParser(prog="probe.azure_docs", description=__doc__)
    parser.add_argument("pages", type=Path, help="website/docs/r in a clone of the provider's repository")
    parser.add_argument("version", help="as in core/providers/manifest.txt")
    args = parser.parse_args()
    counts: Counter[tuple[str, bool]] = Counter()
    for kind, resource in sorted(shards.read(shards.Release.of("hashicorp/azurerm", args.version)).items()):
        page = args.pages / f"{kind.removeprefix('azurerm_')}.html.markdown"
        said = {
            (block, name): it for block, name, it in documented(page.read_text() if page.exists() else "")
        }
        for path, node in walk(resource):
            theirs, ours = said.get((("", *path)[-2], path[-1])), measured(node)
            if theirs and ours and can_change(path, node):
                counts["nested" if path[1:] else "top-level", theirs == ours] += 1
                if theirs != ours:
                    print(f"{kind}.{'.'.join(path)}: documented {theirs}, measured {ours}")
    for level in ("top-level", "nested"):
        print(f"{level}: {counts[level, True]} of {counts[level, True] + counts[level, False]} agree")


if __name__ == "__main__":
    main()
