"""The data folder: an SQLite database and the key that signs logins. One server owns it at a time."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from paravent.text.causes import cause_of
from paravent.text.message import Refusal

DATABASE, KEY = "paravent.sqlite3", "secret.key"


@contextmanager
def owning(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / "server.lock", blocking=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
        # The database holds logins and codes, even in a folder that others may enter.
        for name in (DATABASE, KEY):
            (folder / name).touch(mode=0o600)
    except Timeout:
        raise Refusal("folder.in-use", folder=str(folder)) from None
    except OSError as error:
        raise Refusal("folder.unusable", folder=str(folder), cause=cause_of(error)) from None
    try:
        yield
    finally:
        lock.release()


def has_database(folder: Path) -> bool:
    try:
        return bool((folder / DATABASE).stat().st_size)
    except FileNotFoundError:
        return False
    except OSError as error:
        raise Refusal("folder.unusable", folder=str(folder), cause=cause_of(error)) from None


def secret_key(folder: Path) -> str:
    file = folder / KEY
    if not (file.exists() and file.stat().st_size):
        file.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return file.read_text(encoding="ascii")


def database(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }


def settle(file: Path, place: Path) -> None:
    """Moves a finished file to its place, where a power cut finds it whole or not at all."""
    with file.open("r+b") as written:
        os.fsync(written.fileno())
    file.replace(place)
    with suppress(OSError):  # Windows opens no folder
        folder = os.open(place.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
