"""Keeps a provider's data as the small files that the engine loads. docs/probe.md has the format."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .schema import Node

FOLDER = Path(__file__).resolve().parents[4] / "core" / "providers"
PREFIXES = {"resources": "", "data_sources": "data.", "ephemeral_resources": "ephemeral."}
SHARED_FROM = 400  # bytes of JSON from which a repeated block is stored once


@dataclass(frozen=True)
class Release:
    """A line of the manifest."""

    source: str
    version: str
    folder: str
    shards: int
    words: int

    @classmethod
    def of(cls, source: str, version: str) -> "Release":
        for line in (FOLDER / "manifest.txt").read_text().splitlines():
            if (fields := line.split())[:2] == [source, version]:
                return cls(source, version, fields[2], int(fields[3]), int(fields[4]))
        raise SystemExit(f"probe: first add a line for {source} {version} to {FOLDER / 'manifest.txt'}")

    @property
    def header(self) -> str:
        return f"{self.source}\t{self.version}"

    def shard_of(self, kind: str) -> int:
        """FNV-1a of the words after the provider's name, so that the types of one service arrive together."""
        digest = 0x811C9DC5
        for byte in "".join(kind.split("_")[1 : 1 + self.words]).encode():
            digest = (digest ^ byte) * 0x01000193 & 0xFFFFFFFF
        return digest % self.shards


def write(release: Release, data: Node) -> None:
    shards: dict[int, Node] = defaultdict(dict)
    for group, prefix in PREFIXES.items():
        for kind, block in sorted(data[group].items()):
            shards[release.shard_of(kind)][prefix + kind] = block
    files = {f"{number}.bin": list(_lines(shards[number])) for number in range(release.shards)}
    if release.shards > 1:
        files["names.bin"] = sorted(key for types in shards.values() for key in types)
    for stale in (FOLDER / release.folder).glob("*.bin"):
        if stale.name not in files:
            stale.unlink()
    for name, lines in files.items():
        _save(FOLDER / release.folder / name, [release.header, *lines])


def read(release: Release) -> Node:
    """The resources that are stored for this very version."""
    resources: Node = {}
    for path in (FOLDER / release.folder).glob("[0-9]*.bin"):
        header, *rows = gzip.decompress(path.read_bytes()).decode().splitlines()
        entries = dict(row.split("\t") for row in rows) if header == release.header else {}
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
