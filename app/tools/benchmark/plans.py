"""Times whole `plan` processes, and reads what they printed."""

from __future__ import annotations

import os
import re
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

from real_tools import QUIET

VERDICT = re.compile(r"^(?:  # \S.* (?:will|must) be .*|Plan: .*)$", re.MULTILINE)


class Failure(Exception):
    """The benchmark cannot go on, or its figures would mean nothing."""


@dataclass
class Program:
    command: list[str]
    folder: Path
    settings: dict[str, str] = field(default_factory=dict)

    def run(self, *arguments: str, wrapper: tuple[str, ...] = ()) -> Run:
        """Output goes to a file, so that no reader competes for the processor."""
        command, printed = [*wrapper, *self.command, *arguments], self.folder / "printed.txt"
        settings = os.environ | QUIET | self.settings
        with printed.open("wb") as output:
            start = time.perf_counter()
            done = subprocess.run(command, cwd=self.folder, env=settings, stdout=output, stderr=subprocess.PIPE)
            seconds = time.perf_counter() - start
        if done.returncode:
            raise Failure(f"{' '.join(command)} failed:\n{done.stderr.decode()}")
        return Run(seconds, printed.read_text(encoding="utf-8"), done.stderr.decode())

    def timed(self, runs: int, *arguments: str) -> Timing:
        done = [self.run(*arguments) for _ in range(runs)]
        return Timing([run.seconds for run in done], sorted(VERDICT.findall(done[-1].printed)))

    def peak_megabytes(self, *arguments: str) -> float:
        """Asks GNU time, because a child of Python starts with Python's peak."""
        remarks = self.run(*arguments, wrapper=("time", "-f", "%M")).remarks
        return int(remarks.split()[-1]) * 1024 / 1e6


@dataclass
class Run:
    seconds: float
    printed: str
    remarks: str


@dataclass
class Timing:
    samples: list[float]
    verdicts: list[str]

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    @property
    def totals(self) -> str:
        return next(line for line in self.verdicts if line.startswith("Plan: "))


def check_agreement(tool: str, real: Timing, ours: Timing) -> None:
    """Both plans must have the same action at every address, and the same totals."""
    if not real.verdicts:
        raise Failure(f"{tool} planned no changes, so there is nothing to compare")
    if real.verdicts != ours.verdicts:
        differing = "\n".join(sorted(set(real.verdicts) ^ set(ours.verdicts)))
        raise Failure(f"Planground and {tool} disagree on:\n{differing}")
