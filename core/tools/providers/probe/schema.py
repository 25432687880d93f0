"""Turns a GetProviderSchema reply into the published format, and finds things in it."""

import json
from collections.abc import Iterator
from typing import Any

from .wire import Message

Node = dict[str, Any]  # a block or an attribute, as docs/probe.md describes them
Names = tuple[str, ...]  # a path without indexes

NESTING = {1: "single", 2: "list", 3: "set", 4: "map", 5: "group"}
FLAGS = {"required": 4, "optional": 5, "computed": 6, "sensitive": 7, "deprecated": 9}
KINDS = {"resources": 2, "data_sources": 3, "ephemeral_resources": 8}
WRITE_ONLY = {5: 10, 6: 11}
NESTED_TYPE = 10  # protocol 6 only


def read_schemas(reply: Message, protocol: int) -> Node:
    def attribute(message: Message) -> Node:
        flags = FLAGS | {"write_only": WRITE_ONLY[protocol]}
        node: Node = {flag: True for flag, field in flags.items() if message.number(field)}
        if message.raw(2):
            return node | {"type": json.loads(message.raw(2))}
        nested = message.one(NESTED_TYPE)
        attributes = {a.text(1): attribute(a) for a in nested.many(1)}
        return node | {"nested": {"nesting": NESTING[nested.number(3)], "attributes": attributes}}

    def nested_block(message: Message) -> Node:
        limits = {key: n for key, field in (("min", 4), ("max", 5)) if (n := message.number(field))}
        return {"nesting": NESTING[message.number(3)]} | limits | block(message.one(2))

    def block(message: Message) -> Node:
        return {
            "attributes": {a.text(1): attribute(a) for a in message.many(2)},
            "blocks": {b.text(1): nested_block(b) for b in message.many(3)},
        } | ({"deprecated": True} if message.number(6) else {})

    def versioned(schema: Message) -> Node:
        return block(schema.one(2)) | ({"version": n} if (n := schema.number(1)) else {})

    def by_type(field: int) -> Node:
        return {entry.text(1): versioned(entry.one(2)) for entry in reply.many(field)}

    return {"provider": block(reply.one(1).one(2))} | {kind: by_type(field) for kind, field in KINDS.items()}


def members(block: Node) -> dict[str, Node]:
    return {**block["attributes"], **block.get("blocks", {})}


def is_block(node: Node) -> bool:
    return "nesting" in node


def body(node: Node) -> Node | None:
    """What a block or a nested attribute contains; None for a plain attribute."""
    return node if is_block(node) else node.get("nested")


def is_required(node: Node) -> bool:
    return bool(node.get("required") or node.get("min") or node.get("nesting") == "group")


def is_argument(path: Names, node: Node) -> bool:
    """The legacy SDK declares every `id` optional, though it cannot be set."""
    if path == ("id",) and node.get("computed"):
        return False
    return is_block(node) or bool(node.get("required") or node.get("optional"))


def can_change(path: Names, node: Node) -> bool:
    """Of a block that occurs exactly once, only the contents can change."""
    fixed = is_block(node) and is_required(node) and not repeats(node)
    return is_argument(path, node) and not (fixed or node.get("write_only") or node.get("ignored"))


def repeats(block: Node) -> bool:
    return block["nesting"] in ("list", "set") and block.get("max", -1) != max(block.get("min", 0), 1)


def walk(block: Node, at: Names = ()) -> Iterator[tuple[Names, Node]]:
    for name, node in members(block).items():
        yield (*at, name), node
        if inner := body(node):
            yield from walk(inner, (*at, name))


def names_of(key: str) -> Names:
    """The path of one of the legacy SDK's keys, such as `disk.0.size`."""
    return tuple(name for name in key.split(".") if not name.isdigit())


def is_collection(node: Node) -> bool:
    """A list, set or map of strings or numbers."""
    kind = node.get("type")
    return isinstance(kind, list) and kind[0] in ("list", "set", "map") and kind[1] in ("string", "number")


def arguments(block: Node, at: Names = ()) -> dict[Names, Node]:
    return {(*at, name): node for name, node in members(block).items() if is_argument((*at, name), node)}
