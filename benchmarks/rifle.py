"""The rifle attack's rows of run.py, alone and in CPU time."""

import json
import subprocess
import sys
from pathlib import Path

TARGETS = {"rule": 3, "algebra": 2}


def cpu(name: str) -> float:
    command = [sys.executable, str(Path(__file__).with_name("questions.py")), name]
    return float(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["cpu"])


if __name__ == "__main__":
    names = ["burst", *(f"burst-icepool-{given}" for given in TARGETS)]
    ours, *rivals = map(min, zip(*([cpu(name) for name in names] for _ in range(5)), strict=True))
    for (given, target), theirs in zip(TARGETS.items(), rivals, strict=True):
        verdict = f"{theirs / ours:.2f}×, {target}× {'met' if theirs >= target * ours else 'MISSED'}"
        print(f"icepool given the {given:8} {1000 * theirs:5.1f} ms / {1000 * ours:4.1f} ms {verdict}")
