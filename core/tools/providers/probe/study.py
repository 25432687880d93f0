"""Runs every experiment on one resource type, and writes what they settle into its schema."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate

from . import conditions, creation, refusals, spellings
from .bench import Bench, GivenUpError, Scene
from .client import Provider
from .edits import Editor, is_open
from .schema import Names, Node, arguments, body, is_argument, members, walk
from .settings import CONTEXTS
from .values import Value, absent, unset, wrap

MAX_WORK = 1_000_000  # members probed times members in all, since each call costs as much as the whole schema
MAX_SPELLING_WORK = 30_000


class Study:
    def __init__(self, provider: Provider, kind: str, resource: Node, settings: Value) -> None:
        self._bench, self._root, self._settings = Bench(provider, kind, resource), resource, settings
        self._samples, self._editor = self._bench.samples, Editor(self._bench)
        self._contexts = CONTEXTS.get(kind, [])
        self._depth = _affordable_depth(list(self._bench.nodes), MAX_WORK)
        self._scenes: list[tuple[Node, Names, Scene]] = []  # one for each block that was reached

    def run(self) -> None:
        bench = self._bench
        with self._attempt():
            refusals.study(bench, self._root, (), self._samples.minimal(self._root, (), 0))
        with self._attempt():
            self._explore(self._root, (), self._starting_config(), is_first=True)
            for given in self._contexts:
                self._explore(self._root, (), self._samples.complete(self._root, given), is_first=False)
        self._editor.conclude()
        with self._attempt():
            for entry in self._scenes:
                conditions.study_values(bench, *entry)
        with self._attempt():
            for scene in (scene for _, at, scene in self._scenes if not at):
                creation.find_templates(bench, scene.config, self._settings)
                conditions.Switches(bench, scene).study()
        with self._attempt():
            depth = _affordable_depth(list(bench.nodes), MAX_SPELLING_WORK)
            for block, at, scene in self._scenes:
                if len(at) < depth:
                    spellings.study(bench, block, at, scene)

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        self._bench.silences = 0
        with suppress(GivenUpError):
            yield

    def _starting_config(self) -> Value:
        """The minimal configuration or, if the provider refuses it, the first of several that it accepts."""
        minimal = self._samples.minimal(self._root, (), 0)
        return next((it for it in self._candidates(minimal) if self._bench.plan(None, it)), minimal)

    def _candidates(self, minimal: Value) -> Iterator[Value]:
        yield minimal
        yield from (self._samples.complete(self._root, given) for given in self._contexts)
        for variant in (0, 1):
            yield (config := self._samples.minimal(self._root, (), variant))
            for _ in range(3):  # add what the refusal names
                for path, node, _ in list(unset(self._root, config, config)):
                    if is_argument(path, node) and re.search(rf"\b{path[-1]}\b", self._bench.refusal):
                        config = self._with(config, path)
                yield config
        for path, node, _ in unset(self._root, minimal, minimal):
            if is_argument(path, node):
                yield self._with(minimal, path)

    def _with(self, config: Value, path: Names) -> Value:
        return self._bench.put(config, {path: self._samples.value(path, 0)})

    def _explore(self, block: Node, at: Names, config: Value, is_first: bool) -> None:
        """Measures the members of a block that the configuration contains, and then theirs."""
        bench = self._bench
        is_new = all(at != reached for _, reached, _ in self._scenes)
        if is_new:
            creation.observe(bench, block, at, config, self._settings)
        scene = bench.settle(config)
        if scene and is_new:
            self._scenes.append((block, at, scene))
            if not at:
                self._mark_ignored_timeouts(scene)
        own = {path: node for path, node in arguments(block, at).items() if not node.get("ignored")}
        if scene:
            self._editor.vary(scene, {p: self._samples.value(p, 0) for p in own if is_open(p, own[p])})
        filled = {}
        for path, node in own.items():
            inner = body(node)
            if not inner or len(path) >= self._depth or not (is_first or _has_open(path, node)):
                continue
            is_absent = bench.get(config, path) == absent(node)
            if is_first:
                refusals.study(bench, inner, path, self._with(config, path) if is_absent else config)
            present = self._with(config, path) if is_absent else config
            self._explore(inner, path, present, is_first)
            if inner["attributes"].get("enabled", {}).get("type") == "bool" and _has_open(path, node):
                self._explore(inner, path, bench.put(present, {(*path, "enabled"): True}), is_first=False)
            # An empty block may count as none, so one with an argument is tried, preferably a harmless one.
            known = [
                (a["on_change"], n)
                for n, a in inner["attributes"].items()
                if "on_change" in a and "type" in a
            ]
            if known and is_open(path, node):
                filled[path] = bench.get(self._with(present, (*path, max(known)[1])), path)
        if scene:
            self._editor.vary(scene, filled)

    def _mark_ignored_timeouts(self, scene: Scene) -> None:
        path = ("timeouts",)
        if not (node := self._bench.nodes.get(path)) or not (inner := body(node)):
            return
        filled = {name: self._samples.value((*path, name), 0) for name in members(inner)}
        plan = self._bench.plan(scene.state, self._bench.put(scene.config, {path: wrap(inner, [filled])}))
        if plan and plan.legacy and plan.state == scene.state:
            for _, ignored in [(path, node), *walk(inner)]:
                ignored["ignored"] = True


def _has_open(path: Names, node: Node) -> bool:
    inner = body(node)
    return is_open(path, node) or any(is_open(*member) for member in (walk(inner, path) if inner else ()))


def _affordable_depth(paths: list[Names], work: int) -> int:
    per_level = Counter(map(len, paths))
    totals = accumulate(per_level[level] for level in sorted(per_level))
    return max(1, sum(total * len(paths) <= work for total in totals))
