"""The automatic backups of a running server."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from paravent.store.maintenance import backups
from paravent.text.message import Message, Refusal, message
from paravent.text.spans import plain
from paravent.web.hosting.options import Hosting
from paravent.web.hosting.startup import back_up


class AutoBackups:
    """Backs up at the start, after each interval in which something has happened, and at the end."""

    failure: Message | None = None  # of the latest try, which game masters are shown

    def __init__(self, hosting: Hosting, *, has_news: bool) -> None:
        self._hosting, self._has_news, self._stopped = hosting, has_news, threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        from paravent.store.database.notifications import changed

        changed.connect(self._note)
        thread = threading.Thread(target=self._keep, daemon=True)
        thread.start()
        yield
        self._stopped.set()
        thread.join()
        self._back_up()

    def _note(self, ping: object = None, **_: Any) -> None:
        if not ping:
            self._has_news = True

    def _keep(self) -> None:
        self._back_up()
        while not self._stopped.wait(60 * self._hosting.backup_minutes):
            self._back_up()

    def _back_up(self) -> None:
        if not self._has_news:
            return
        self._has_news = False
        try:
            backups.thin_out(back_up(self._hosting, "auto"))
            AutoBackups.failure = None
        except Exception as error:  # whatever it is, game masters must hear of it
            failed = message("backup.failed", folder=str(self._hosting.backup_folder), cause=str(error))
            AutoBackups.failure = error.message if isinstance(error, Refusal) else failed
            self._has_news = True
            logging.getLogger("django").error(plain(AutoBackups.failure, "en"))
