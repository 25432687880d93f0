"""Records which respellings of a string the provider takes for no change, and how it rewrites strings."""

import json
from collections.abc import Callable
from itertools import combinations

from .bench import Bench, Scene, halves, note
from .samples import CONTAINERS, POLICY
from .schema import Names, Node, arguments

LINK = "https://www.googleapis.com/compute/v1/"
NETWORK = "projects/dummy-project/global/networks/probe#"
ACCOUNT_POLICY = (
    '{"Statement":[{"Action":["s3:Get#","s3:Put"],"Effect":"Allow","Principal":{"AWS":'
    '"arn:aws:iam::123456789012:root"},"Resource":"*","Sid":""}],"Version":"2012-10-17"}'
)
SAME_POLICY = (
    '{"Statement":{"Action":["s3:Put","s3:Get1"],"Effect":"Allow","Principal":{"AWS":'
    '"123456789012"},"Resource":["*"]},"Version":"2012-10-17"}'
)


def _loosely(document: str) -> str:
    """The same JSON, indented and with its keys in reverse."""
    return json.dumps(json.loads(document, object_pairs_hook=lambda pairs: dict(pairs[::-1])), indent=1)


def _tightly(document: str, first: str = "") -> str:
    value = json.loads(document, object_pairs_hook=lambda pairs: dict(sorted(pairs)))
    value = {first: value[first]} | value if first in value else value
    return json.dumps(value, separators=(",", ":"))


# A respelling's name, the shape of the stored value if it is not the argument's sample, and the respelling.
RESPELLINGS: dict[str, tuple[str | None, Callable[[str], str]]] = {
    "case": (None, str.swapcase),
    "dot": (None, lambda text: f"{text}."),
    "json": (POLICY, _loosely),
    "space": (None, lambda text: f"{text}\n"),
    "policy": (ACCOUNT_POLICY, lambda _: SAME_POLICY),
    "link_path": (LINK + NETWORK, lambda text: text.removeprefix(LINK)),
    "link_name": (LINK + NETWORK, lambda text: text.rpartition("/")[2]),
}
# In the order in which the engine applies them.
REWRITES: dict[str, Callable[[str], str]] = {
    "trim": str.strip,
    "no_dot": lambda text: text.removesuffix("."),
    "no_spaces": lambda text: text.replace(" ", ""),
    "lower": str.lower,
    "upper": str.upper,
}
PHRASE = "Probe One."


def study(bench: Bench, block: Node, at: Names, scene: Scene) -> None:
    members = arguments(block, at).items()
    paths = [path for path, node in members if node.get("type") == "string" and not node.get("write_only")]
    if not paths:
        return
    _find_rewrites(bench, scene, paths)
    names = ["case", "dot", "json"] + ["space"] * (not at)
    names += ["link_path", "link_name"] * (bench.kind.startswith("google_") and len(at) < 2)
    for name in names:
        # In a set, an edit beside it changes the element's hash, and so hides what is ignored.
        for group in [[path] for path in paths] if bench.is_in_set(paths[0]) else [paths]:
            _respell(bench, scene, name, group)
    for path in paths:
        if "json" in bench.nodes[path].get("ignores", []):
            _respell(bench, scene, "policy", [path])


def _texts(bench: Bench, name: str, path: Names) -> tuple[str, str, str]:
    """A stored value, its respelling, and a value of the same shape that really is another."""
    shape, respell = RESPELLINGS[name]
    shape = CONTAINERS if name == "json" and path[-1] == "container_definitions" else shape
    stored, other = (
        shape.replace("#", str(n + 1)) if shape else bench.samples.value(path, n) for n in (0, 1)
    )
    return stored, respell(stored), other


def _respell(bench: Bench, scene: Scene, name: str, paths: list[Names]) -> None:
    texts = {path: it for path in paths if (it := _texts(bench, name, path))[0] != it[1]}
    if not (paths := list(texts)):
        return
    stored = bench.impose(scene, {path: it[0] for path, it in texts.items()})
    outcome = bench.edit(stored, {path: it[1] for path, it in texts.items()})
    if len(paths) == 1:
        if outcome and outcome.seen:
            note(bench.nodes[paths[0]], "heeds", name)
        # In some scenes every edit of an argument is ignored, which says nothing about spelling.
        elif outcome and (control := bench.edit(stored, {paths[0]: texts[paths[0]][2]})) and control.seen:
            note(bench.nodes[paths[0]], "ignores", name)
        return
    heeded = outcome and (outcome.culprits(paths) if outcome.forcing else outcome.seen)
    for path in heeded or []:
        note(bench.nodes[path], "heeds", name)
    rest = [path for path in paths if path not in (heeded or [])]
    if not outcome or heeded is None:
        groups = halves(paths)
    else:
        groups = [rest] if outcome.forcing else [[path] for path in rest]
    for group in groups:
        _respell(bench, scene, name, group)


def _find_rewrites(bench: Bench, scene: Scene, paths: list[Names]) -> None:
    if bench.root.get("sdk") != "legacy":  # Terraform lets only the legacy SDK plan another value
        return
    documents = {path: f"{_texts(bench, 'json', path)[1]}\n" for path in paths}
    from_phrase = _planned(bench, scene, dict.fromkeys(paths, PHRASE))
    from_document = _planned(bench, scene, documents)
    for path, document in documents.items():
        pairs = [(PHRASE, from_phrase.get(path)), (document, from_document.get(path))]
        if rewrites := _explain([(written, planned) for written, planned in pairs if planned]):
            bench.nodes[path]["stored_as"] = rewrites


def _planned(bench: Bench, scene: Scene, texts: dict[Names, str]) -> dict[Names, str]:
    if plan := bench.plan(None, bench.put(scene.config, dict(texts))):
        return {path: value for path in texts if isinstance(value := bench.get(plan.state, path), str)}
    parts = (_planned(bench, scene, {path: texts[path] for path in half}) for half in halves(list(texts)))
    return {path: value for part in parts for path, value in part.items()}


def _explain(pairs: list[tuple[str, str]]) -> list[str]:
    """The fewest rewrites that turn each written string into the planned one."""
    for written, planned in pairs:
        if written != PHRASE and planned in (_tightly(written), _tightly(written, "Version")):
            return ["json" if planned == _tightly(written) else "version_first"]
    for names in (it for count in range(4) for it in combinations(REWRITES, count)):
        if all(_rewritten(written, names) == planned for written, planned in pairs):
            return list(names)
    return []


def _rewritten(text: str, names: tuple[str, ...]) -> str:
    for name in names:
        text = REWRITES[name](text)
    return text
