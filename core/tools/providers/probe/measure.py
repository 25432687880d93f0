"""Starts a provider in the sandbox, reads its schema, and studies its resource types."""

import logging
import multiprocessing
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import cloud
from .client import Provider
from .samples import Samples
from .sandbox import isolate
from .schema import Node, can_change, read_schemas, walk
from .settings import FILES, PROVIDERS
from .study import Study
from .values import Value

CREDENTIAL = re.compile(r"(^|_)(token|api_key|app_key|access_key|secret_key|username|password)$")
RETRIES = ("retries", "max_retries")  # the stub never gives another answer

log = logging.getLogger(__name__)


@contextmanager
def laboratory() -> Iterator[str]:
    """Leaves the network, starts the stub, and gives the only folder that providers will see."""
    isolate()
    with tempfile.TemporaryDirectory() as scratch:
        cloud.serve(scratch)
        yield scratch


@dataclass(frozen=True)
class Subject:
    binary: Path
    name: str
    scratch: str

    def schemas(self) -> Node:
        with closing(Provider(self.binary, self.scratch)) as provider:
            return read_schemas(provider.schema(), provider.protocol)

    def study(self, schemas: Node, kinds: list[str], jobs: int) -> Iterator[tuple[str, Node]]:
        for name, text in FILES.get(self.name, {}).items():
            (path := Path(self.scratch, name)).parent.mkdir(exist_ok=True)
            path.write_text(text)
        setup = (self, schemas["provider"], logging.getLogger().level)
        with multiprocessing.get_context("spawn").Pool(jobs, Worker.start, setup) as pool:
            yield from pool.imap_unordered(Worker.study, ((it, schemas["resources"][it]) for it in kinds))


class Worker:
    """The provider that one process of the pool talks to."""

    provider: Provider
    settings: Value

    @classmethod
    def start(cls, subject: Subject, block: Node, level: int) -> None:
        logging.basicConfig(level=level, format="%(message)s")
        cls.provider = Provider(subject.binary, subject.scratch)
        cls.settings = PROVIDERS.get(subject.name) or _guess_settings(block)
        given = {name: value for name, value in cls.settings.items() if (name,) in dict(walk(block))}
        for problem in cls.provider.configure(Samples(block).complete(block, given)):
            log.warning("%s is measured without being configured: %.300s", subject.name, problem.text)

    @classmethod
    def study(cls, entry: tuple[str, Node]) -> tuple[str, Node]:
        (kind, resource), start = entry, time.monotonic()
        try:
            Study(cls.provider, kind, resource, cls.settings).run()
        except Exception:  # one odd answer must not cost the whole run
            log.exception("%s: left unfinished", kind)
        log.info("%s: %s, in %.1f s", kind, coverage([resource]), time.monotonic() - start)
        return kind, resource


def _guess_settings(block: Node) -> Value:
    """Enough for most providers to configure: a dummy token or keys, and no retries."""
    kinds = {name: attribute.get("type") for name, attribute in block["attributes"].items()}
    secrets = [name for name, kind in kinds.items() if kind == "string" and CREDENTIAL.search(name)]
    tokens = [name for name in secrets if name.endswith("token")]  # other credentials conflict with one
    retries = {name: 0 for name in RETRIES if kinds.get(name) == "number"}
    return dict.fromkeys(tokens[:1] or secrets, "0" * 40) | retries


def coverage(resources: list[Node]) -> str:
    members = [(path, node) for r in resources for path, node in walk(r) if can_change(path, node)]
    top, nested = (
        [
            bool(node.keys() & {"on_change", "depends_on_value"})
            for path, node in members
            if (len(path) > 1) == side
        ]
        for side in (False, True)
    )
    return (
        f"a verdict for {sum(top)} of {len(top)} top-level arguments, {sum(nested)} of {len(nested)} nested"
    )
