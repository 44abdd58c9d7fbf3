"""Folders in which files are written before they take their place, and what a kill leaves of them."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

_PREFIX, _LOCK = ".paravent-unfinished-", "in-use.lock"


@contextmanager
def unfinished_in(folder: Path) -> Iterator[Path]:
    """On the same disk as the result, which then appears whole or not at all."""
    sweep(folder)
    with TemporaryDirectory(prefix=_PREFIX, dir=folder) as made, FileLock(Path(made, _LOCK)):
        yield Path(made)


def sweep(folder: Path) -> None:
    """Removes those that no living process holds."""
    with suppress(OSError):  # a stick that cannot be read must not stop the server
        for left in folder.glob(f"{_PREFIX}*"):
            with suppress(Timeout):
                with FileLock(left / _LOCK, blocking=False):
                    pass
                shutil.rmtree(left, ignore_errors=True)
