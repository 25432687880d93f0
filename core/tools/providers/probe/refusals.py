"""Records enumerations, and arguments that exclude or need each other, from what validation refuses."""

import json
import re

from .bench import Bench, note
from .client import Problem
from .schema import Names, Node, arguments, is_collection, names_of
from .values import Value, absent

ODD = {"string": "probe1", "number": -987651}
# The fact, and the title and detail that state it. `own` is the argument that has the rule.
RULES = [
    (fact, title, re.compile(detail))
    for fact, title, detail in (
        (
            "conflicts_with",
            "Conflicting configuration arguments",
            r'"(?P<own>\S+)": conflicts with (?P<keys>\S+)',
        ),
        (
            "exactly_one_of",
            "Invalid combination of arguments",
            r'"(?P<own>\S+)": (only )?one of `(?P<keys>\S+)`',
        ),
        ("at_least_one_of", "Missing required argument", r'"(?P<own>\S+)": one of `(?P<keys>\S+)`'),
        ("required_with", "Missing required argument", r'"(?P<own>\S+)": all of `(?P<keys>\S+)`'),
        (
            "conflicts_with",
            "Invalid Attribute Combination",
            r'Attribute "(?P<keys>\w+)" cannot be specified when "(?P<own>\w+)" is specified',
        ),
        (
            "required_with",
            "Invalid Attribute Combination",
            r'Attribute "(?P<keys>\w+)" must be specified when "(?P<own>\w+)" is specified',
        ),
    )
]
EXPECTED = re.compile(r"expected (\S+) to be one of \[(.*)\], got (?:probe1|-987651)")
FRAMEWORK_TITLES = ("Invalid Attribute Value Match", "Invalid String Enum Value")
LISTED = re.compile(r"(?:must be one of:|Valid Values:) \[(.*?)\](?:, got|$)")
QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')


def study(bench: Bench, block: Node, at: Names, config: Value) -> None:
    """Validates each member of a block alone, and then all together. That also improves the samples."""
    members = arguments(block, at)
    _ask(bench, config)
    for path, node in members.items():
        if path != ("timeouts",):
            _study_alone(bench, config, path, node)
    given = {path: bench.samples.value(path, 0) for path in members}
    crowd = bench.put(config, given)
    if len(members) > 1:
        _ask(bench, crowd)
    for path, node in members.items():
        known: list[str] = []
        # The legacy SDK names only an argument's first conflict, so those that are known are taken out.
        while node.get("conflicts_with", []) != known:
            known = node["conflicts_with"]
            _ask(bench, _without(bench, _with(bench, crowd, node.get("required_with", [])), known, path))


def _study_alone(bench: Bench, config: Value, path: Names, node: Node) -> None:
    kind = node["type"][1] if is_collection(node) and node["type"][0] != "map" else node.get("type")
    odd = ODD.get(kind) if isinstance(kind, str) else None

    def problems_of(value: Value) -> list[Problem] | None:
        """Other rules hide the value's own problems, so they are met first."""
        written = bench.samples.value(path, 0) if value is None else [value] if is_collection(node) else value
        for _ in range(2):
            rules = (
                node.get("required_with", []),
                node.get("exactly_one_of", []) + node.get("conflicts_with", []),
            )
            fitted = _without(bench, _with(bench, config, rules[0]), rules[1], path)
            problems = _ask(bench, bench.put(fitted, {path: written}))
            if not any(_rule(problem, path) for problem in problems or []):
                return problems and [it for it in problems if path in bench.samples.blamed(it)]
        return None

    problems = problems_of(odd)
    # With a second problem, the list may be only one of the forms that are allowed.
    if odd is None or not problems or len(problems) > 1 or not (listed := _choices(problems[0], path)):
        return
    choices, refusal = listed
    if kind == "number" and not all(re.fullmatch(r"-?\d+", choice) for choice in choices):
        return
    # Unquoted choices with spaces in them were split wrongly, and are refused here.
    doubtful = choices[:1] if "{quoted}" in refusal else choices[:8]
    if any(problems_of(int(choice) if kind == "number" else choice) != [] for choice in doubtful):
        return
    if lettered := next((choice for choice in choices if choice.swapcase() not in choices), None):
        if (problems := problems_of(lettered.swapcase())) is None:
            return
        if not problems:
            node["any_case"] = True
    node |= {"one_of": choices, "refusal": refusal}


def _choices(problem: Problem, path: Names) -> tuple[list[str], str] | None:
    """The values that a refusal lists, and the pattern of its title."""
    if found := EXPECTED.fullmatch(problem.title):
        key, listed = found.groups()
        # Validators are handed either the whole key or its last name.
        subject = "{name}" if key == path[-1] else "{key}" if names_of(key) == path else key
        choices = "{quoted}" if listed.startswith('"') else "{plain}"
        title = f"expected {subject} to be one of {choices}, got {{value}}"
    elif problem.title in FRAMEWORK_TITLES and (found := LISTED.search(problem.detail)):
        listed, title = found[1], problem.title
    else:
        return None
    values = (
        [json.loads(text) for text in QUOTED.findall(listed)] if listed.startswith('"') else listed.split(" ")
    )
    return (values, title) if any(values) else None


def _ask(bench: Bench, config: Value) -> list[Problem] | None:
    problems = bench.validate(config)
    bench.samples.learn(problems or [])
    for problem in problems or []:
        if (rule := _rule(problem)) and (node := bench.nodes.get(rule[1])):
            for key in rule[2]:
                note(node, rule[0], key)
    return problems


def _rule(problem: Problem, of: Names | None = None) -> tuple[str, Names, list[str]] | None:
    for fact, title, detail in RULES:
        if problem.title == title and (found := detail.match(problem.detail)):
            own = names_of(found["own"])
            return (fact, own, found["keys"].split(",")) if of in (None, own) else None
    return None


def _reachable(bench: Bench, config: Value, keys: list[str]) -> list[Names]:
    paths = [path for path in map(names_of, keys) if path in bench.nodes]
    return [path for path in paths if bench.get(config, path[:-1])]


def _with(bench: Bench, config: Value, keys: list[str]) -> Value:
    lacking = [path for path in _reachable(bench, config, keys) if not bench.get(config, path)]
    return bench.put(config, {path: bench.samples.value(path, 0) for path in lacking})


def _without(bench: Bench, config: Value, keys: list[str], kept: Names) -> Value:
    paths = [path for path in _reachable(bench, config, keys) if kept[: len(path)] != path]
    return bench.put(config, {path: absent(bench.nodes[path]) for path in paths})
