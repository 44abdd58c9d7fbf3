"""What runs in a browser test's server. It is imported once, in a process from which each server is then forked."""

import gc
import os
import sys
import time
from importlib import import_module
from pkgutil import walk_packages
from random import Random

from paravent.cli.app import app
from paravent.dice import faces
from paravent.system import load_system, system_ids

# The slowest to import, of what needs no settings. A forked process imports the `pytest` script again.
_MODULES = ("paravent.web.server.serve", "django.contrib.auth", "django.test", "limits", "numpy", "openpyxl", "pytest")
_FOR_PAGES = (
    "babel.dates",
    "babel.numbers",
    "pillow_heif",
    "PIL.ImageCms",
    "pydantic.networks",
    "segno",
    "sse_starlette",
)
_PACKAGES = ("engine", "odds", "roster", "scenario", "story", "text")


def loaded_by(file):
    """Dice that roll the faces listed in the file, and are fair while there is none."""

    class Loaded(Random):
        def randint(self, low, high):
            if not file.exists():
                return super().randint(low, high)
            first, *rest = file.read_text().split()  # a roll that the test did not foresee is an error
            file.write_text(" ".join(rest))
            return int(first)

    return Loaded


def serve(arguments, output, log, dice, ahead):
    os.dup2(output.fileno(), 1)
    sys.stdout = os.fdopen(1, "w", closefd=False)  # the inherited one takes it for a file still
    with log.open("a") as errors:
        os.dup2(errors.fileno(), 2)
    faces.SystemRandom = loaded_by(dice)
    real_time = time.time
    time.time = lambda: real_time() + ahead
    app(arguments)


for name in (*_MODULES, *_FOR_PAGES):
    import_module(name)
for package in (import_module(f"paravent.{name}") for name in _PACKAGES):
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
for system in system_ids():
    load_system(system)
gc.freeze()
