"""Adds, changes and removes arguments, and records whether that updates or replaces the object."""

from collections import defaultdict

from .bench import Bench, Edits, Outcome, Scene, halves, note
from .schema import Names, Node, body, can_change, is_block, is_collection, repeats
from .values import UNKNOWN, Value, absent, unset, unwrap, wrap

STEPS = ("on_add", "on_change", "back", "on_remove")

Script = dict[str, Value]  # the value that an argument gets in each step


def script(bench: Bench, scene: Scene, path: Names, first: Value) -> Script:
    """Adds the argument, changes it there and back, and removes it. A block changes by repeating."""
    node, second = bench.nodes[path], bench.samples.value(path, 1)
    given, inner = bench.get(scene.config, path), body(node)
    steps: Script = {}
    if inner:
        more = [*unwrap(inner, given or first), *unwrap(inner, second)[:1]]
        if repeats(inner) and more[0] != more[-1]:
            steps["on_change"] = wrap(inner, more)
    else:
        steps = {"on_change": first if given == second else second, "back": first if given is None else given}
    if given == absent(node):
        steps["on_add"] = first
        if not node.get("computed"):
            steps["on_remove"] = given
        elif is_collection(node):  # leaving it out would keep it
            steps["on_remove"] = type(first)()
    return steps


def is_open(path: Names, node: Node) -> bool:
    return can_change(path, node) and not node.keys() & {"on_change", "depends_on_value"}


class Editor:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._turned_unknown: dict[Names, set[bool]] = defaultdict(set)

    def vary(self, scene: Scene, firsts: Edits) -> None:
        """Measures the members of one block, starting from the given values.

        A call costs as much as the whole schema, so nested members are edited together for as long as
        the answer says which edit did what. Top-level ones, which often depend on each other, never are.
        """
        scripts = {path: script(self._bench, scene, path, first) for path, first in firsts.items()}
        nested = [path for path in scripts if len(path) > 1]
        # What the framework does to a computed member shows only while that member is left unset.
        if self._bench.root.get("sdk") == "framework":
            nested = [path for path in nested if not self._bench.nodes[path].get("computed")]
        groups = [nested]
        while groups:
            if len(group := groups.pop()) > 1:
                groups += self._play(scene, {path: scripts[path] for path in group})
        for path, steps in scripts.items():
            if is_open(path, self._bench.nodes[path]):
                self._play(scene, {path: steps})

    def conclude(self) -> None:
        """The framework, unlike the legacy SDK, forgets computed values on any update unless told not to."""
        always = self._always_unknown()
        for path, node in self._bench.nodes.items():
            if path in always:
                node["unknown_on_update"] = True
            if rest := [name for name in node.pop("unknown_when_changed", []) if (name,) not in always]:
                node["unknown_when_changed"] = rest

    def _always_unknown(self) -> set[Names]:
        is_framework = self._bench.root.get("sdk") == "framework"
        return {path for path, seen in self._turned_unknown.items() if is_framework and seen == {True}}

    def _play(self, scene: Scene, scripts: dict[Names, Script]) -> list[list[Names]]:
        """Records the verdicts, or else returns smaller groups to try. The rest is tried one by one."""
        trials: dict[Names, dict[str, Node]] = defaultdict(dict)
        for step in STEPS:
            edits = {path: steps[step] for path, steps in scripts.items() if step in steps}
            if not edits:
                continue
            outcome = self._bench.edit(scene, edits)
            if len(edits) > 1 and (smaller := self._split(list(scripts), list(edits), outcome)) is not None:
                return smaller
            for path in outcome.seen if outcome else []:
                if outcome and (verdict := self._judge(scene, path, outcome, is_alone=len(edits) == 1)):
                    before = self._bench.get(scene.config, path)
                    trials[path][step] = {"from": before, "to": edits[path], "verdict": verdict}
            scene = outcome.after if outcome else self._bench.impose(scene, edits)
        for path, by_step in trials.items():
            _record(self._bench.nodes[path], by_step)
        return []

    def _split(
        self, group: list[Names], edited: list[Names], outcome: Outcome | None
    ) -> list[list[Names]] | None:
        if not outcome:
            return halves(group)
        if not outcome.forcing:
            return [] if {(name,) for name in outcome.unknown} - self._always_unknown() else None
        if (culprits := outcome.culprits(edited)) is None:
            return []
        if set(outcome.seen) <= set(culprits):
            return None
        return [culprits, [path for path in group if path not in culprits]]

    def _judge(self, scene: Scene, path: Names, outcome: Outcome, is_alone: bool) -> str | None:
        node, named = self._bench.nodes[path], outcome.forcing - {("id",)}
        if not outcome.forcing:
            self._observe_update(scene, path, outcome)
            return "update"
        own = named if is_alone else {names for names in named if names[: len(path)] == path}
        if node.get("unknown_when_absent") and node.get("max") == 1 and own == {path}:
            return None  # only the count forced it, and a real state may have the block already
        for names in own:
            if names and names != path and names == path[: len(names)] and "type" in node:
                self._bench.nodes[names]["replaced_whole"] = True
        if len(path) == 1 and own and all(len(names) == 1 and names != path for names in own):
            node["reported_as"] = sorted(name for (name,) in own)
        return "replace"

    def _observe_update(self, scene: Scene, path: Names, outcome: Outcome) -> None:
        for other, sibling, result in unset(self._bench.root, outcome.after.config, outcome.planned):
            if other[: len(path)] == path or not (sibling.get("computed") or is_block(sibling)):
                continue
            self._turned_unknown[other].add(result is UNKNOWN)
            if len(other) == 1 and other not in scene.drift and result is UNKNOWN:
                note(self._bench.nodes[path], "unknown_when_changed", other[0])


def _record(node: Node, trials: dict[str, Node]) -> None:
    changes = [trials[step] for step in ("on_change", "back") if step in trials]
    ends = {step: trials[step]["verdict"] for step in ("on_add", "on_remove") if step in trials}
    if len({change["verdict"] for change in changes}) > 1:
        node |= {"depends_on_value": changes} | ends
    else:
        usual = changes[0]["verdict"] if changes else next(iter(ends.values()))
        node |= {"on_change": usual} | {step: verdict for step, verdict in ends.items() if verdict != usual}
