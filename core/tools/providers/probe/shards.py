"""Keeps a provider's data as the small files that the engine loads. docs/providers.md has the format."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from .schema import Node

FOLDER = Path(__file__).resolve().parents[4] / "core" / "providers"
SHARDS = {"aws": 96}  # one for any other provider; core/src/provider/catalog.rs has the same numbers
PREFIXES = {"resources": "", "data_sources": "data.", "ephemeral_resources": "ephemeral."}
SHARED_FROM = 400  # bytes of JSON from which a repeated block is stored once


def shard_of(kind: str, shards: int) -> int:
    """FNV-1a of a type's second word, so that the types of one service arrive together."""
    digest = 0x811C9DC5
    for byte in [*kind.split("_"), ""][1].encode():
        digest = (digest ^ byte) * 0x01000193 & 0xFFFFFFFF
    return digest % shards


def write(data: Node) -> None:
    name = data["source"].rpartition("/")[2]
    count = SHARDS.get(name, 1)
    shards: dict[int, Node] = defaultdict(dict)
    for group, prefix in PREFIXES.items():
        for kind, block in sorted(data[group].items()):
            shards[shard_of(kind, count)][prefix + kind] = block
    header = f"{data['source']}\t{data['version']}"
    for number in range(count):
        _save(FOLDER / name / f"{number}.bin", [header, *_lines(shards[number])])
    _save(FOLDER / name / "names.bin", [header, *sorted(key for types in shards.values() for key in types)])


def read(name: str, version: str) -> Node:
    """The resources that are stored for this version."""
    resources = {}
    for path in (FOLDER / name).glob("[0-9]*.bin"):
        (_, stored), *rows = (
            row.split("\t") for row in gzip.decompress(path.read_bytes()).decode().splitlines()
        )
        entries = dict(rows) if stored == version else {}
        resources |= {key: _unfold(key, entries) for key in entries if "." not in key and key[0] != "#"}
    return resources


def _unfold(entry: str | Node, entries: dict[str, str]) -> Node:
    block: Node = json.loads(entries[entry]) if isinstance(entry, str) else entry
    inner = {name: _unfold(nested, entries) for name, nested in block.get("blocks", {}).items()}
    return {"attributes": {}} | block | {"blocks": inner}


def _lines(types: Node) -> Iterator[str]:
    uses: Counter[str] = Counter()
    shared: dict[str, str] = {}

    def count(block: Node) -> None:
        for nested in block["blocks"].values():
            uses[text := _json(nested)] += 1
            if uses[text] == 1:
                count(nested)

    def fold(block: Node) -> Node:
        folded = block | {"blocks": {name: refer(nested) for name, nested in block["blocks"].items()}}
        return {key: value for key, value in folded.items() if value or key not in ("attributes", "blocks")}

    def refer(block: Node) -> Node | str:
        text = _json(block)
        if uses[text] == 1 or len(text) < SHARED_FROM:
            return fold(block)
        return shared.setdefault(_json(fold(block)), f"#{len(shared)}")

    for block in types.values():
        count(block)
    yield from (f"{key}\t{_json(fold(block))}" for key, block in types.items())
    yield from (f"{key}\t{text}" for text, key in shared.items())


def _json(node: Node) -> str:
    return json.dumps(node, sort_keys=True, separators=(",", ":"))


def _save(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0))
