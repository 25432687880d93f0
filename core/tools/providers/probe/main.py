"""Measures a release of a provider for Planground's own data in core/providers."""

import argparse
import json
import logging
import re
from pathlib import Path

from . import shards
from .measure import Subject, coverage, laboratory
from .schema import Node, walk


def main() -> None:
    parser = argparse.ArgumentParser(prog="probe.main", description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("source", help="such as hashicorp/aws")
    parser.add_argument("version", help="with the source, a line of core/providers/manifest.txt")
    parser.add_argument("--only", default=".*", metavar="REGEX", help="measure these types, keep the rest")
    parser.add_argument("--journal", type=Path, help="note each finished type here, and skip those noted")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--verbose", action="store_true", help="show why the provider refuses a plan")
    args = parser.parse_args()
    logging.basicConfig(level=logging.DEBUG if args.verbose else logging.INFO, format="%(message)s")
    release = shards.Release.of(args.source, args.version)

    with laboratory() as scratch:
        subject = Subject(args.binary, args.source.rpartition("/")[2], scratch)
        data = subject.schemas()
        done = _read_journal(args.journal, release)
        chosen = [kind for kind in data["resources"] if re.fullmatch(args.only, kind) and kind not in done]
        chosen.sort(key=lambda kind: (sum(1 for _ in walk(data["resources"][kind])), kind))
        for kind, resource in subject.study(data, chosen, args.jobs) if chosen else ():
            done[kind] = resource
            if args.journal:
                with args.journal.open("a") as journal:
                    print(json.dumps([release.header, kind, resource]), file=journal)

    data["resources"] |= shards.read(release) | done
    shards.write(release, data)
    print(
        f"{release.folder}: {len(data['resources'])} resources; {coverage(list(data['resources'].values()))}"
    )


def _read_journal(path: Path | None, release: shards.Release) -> Node:
    """A run that was stopped may have left half a line at the end."""
    lines = path.read_text().split("\n")[:-1] if path and path.exists() else []
    if path:
        path.write_text("".join(f"{line}\n" for line in lines))
    return {kind: resource for header, kind, resource in map(json.loads, lines) if header == release.header}


if __name__ == "__main__":
    main()
