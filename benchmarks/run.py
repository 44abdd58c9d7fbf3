"""Measures Paravent beside icepool and Django. docs/benchmarks.md gives the method and the figures."""

import json
import os
import platform
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from rich.console import Console
from rich.table import Table

ROUNDS = 11
TOLERANCE = 1e-10

# What is asked, our way and icepool's in questions.py, and how many times faster ours should be.
ODDS = [
    ("200d6", "sum", "sum-icepool", 50),
    ("20d10kh5", "keep", "keep-icepool", 1),
    ("assault rifle, icepool given the rule", "burst", "burst-icepool-rule", 2),
    ("assault rifle, icepool given the algebra", "burst", "burst-icepool-algebra", 0),
]
ROLL = [str(Path(sysconfig.get_path("scripts")) / "paravent"), "roll", "2d6"]
DJANGO = [sys.executable, "-c", "import django; from django.conf import settings; settings.configure(); django.setup()"]


def output(command: list[str]) -> bytes:
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def time_answers(*names: str) -> list[float]:
    script = str(Path(__file__).with_name("questions.py"))
    ours, theirs = (json.loads(output([sys.executable, script, name])) for name in names)
    for outcome in ours["chances"].keys() | theirs["chances"].keys():
        if abs(ours["chances"].get(outcome, 0) - theirs["chances"].get(outcome, 0)) > TOLERANCE:
            sys.exit(f"{' and '.join(names)} disagree on the chance of {outcome}")
    return [ours["seconds"], theirs["seconds"]]


def time_processes(*commands: list[str]) -> list[float]:
    times = []
    for command in commands:
        start = perf_counter()
        output(command)
        times.append(perf_counter() - start)
    return times


def row(title: str, target: int, measure: Callable[..., list[float]], *rivals: object) -> list[str]:
    """The rivals take turns, so that a busy moment slows both."""
    ours, theirs = map(min, zip(*(measure(*rivals) for _ in range(ROUNDS)), strict=True))
    verdict = f"{target}× {'met' if theirs >= target * ours else 'MISSED'}" if target else "none"
    return [title, f"{1000 * ours:.1f} ms", f"{1000 * theirs:.1f} ms", f"{theirs / ours:.1f}×", verdict]


def main() -> None:
    table = Table("question", "Paravent", "rival", "speed-up", "target", box=None)
    with TemporaryDirectory() as bytecode:
        # The first round writes the bytecode that an installed program has, and the best round reads it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        for title, ours, theirs, target in ODDS:
            table.add_row(*row(title, target, time_answers, ours, theirs))
        table.add_row(*row("roll 2d6, against a bare Django", 1, time_processes, ROLL, DJANGO))
    Console(width=100).print(table)
    versions = ", ".join(f"{name} {version(name)}" for name in ("icepool", "Django", "Typer"))
    machine = f"{os.cpu_count()} {platform.machine()} cores"
    print(f"Best of {ROUNDS}. Python {platform.python_version()}, {versions}; {machine}.")


if __name__ == "__main__":
    main()
