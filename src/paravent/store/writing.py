"""The one write path: ordered, all or nothing, and carried out once however often it is sent."""

import hashlib
import json
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal

from paravent.dice.faces import FaceSource, GivenFaces, RandomFaces
from paravent.engine.actions import Action, dump_action
from paravent.engine.game import Occasion
from paravent.engine.journal import Record
from paravent.engine.play import prepare
from paravent.engine.seats import Seat as Role
from paravent.store.ledger import StoredLedger
from paravent.store.models import Campaign, Receipt, Seat

# Sent once committed, with `campaign` (its id) and `keys`: the seats that hold one of them have something new.
changed = Signal()

# SQLite gives up on a writer that waits too long, so writers queue here instead.
_lock = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    with _lock, transaction.atomic():
        yield


def wake(campaign: Campaign, keys: Iterable[str]) -> None:
    transaction.on_commit(lambda: changed.send(None, campaign=campaign.id, keys=frozenset(keys)))


def digest_of(*request: object) -> str:
    """The form's key with all that it sent: the same form, filled in anew, is another request."""
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()


def once(digest: str, work: Callable[[], str]) -> str:
    with writing():
        receipt = Receipt.objects.filter(digest=digest).first() or Receipt.objects.create(digest=digest, result=work())
        return receipt.result


def act(seat: Seat, action: Action, key: str, typed: list[int] | None = None) -> str:
    """Returns the id of the journal entry."""

    def work() -> str:
        ledger, given = StoredLedger(seat.campaign), None if typed is None else GivenFaces.typed(typed)
        record = rehearse(ledger, seat.role, action, given or dice())
        if given:
            given.require_all_used()
        return commit(ledger, record)

    return once(digest_of(seat.id, key, dump_action(action)), work)


def dice() -> FaceSource:
    return RandomFaces()


def occasion(ledger: StoredLedger, role: Role) -> Occasion:
    return Occasion(role, seed=secrets.token_hex(), wall=max(int(time.time()), ledger.last_time()))


def rehearse(ledger: StoredLedger, role: Role, action: Action, faces: FaceSource) -> Record:
    return prepare(ledger.campaign.system, ledger, action, faces, occasion(ledger, role))


def commit(ledger: StoredLedger, record: Record) -> str:
    ledger.append(record)
    wake(ledger.campaign, record.entry.audience)
    return record.entry.id
