"""Records what the provider plans for the members that a new object's configuration leaves out."""

from string import ascii_lowercase

from .bench import Bench, Edits
from .schema import Names, Node, arguments, is_block
from .values import UNKNOWN, Value, has_unknown, unset

WHEREABOUTS = ("project", "zone", "region")  # a zone's name holds its region's, so it comes first


def observe(bench: Bench, block: Node, at: Names, config: Value, settings: Value) -> None:
    """A computed value is a default only if it stays when the required arguments are different."""
    if not (created := bench.plan(None, config)):
        scene = bench.settle(config)
        for path, node, value in unset(bench.root, config, scene.state) if scene else ():
            if path[:-1] == at and "type" in node and not node.get("computed") and value is not None:
                node["default"] = value
        return
    left = [entry for entry in unset(bench.root, config, created.state) if entry[0][:-1] == at]
    required = [
        path for path, node in arguments(block, at).items() if node.get("required") and "type" in node
    ]
    is_derived = any(node.get("computed") and value is not UNKNOWN for _, node, value in left)
    others = {path: bench.samples.value(path, 1) for path in required if is_derived or not at}
    second = bench.plan(None, bench.put(config, others))
    for path, node, value in left:
        again = bench.get(second.state, path) if second else value
        if is_block(node):
            if value is UNKNOWN:
                node["unknown_when_absent"] = True
            continue
        if node.get("computed") and _knownness(value) == _knownness(again):
            node["on_create"] = _knownness(value)
        if value is None or has_unknown(value) or node.get("type") == "dynamic":
            continue
        if not at and isinstance(value, str) and value == settings.get(path[0]):
            node["default_from_provider"] = True
        elif not node.get("computed") or (second and value == again):
            node["default"] = value


def find_templates(bench: Bench, config: Value, settings: Value) -> None:
    """Finds strings that the provider puts together from arguments, such as a service account's address."""
    results = [
        path
        for path, node in bench.nodes.items()
        if len(path) == 1 and node.get("type") == "string" and node.get("on_create") == "known"
        if not node.get("default_from_provider")
    ]
    if not results:
        return
    members = arguments(bench.root).items()
    free = [path for path, node in members if isinstance(config[path[0]], str) and "one_of" not in node]
    places = {name: settings[name] for name in WHEREABOUTS if name in settings}
    found = []
    for variant in (1, 2):
        tokens: Edits = {
            path: f"probe{letter}{variant}" for path, letter in zip(free, ascii_lowercase, strict=False)
        }
        if variant == 2:  # the object's own project must win over the provider's
            tokens |= {path: "other-project" for path, _ in members if path == ("project",)}
        if not (plan := bench.plan(None, bench.put(config, tokens))):
            return
        parts = places | {name: token for (name,), token in tokens.items()}
        found.append({path: _template(plan.state[path[0]], parts) for path in results})
    for path in results:
        if (template := found[0][path]) and template == found[1][path]:
            bench.nodes[path].pop("default", None)
            bench.nodes[path]["template"] = template


def _template(value: Value, parts: dict[str, str]) -> str | None:
    if not isinstance(value, str) or "{" in value:
        return None
    for name, part in parts.items():
        value = value.replace(part, f"{{{name}}}")
    return value if "{" in value else None


def _knownness(value: Value) -> str:
    return "unknown" if value is UNKNOWN else "null" if value is None else "known"
