"""The format version of what is stored. It is the number of the store's latest migration.

Any change to what is stored takes a new one, even an empty one, so that an earlier release refuses the data.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLIED = "SELECT name FROM django_migrations WHERE app = 'store'"


def format_among(migrations: Iterable[str]) -> int:
    return max((int(name[:4]) for name in migrations), default=0)


FORMAT = format_among(file.name for file in Path(str(files("paravent.store")), "migrations").glob("[0-9]*.py"))


def format_of_file(database: Path) -> int:
    with closing(sqlite3.connect(database)) as opened:
        migrated = opened.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone()
        return format_among(name for (name,) in (opened.execute(APPLIED) if migrated else ()))
