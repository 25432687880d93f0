"""Measures the providers that `terraform init` installed for a project, for the types that it uses."""

import argparse
import json
import logging
import platform
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import grpc

from .measure import Subject, coverage, laboratory
from .schema import Node

OUTPUT = "measured.schema.json"
GROUPS = {
    "resources": "resource_schemas",
    "data_sources": "data_source_schemas",
    "ephemeral_resources": "ephemeral_resource_schemas",
}
CONFIGURATION = (".tf", ".tofu", ".tf.json", ".tofu.json")
LOCKED = re.compile(r'provider\s+"([^"]+)"\s*\{[^}]*?\bversion\s*=\s*"([^"]+)"')
PROCESSORS = {"x86_64": "amd64", "aarch64": "arm64"}


@dataclass(frozen=True)
class Installed:
    source: str  # with its host
    version: str
    binary: Path

    def is_called(self, name: str) -> bool:
        return f"/{self.source}".endswith(f"/{name.lower()}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="planground-probe", description=__doc__)
    parser.add_argument(
        "providers", nargs="*", help="such as cloudflare; without any, all that are installed"
    )
    parser.add_argument("--chdir", type=Path, default=Path(), metavar="DIR", help="the root module's folder")
    parser.add_argument("--jobs", type=int, default=2, choices=range(1, 65), metavar="N")
    parser.add_argument("--verbose", action="store_true", help="show why the provider refuses a plan")
    args = parser.parse_args()
    logging.basicConfig(level=logging.DEBUG if args.verbose else logging.INFO, format="%(message)s")
    chosen = choose(list(installed(args.chdir)), args.providers, args.chdir)
    output = args.chdir / OUTPUT
    kept, words = _earlier(output), used_words(args.chdir)

    with laboratory() as scratch:
        for provider in chosen:
            try:
                kept[provider.source] = measure(provider, words, scratch, args.jobs)
            except grpc.RpcError as fault:
                raise SystemExit(f"probe: {provider.source} gave no schema: {fault.code().name}") from fault
            # The last member says that the providers have other types too.
            document = {"format_version": "1.0", "provider_schemas": kept, "planground_trimmed": True}
            output.write_text(json.dumps(document, sort_keys=True, separators=(",", ":")) + "\n")
    print(f"Wrote {output}")


def installed(root: Path) -> Iterator[Installed]:
    """`init` leaves earlier versions lying, so the lock file says which one counts."""
    lock = root / ".terraform.lock.hcl"
    system = f"{platform.system().lower()}_{PROCESSORS.get(platform.machine(), platform.machine())}"
    for source, version in LOCKED.findall(lock.read_text(errors="replace")) if lock.is_file() else []:
        folder = root / ".terraform" / "providers" / source / version / system
        if binary := max(folder.glob("terraform-provider-*"), key=lambda it: it.stat().st_size, default=None):
            yield Installed(source, version, binary)


def choose(found: list[Installed], names: list[str], root: Path) -> list[Installed]:
    if not found:
        raise SystemExit(f"probe: no provider is installed in {root.resolve()}. Run `terraform init` there.")
    for name in names:
        if not any(provider.is_called(name) for provider in found):
            sources = ", ".join(provider.source for provider in found)
            raise SystemExit(f"probe: {name} is not installed. These are: {sources}")
    return [provider for provider in found if not names or any(map(provider.is_called, names))]


def used_words(root: Path) -> set[str]:
    """Every word of the configuration and of the modules that it calls. Some of them are types."""
    manifest = root / ".terraform" / "modules" / "modules.json"
    modules = json.loads(manifest.read_text())["Modules"] if manifest.is_file() else []
    folders = {root, *(root / module["Dir"] for module in modules)}
    files = (path for folder in folders for path in folder.glob("*") if path.name.endswith(CONFIGURATION))
    texts = (path.read_text(errors="replace") for path in files if path.is_file())
    return {word for text in texts for word in re.findall(r"[\w-]+", text)}


def measure(provider: Installed, words: set[str], scratch: str, jobs: int) -> Node:
    subject = Subject(provider.binary, provider.source.rpartition("/")[2], scratch)
    schemas = subject.schemas()
    used = {group: {kind: it for kind, it in schemas[group].items() if kind in words} for group in GROUPS}
    if kinds := sorted(used["resources"]):
        used["resources"] = dict(subject.study(schemas, kinds, min(jobs, len(kinds))))
    found = coverage(list(used["resources"].values()))
    print(f"{provider.source} {provider.version}: {len(kinds)} resource types; {found}")
    stamp = {"measured_version": provider.version}
    return {name: {kind: it | stamp for kind, it in used[group].items()} for group, name in GROUPS.items()}


def _earlier(output: Path) -> Node:
    """What an earlier run measured of other providers stays."""
    try:
        return dict(json.loads(output.read_text())["provider_schemas"]) if output.exists() else {}
    except (ValueError, KeyError, TypeError) as fault:
        raise SystemExit(f"probe: {output} is not a file of the probe's. Move it away.") from fault


if __name__ == "__main__":
    main()
