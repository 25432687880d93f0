"""The configurations: applied once, then planned without one line."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

RESOURCES = (Path(__file__).parent / "workload/resources.tf").read_text(encoding="utf-8")
EKS_CALL = (Path(__file__).parent / "workload/eks.tf").read_text(encoding="utf-8")
INSTANCES_PER_NAME = RESOURCES.count("resource ")
NAMES_PER_MODULE = 10

Files = dict[str, str]


@dataclass
class Workload:
    applied: Files
    edited: Files
    removed_line: int


def listing(names: list[str]) -> str:
    lines = "".join(f'    "{name}",\n' for name in names)
    return f"locals {{\n  names = [\n{lines}  ]\n}}\n\n{RESOURCES}"


def flat(instances: int) -> Workload:
    names = [f"name-{number}" for number in range(instances // INSTANCES_PER_NAME)]
    middle = len(names) // 2
    applied, edited = listing(names), listing(names[:middle] + names[middle + 1 :])
    line = applied.splitlines().index(f'    "{names[middle]}",') + 1
    return Workload({"main.tf": applied}, {"main.tf": edited}, line)


def in_modules(instances: int) -> Workload:
    """Every instance of the module loses its middle name."""
    per_module = NAMES_PER_MODULE * INSTANCES_PER_NAME
    inner = flat(per_module)
    call = f'module "group" {{\n  source = "./group"\n  count  = {instances // per_module}\n}}\n'
    applied, edited = ({"main.tf": call, "group/main.tf": it["main.tf"]} for it in (inner.applied, inner.edited))
    return Workload(applied, edited, inner.removed_line)


def with_eks(installed: Path) -> Workload:
    """Loses one of three node groups. `installed` is where `init` has put the modules that EKS_CALL needs."""
    paths = (path.relative_to(installed) for path in sorted((installed / ".terraform").rglob("*")) if path.is_file())
    modules = {path.as_posix(): (installed / path).read_text(encoding="utf-8") for path in paths if is_fetched(path)}
    lines = EKS_CALL.splitlines(keepends=True)
    line = next(number for number, text in enumerate(lines, 1) if "SPOT" in text)
    edited = "".join(lines[: line - 1] + lines[line:])
    return Workload({"main.tf": EKS_CALL} | modules, {"main.tf": edited} | modules, line)


def is_fetched(path: Path) -> bool:
    """About what the page fetches of a module."""
    is_apart = any(part in ("docs", "examples", "tests") or part.startswith(".") for part in path.parts[1:])
    return not is_apart and path.suffix != ".md"


def write(files: Files, folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
