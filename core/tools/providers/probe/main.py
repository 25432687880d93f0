"""Writes a provider's schema and measured behaviour into core/providers."""

import argparse
import logging
import multiprocessing
import re
import tempfile
from contextlib import closing
from pathlib import Path

from . import shards
from .client import Provider
from .experiments import Study
from .samples import Samples
from .sandbox import isolate
from .schema import Node, can_change, read_schemas, walk
from .settings import PROVIDERS
from .values import Value

log = logging.getLogger(__name__)


class Worker:
    """The provider that one process of the pool talks to."""

    provider: Provider
    settings: Value

    @classmethod
    def start(cls, binary: Path, scratch: str, block: Node, settings: Value, level: int) -> None:
        logging.basicConfig(level=level, format="%(asctime)s %(message)s")
        cls.provider, cls.settings = Provider(binary, scratch), settings
        for problem in cls.provider.configure(Samples(block).complete(block, settings)):
            log.warning("provider not configured: %s", problem.text)

    @classmethod
    def study(cls, entry: tuple[str, Node]) -> tuple[str, Node]:
        kind, resource = entry
        try:
            Study(cls.provider, kind, resource, cls.settings).run()
        except Exception:  # one odd answer must not cost the whole run
            log.exception("%s: left unfinished", kind)
        log.info("%s: %s", kind, coverage([resource]))
        return kind, resource


def coverage(resources: list[Node]) -> str:
    arguments = [(path, node) for r in resources for path, node in walk(r) if can_change(path, node)]
    top = ["on_change" in node for path, node in arguments if len(path) == 1]
    nested = ["on_change" in node for path, node in arguments if len(path) > 1]
    return f"determined {sum(top)} of {len(top)} top-level arguments, {sum(nested)} of {len(nested)} nested"


def main() -> None:
    parser = argparse.ArgumentParser(prog="probe", description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("source", help="such as hashicorp/aws")
    parser.add_argument("version")
    parser.add_argument("--only", default=".*", metavar="REGEX", help="measure these types, keep the rest")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--verbose", action="store_true", help="show why the provider refuses a plan")
    args = parser.parse_args()
    name = args.source.rpartition("/")[2]
    isolate()

    with tempfile.TemporaryDirectory() as scratch:
        with closing(Provider(args.binary, scratch)) as provider:
            data = read_schemas(provider.schema(), provider.protocol)
        chosen = sorted(entry for entry in data["resources"].items() if re.fullmatch(args.only, entry[0]))
        for kind, measured in shards.read(name, args.version).items():
            data["resources"][kind] = data["resources"][kind] | measured
        level = logging.DEBUG if args.verbose else logging.INFO
        setup = (args.binary, scratch, data["provider"], PROVIDERS.get(name, {}), level)
        with multiprocessing.get_context("spawn").Pool(args.jobs, Worker.start, setup) as pool:
            data["resources"] |= dict(pool.imap_unordered(Worker.study, chosen))

    shards.write(data | {"source": args.source, "version": args.version})
    print(f"{name}: {len(data['resources'])} resources; {coverage(list(data['resources'].values()))}")


if __name__ == "__main__":
    main()
