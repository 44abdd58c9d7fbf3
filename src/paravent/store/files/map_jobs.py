"""Imports under way. Each goes on by itself, so that no request waits for it and no lost connection cuts it."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import connection

from paravent.maps.files.prepared import Report
from paravent.text.files import refusing
from paravent.text.message import Message, Refusal, message

_AT_ONCE = 3  # for one seat: each holds its file on disk
_REMEMBERED = 100


@dataclass
class Job:
    seat: str
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    share: float = 0
    next_page: str = ""
    failure: Message | None = None

    @property
    def is_over(self) -> bool:
        return bool(self.next_page or self.failure)

    def report(self, share: float) -> None:
        self.share = share


_jobs: list[Job] = []
_lock = threading.Lock()


def start(seat: str, work: Callable[[Report], str]) -> Job:
    """The work returns the address of the page that comes next."""
    with _lock:
        if len(unfinished(seat)) >= _AT_ONCE:
            raise Refusal("map-file.refused.busy")
        forgotten = [job.id for job in _jobs if job.is_over][:-_REMEMBERED]
        _jobs[:] = [*(each for each in _jobs if each.id not in forgotten), job := Job(seat)]
    in_background(lambda: _carry_out(job, work))
    return job


def find(seat: str, id: str) -> Job | None:
    return next((job for job in _jobs[:] if (job.seat, job.id) == (seat, id)), None)


def unfinished(seat: str) -> list[Job]:
    return [job for job in _jobs[:] if job.seat == seat and not job.is_over]


def in_background(work: Callable[[], None]) -> None:
    def run() -> None:
        try:
            work()
        finally:
            connection.close()

    threading.Thread(target=run, daemon=True).start()


def _carry_out(job: Job, work: Callable[[Report], str]) -> None:
    try:
        with refusing("map-file.refused.unwritable"):
            job.next_page = work(job.report)
    except Refusal as refusal:
        job.failure = refusal.message
    except Exception:
        logging.getLogger(__name__).exception("A map's import failed")
        job.failure = message("map-file.refused.stopped")
