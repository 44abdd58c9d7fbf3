"""Opens the database, for the server or for a command, and backs it up while a server runs."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from django.db import DatabaseError, connection

from paravent.store import backups, postgres
from paravent.store.folder import owning
from paravent.store.formats import FORMAT
from paravent.text.message import Message, Refusal
from paravent.text.spans import plain
from paravent.web.config import configure
from paravent.web.hosting import Hosting


def back_up(hosting: Hosting, reason: backups.Reason, format: int = FORMAT) -> Path:
    return backups.back_up(hosting.folder, hosting.database_url, hosting.backup_folder, reason, format)


def make_backup_folder(hosting: Hosting) -> None:
    try:
        hosting.backup_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal("backup.failed", folder=str(hosting.backup_folder), cause=error.strerror or "") from None


@contextmanager
def opened(hosting: Hosting, *, beside_a_server: bool = False) -> Iterator[Path | None]:
    """Sets Django up and upgrades the data. Gives the backup that was made before that, if there was one."""
    with ExitStack() as stack:
        owns = _own(stack, hosting, beside_a_server)
        configure(hosting)
        stack.callback(connection.close)
        try:
            yield _upgrade(hosting) if owns else _require_current()
        except DatabaseError as error:
            if hosting.database_url:
                raise Refusal("database.unusable", cause=" ".join(str(error).split())) from None
            raise Refusal("folder.unusable", folder=str(hosting.folder), cause=str(error)) from None


def _own(stack: ExitStack, hosting: Hosting, beside_a_server: bool) -> bool:
    try:
        if not hosting.database_url:
            stack.enter_context(owning(hosting.folder))
    except Refusal as refusal:
        # SQLite orders a command's writes with the server's.
        if not beside_a_server or refusal.message.key != "folder.in-use":
            raise
        return False
    return True


def _upgrade(hosting: Hosting) -> Path | None:
    from paravent.store.upgrading import upgrade

    def before_upgrading(format: int) -> Path:
        make_backup_folder(hosting)
        return back_up(hosting, "before-upgrade", format)

    with postgres.starting(hosting.database_url) if hosting.database_url else ExitStack():
        return upgrade(before_upgrading)


def _require_current() -> None:
    from paravent.store.upgrading import stored_format

    if stored_format() < FORMAT:
        raise Refusal("store.older-server")


class Keeper:
    """Backs up at the start, then whenever its interval has passed and something has happened."""

    failure: Message | None = None  # of the latest try, which game masters are shown

    @classmethod
    def start(cls, hosting: Hosting) -> None:
        from paravent.store.waking import changed

        make_backup_folder(hosting)
        news = threading.Event()

        def note(**_: Any) -> None:
            news.set()

        changed.connect(note, weak=False)
        threading.Thread(target=cls._keep, args=[hosting, news], daemon=True).start()

    @classmethod
    def _keep(cls, hosting: Hosting, news: threading.Event) -> None:
        while True:
            news.clear()
            try:
                back_up(hosting, "auto")
                backups.thin_out(hosting.backup_folder)
                cls.failure = None
            except (Refusal, OSError) as error:
                cls.failure = error.message if isinstance(error, Refusal) else Message("backup.not-thinned")
                logging.getLogger("django").error(plain(cls.failure, "en"))
                news.set()
            time.sleep(60 * hosting.backup_minutes)
            news.wait()
