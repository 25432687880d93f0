"""Configurations that are measured at a usual size and at ten times that."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from dataclasses import dataclass

from workloads import Files, Workload, flat, in_modules

SCRIPT = ("echo 'a line of the start-up script'\n" * 32 + "echo ${name}\n") * 10  # 12 kB
LINK = """variable "input" {}
resource "terraform_data" "it" { input = var.input }
output "id" { value = terraform_data.it.id }
"""


def names(size: int) -> str:
    return json.dumps([f"n{number}" for number in range(size)])


def resource(name: str, *lines: str) -> str:
    return f'resource "terraform_data" "{name}" {{\n' + "".join(f"  {line}\n" for line in lines) + "}\n"


def module(number: int, *lines: str) -> str:
    return f'module "m{number}" {{\n  source = "./link"\n' + "".join(f"  {line}\n" for line in lines) + "}\n"


def counted(name: str, size: int) -> str:
    return f"locals {{ {name} = {names(size)} }}\n" + resource(
        name, f"count = length(local.{name})", f"triggers_replace = local.{name}[count.index]"
    )


def resource_chain(size: int) -> Files:
    links = (resource(f"r{at}", f"input = terraform_data.r{at - 1}.id") for at in range(1, size))
    return {"main.tf": resource("r0") + "".join(links)}


def module_chain(size: int) -> Files:
    links = (module(at, f"input = module.m{at - 1}.id") for at in range(1, size))
    return {"main.tf": module(0, "input = 0") + "".join(links), "link/main.tf": LINK}


def depends_on_chain(size: int) -> Files:
    links = (module(at, f"depends_on = [module.m{at - 1}]") for at in range(1, size))
    return {"main.tf": module(0) + "".join(links), "link/main.tf": "".join(resource(f"r{at}") for at in range(5))}


def triggered(value: int) -> Callable[[int], Files]:
    def pair(at: int) -> str:
        lifecycle = f"lifecycle {{ replace_triggered_by = [terraform_data.a{at}] }}"
        return resource(f"a{at}", f"input = {value}") + resource(f"b{at}", lifecycle)

    return lambda size: {"main.tf": "".join(map(pair, range(size)))}


def imported(size: int) -> Files:
    block = 'import {{\n  to = terraform_data.r{0}\n  id = "r{0}"\n}}\n'
    return {"main.tf": "".join(resource(f"r{at}") + block.format(at) for at in range(size))}


def templates(size: int) -> Files:
    rendered = 'input = base64encode(templatefile("start.tftpl", { name = count.index }))'
    return {"main.tf": resource("it", f"count = {size}", rendered), "start.tftpl": SCRIPT}


def in_each_instance(expression: str) -> Callable[[int], Files]:
    body = resource("it", "for_each = toset(local.names)", f"input = {expression}")
    return lambda size: {"main.tf": f"locals {{ names = {names(size)} }}\n{body}"}


def for_each_element(expression: str) -> Callable[[int], Files]:
    body = f'output "all" {{ value = [for name in local.names : {expression}] }}\n'
    return lambda size: {"main.tf": f"locals {{ names = {names(size)} }}\n{body}"}


@dataclass
class Shape:
    title: str
    command: str
    usual: int
    files: Callable[[int], Files]
    # What has been applied before the command, if anything.
    applied: Callable[[int], Files] | None = None
    # The peak that the larger size must stay under.
    most_megabytes: float = math.inf


def edited(title: str, command: str, workload: Callable[[int], Workload]) -> Shape:
    return Shape(title, command, 1500, lambda size: workload(size).edited, lambda size: workload(size).applied, 300)


def rewritten(title: str, usual: int, text: Callable[[int], str]) -> Shape:
    def files(size: int) -> Files:
        return {"main.tf": text(size)}

    return Shape(title, "fix", usual, files, files)


FILTER = "[for name in local.names : name if {}]"
SHAPES = [
    edited("instances in one module", "plan", flat),
    edited("instances in modules", "plan", in_modules),
    edited("instances in one module", "explain", flat),
    rewritten("blocks of ten names", 10, lambda size: "".join(counted(f"l{at}", 10) for at in range(size))),
    rewritten("names in one list", 2000, lambda size: counted("names", size)),
    Shape("blocks with the same pitfall", "fix", 20, triggered(2), triggered(1)),
    Shape("`import` blocks", "plan", 500, imported),
    Shape("resources in a chain", "apply", 500, resource_chain),
    Shape("modules in a chain", "apply", 300, module_chain),
    Shape("modules chained by `depends_on`", "apply", 30, depends_on_chain),
    Shape("instances with a 12 kB template", "plan", 155, templates),
    Shape("`contains` calls on one list", "plan", 1000, for_each_element("contains(local.names, name)")),
    Shape("`index` calls on one list", "plan", 1000, for_each_element("index(local.names, name)")),
    Shape("instances that filter by `==`", "plan", 200, in_each_instance(FILTER.format("name == each.key"))),
    Shape("instances that filter otherwise", "plan", 200, in_each_instance(FILTER.format("endswith(name, each.key)"))),
]
