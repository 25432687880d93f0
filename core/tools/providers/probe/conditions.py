"""Looks further where one pair of values misleads: at directions, at enumerations, and under switches."""

from itertools import pairwise, permutations, zip_longest

from .bench import Bench, Scene, halves
from .edits import script
from .schema import Names, Node, arguments, is_collection
from .values import Value

MAX_CHOICES = 6  # of an enumeration whose values are all tried
MAX_SWITCH_WORK = 80_000  # calls times members, for one type
STEPS = ("on_add", "on_change", "on_remove")


def study_values(bench: Bench, block: Node, at: Names, scene: Scene) -> None:
    for path, node in arguments(block, at).items():
        if not node.keys() & {"on_change", "depends_on_value"}:
            continue
        if 2 < len(node.get("one_of", [])) <= MAX_CHOICES and node["type"] == "string" and len(at) < 2:
            _try_choices(bench, scene, path, node)
        node |= {
            fact: it for fact, it in _directions(bench, scene, path).items() if it != node.get("on_change")
        }


def _directions(bench: Bench, scene: Scene, path: Names) -> dict[str, str]:
    found = {}
    for fact, order in (("on_grow", 1), ("on_shrink", -1)):
        pairs = _growths(bench, path, bench.nodes[path])
        verdicts = [it for pair in pairs if (it := _verdict(bench, scene, path, *pair[::order]))]
        if len(set(verdicts)) == 1 and len(verdicts) >= min(len(pairs), 2):
            found[fact] = verdicts[0]
    return found


def _growths(bench: Bench, path: Names, node: Node) -> list[tuple[Value, Value]]:
    """Pairs of a smaller and a larger value: of a number, of a network's range, of a collection."""
    if node.get("type") == "number" and "depends_on_value" in node and "one_of" not in node:
        low = bench.samples.value(path, 0)
        return [(low, low + 1), (low + 1, low + 3), (low + 100, low + 400)]
    if node.get("type") == "string" and bench.samples.value(path, 0) == "10.1.0.0/16":
        return [("10.0.0.0/24", "10.0.0.0/20"), ("10.1.0.0/16", "10.0.0.0/15")]
    if is_collection(node) and len(path) == 1:
        return [(bench.samples.value(path, 0), bench.samples.both(path))]
    return []


def _verdict(bench: Bench, scene: Scene, path: Names, before: Value, after: Value) -> str | None:
    """Plans its way to the first value, since other attributes may follow it, as labels do."""
    start = bench.edit(scene, {path: before})
    outcome = bench.edit(start.after if start else bench.impose(scene, {path: before}), {path: after})
    return outcome.verdict(path) if outcome else None


def _try_choices(bench: Bench, scene: Scene, path: Names, node: Node) -> None:
    def verdict(before: str, after: str) -> str | None:
        outcome = bench.edit(bench.impose(scene, {path: before}), {path: after})
        return outcome.verdict(path) if outcome else None

    choices = sorted(filter(None, node["one_of"]))
    neighbours = [*pairwise(choices), *pairwise(reversed(choices))]
    first_tried = permutations(choices, 2) if len(choices) <= 4 else neighbours
    if "on_change" in node and all(verdict(*pair) in (None, node["on_change"]) for pair in first_tried):
        return
    trials = [
        {"from": a, "to": b, "verdict": it} for a, b in permutations(choices, 2) if (it := verdict(a, b))
    ]
    if trials:
        if usual := node.pop("on_change", None):
            node |= {step: node.get(step, usual) for step in ("on_add", "on_remove")}
        node["depends_on_value"] = trials


class Switches:
    """Edits the top-level arguments that update in place again, with each switch set otherwise."""

    def __init__(self, bench: Bench, scene: Scene) -> None:
        self._bench, self._scene = bench, scene
        self._members = arguments(bench.root)
        self._always = {path[0] for path, node in bench.nodes.items() if node.get("unknown_on_update")}

    def study(self) -> None:
        settings = {
            path: values for path, node in self._members.items() if (values := self._settings(path, node))
        }
        calm = [
            path
            for path, node in self._members.items()
            if node.get("on_change") == "update" and "replace" not in map(node.get, STEPS)
        ]
        if not settings or not calm:
            return
        # Switches go apart from the rest, or editing one would set it for the others.
        groups = [[path for path in calm if (path in settings) == side] for side in (False, True)]
        groups = [sorted(set(group) - set(self._surprises(self._scene, group))) for group in groups]
        limit = self._bench.calls + MAX_SWITCH_WORK // min(len(self._bench.nodes), 400)
        rounds = zip_longest(*([(path, value) for value in values] for path, values in settings.items()))
        for switch, value in (setting for turn in rounds for setting in turn if setting):
            if self._bench.calls > limit:
                break
            if scene := self._bench.settle(self._bench.put(self._scene.config, {switch: value})):
                for group in groups:
                    for path in self._surprises(scene, [path for path in group if path != switch]):
                        self._record(scene, path, {"argument": switch[0], "is": value})

    def _settings(self, path: Names, node: Node) -> list[Value]:
        usual = self._scene.config[path[0]] if node.get("required") else node.get("default")
        if node.get("type") == "bool":
            return [not usual]
        is_few = node.get("type") == "string" and len(node.get("one_of", [])) <= MAX_CHOICES
        return sorted(value for value in node.get("one_of", []) if is_few and value and value != usual)

    def _play(self, scene: Scene, group: list[Names]) -> Node | None:
        """The facts of a group's edits taken together. None if the provider refuses them."""
        bench, facts = self._bench, Node()
        scripts = {path: script(bench, scene, path, bench.samples.value(path, 0)) for path in group}
        for step in STEPS:
            if edits := {path: steps[step] for path, steps in scripts.items() if step in steps}:
                if not (outcome := bench.edit(scene, edits)):
                    return None
                if outcome.seen and outcome.forcing:
                    facts[step] = "replace"
                    if len(group) > 1:
                        break
                elif unknown := outcome.unknown - self._always - self._expected(group):
                    facts["unknown_when_changed"] = sorted({*facts.get("unknown_when_changed", []), *unknown})
                scene = outcome.after
        return facts

    def _expected(self, group: list[Names]) -> set[str]:
        return {name for path in group for name in self._members[path].get("unknown_when_changed", [])}

    def _surprises(self, scene: Scene, group: list[Names]) -> list[Names]:
        if not group or self._play(scene, group) == {}:
            return []
        return (
            [path for half in halves(group) for path in self._surprises(scene, half)] if group[1:] else group
        )

    def _record(self, scene: Scene, path: Names, condition: Node) -> None:
        if (facts := self._play(scene, [path])) and self._play(self._scene, [path]) == {}:
            if "on_change" in facts:
                facts |= _directions(self._bench, scene, path)
            self._members[path].setdefault("when", []).append(condition | facts)
