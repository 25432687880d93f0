"""The calls that every experiment on one resource type is made of."""

import logging
from dataclasses import dataclass

import msgpack

from .client import NoAnswerError, Plan, Problem, Provider, Steps
from .samples import Samples
from .schema import Names, Node, body, is_block, walk
from .settings import LEFT_BLANK
from .values import UNKNOWN, Value, follow, get, propose, put, unset

MAX_SILENCES = 12  # crashes and missed deadlines before an experiment is given up

log = logging.getLogger(__name__)

Edits = dict[Names, Value]


class GivenUpError(Exception):
    """An experiment cost too many crashes or missed deadlines."""


@dataclass(frozen=True)
class Scene:
    """A configuration, and a state from which it plans no replacement."""

    config: Value
    state: Value
    drift: frozenset[Names] = frozenset()  # what turns unknown even though nothing is edited


@dataclass(frozen=True)
class Outcome:
    """What the provider planned for some edits."""

    planned: Value
    seen: list[Names]  # the edits that it took for changes
    forcing: set[Names]
    unknown: set[str]  # the top-level attributes that turned unknown
    after: Scene

    def verdict(self, path: Names) -> str | None:
        return None if path not in self.seen else "replace" if self.forcing else "update"

    def culprits(self, paths: list[Names]) -> list[Names] | None:
        """Which of several edits force the replacement. None if the provider does not say."""
        named = self.forcing - {("id",)}
        found = [path for path in paths if any(names[: len(path)] == path for names in named)]
        is_explained = all(any(names[: len(path)] == path for path in found) for names in named)
        return found if found and is_explained else None


class Bench:
    def __init__(self, provider: Provider, kind: str, resource: Node) -> None:
        self._provider, self.kind, self.root = provider, kind, resource
        self.nodes = dict(walk(resource))
        self.samples = Samples(resource)
        self.samples.left_blank = LEFT_BLANK.get(kind, set())
        self.silences, self.calls, self.refusal = 0, 0, ""
        self._plans: dict[bytes, Plan] = {}
        provider.patience = 4 + len(self.nodes) / 2000

    def get(self, value: Value, path: Names) -> Value:
        return get(self.root, value, path)

    def put(self, value: Value, edits: Edits) -> Value:
        for path, new in edits.items():
            value = put(self.root, value, path, new)
        return value

    def validate(self, config: Value) -> list[Problem] | None:
        try:
            return self._provider.validate(self.kind, config)
        except NoAnswerError as fault:
            self._note_silence(fault)
            return None

    def plan(self, prior: Value, config: Value) -> Plan | None:
        question = msgpack.packb([prior, config])
        if question not in self._plans:
            self.calls += 1
            try:
                proposed = propose(self.root, prior, config)
                self._plans[question] = self._provider.plan(self.kind, prior, proposed, config)
            except NoAnswerError as fault:
                self._plans[question] = Plan(None, [], [], legacy=False)
                self._note_silence(fault)
        plan = self._plans[question]
        if plan.problems or plan.state is None:
            log.debug("%s: refused: %.400r", self.kind, plan.problems)
            self.samples.learn(plan.problems)
            self.refusal = " ".join(problem.text for problem in plan.problems)
            return None
        self.root["sdk"] = "legacy" if plan.legacy else "framework"
        return plan

    def settle(self, config: Value) -> Scene | None:
        """Creates the object, then applies plans of the same configuration until they change nothing."""
        created = self.plan(None, config)
        # Some types may no longer be created, and yet be changed.
        planned = created.state if created else config | {"id": UNKNOWN} if "id" in config else config
        state = self.samples.applied(self.root, planned)
        for _ in range(4):
            if not (plan := self.plan(state, config)):
                before, state = state, self.samples.applied(self.root, planned)
                if state == before:  # the refusal suggested no better stand-ins
                    break
                continue
            before, state = state, self.samples.applied(self.root, plan.state)
            if state == before and not _forcing(plan, before):
                left = unset(self.root, config, plan.state)
                return Scene(config, state, frozenset(path for path, _, value in left if value is UNKNOWN))
        return None

    def edit(self, scene: Scene, edits: Edits) -> Outcome | None:
        config = self.put(scene.config, edits)
        if not (plan := self.plan(scene.state, config)):
            return None
        seen = [path for path in edits if _differs(self.get(scene.state, path), self.get(plan.state, path))]
        state = self.samples.applied(self.root, plan.state) if seen else scene.state
        after = self.impose(Scene(config, state, scene.drift), {p: edits[p] for p in edits if p not in seen})
        forcing = {tuple(s for s in steps if isinstance(s, str)) for steps in _forcing(plan, scene.state)}
        unknown = {
            name
            for name, value in plan.state.items()
            if value is UNKNOWN and (name,) not in scene.drift and all(path[0] != name for path in edits)
        }
        return Outcome(plan.state, seen, forcing, unknown, after)

    def impose(self, scene: Scene, edits: Edits) -> Scene:
        """The scene as if these values had been written and applied, without asking the provider."""
        plain = {path: value for path, value in edits.items() if not body(self.nodes[path])}
        return Scene(self.put(scene.config, edits), self.put(scene.state, plain), scene.drift)

    def is_in_set(self, path: Names) -> bool:
        outer = (self.nodes[path[:length]] for length in range(1, len(path)))
        return any((node if is_block(node) else node["nested"])["nesting"] == "set" for node in outer)

    def _note_silence(self, fault: NoAnswerError) -> None:
        log.warning("%s: no answer (%s)", self.kind, fault)
        self.silences += 1
        if self.silences >= MAX_SILENCES:
            raise GivenUpError from fault


def halves(paths: list[Names]) -> list[list[Names]]:
    middle = len(paths) // 2
    return [paths[:middle], paths[middle:]] if middle else []


def note(node: Node, fact: str, name: str) -> None:
    node[fact] = sorted({*node.get(fact, []), name})


def _forcing(plan: Plan, prior: Value) -> list[Steps]:
    """Terraform heeds a path that requires replacement only if the value there changes."""
    return [steps for steps in plan.replace if follow(prior, steps) != follow(plan.state, steps)]


def _differs(before: Value, after: Value) -> bool:
    """The legacy SDK does not tell null from an empty value."""
    return bool((before or after) and before != after)
