"""The one write path: ordered, all or nothing, and carried out once however often it is sent."""

import hashlib
import json
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.dispatch import Signal

from paravent.dice.faces import FaceSource, GivenFaces, RandomFaces
from paravent.engine.actions import Action, WrongGuess, dump_action
from paravent.engine.game import Game, Occasion
from paravent.engine.journal import Record
from paravent.engine.play import due_timer, prepare
from paravent.engine.seats import GAME_MASTER
from paravent.engine.seats import Seat as Role
from paravent.engine.system import load_system, system_ids
from paravent.engine.timers import CLOCK_ID, next_timer
from paravent.store import throttle
from paravent.store.ledger import StoredLedger
from paravent.store.models import Campaign, Receipt, Seat
from paravent.text.message import Refusal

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
        if action.guessable and not throttle.GUESSES.allows(seat.id):
            raise Refusal("engine.too-many-guesses")
        ledger, given = StoredLedger(seat.campaign), None if typed is None else GivenFaces.typed(typed)
        moment = occasion(ledger, seat.role)
        record = prepare(
            seat.campaign.system, ledger, action, given or dice(), replace(moment, wall=wall or moment.wall)
        )
        if given:
            given.require_all_used()
        return commit(ledger, record)

    with _lock:
        wall = catch_up(seat.campaign)
        try:
            return once(digest_of(seat.id, key, dump_action(action)), work)
        except WrongGuess:
            throttle.GUESSES.fail(seat.id)
            raise


def catch_up(campaign: Campaign) -> int:
    """Commits the timers that the wall clock has reached, and returns the time up to which it did."""
    if not campaign.system.live_action:
        return 0
    with _lock:
        wall = occasion(StoredLedger(campaign), GAME_MASTER).wall
        # Looking takes no transaction, which the clock would otherwise open every second.
        while next_timer(Game(campaign.system, StoredLedger(campaign), Occasion()), CLOCK_ID, wall):
            with writing():
                ledger = StoredLedger(campaign)
                moment = replace(occasion(ledger, GAME_MASTER), wall=wall)
                if record := due_timer(campaign.system, ledger, dice(), moment):
                    commit(ledger, record)
        return wall


def tick() -> None:
    for campaign in Campaign.objects.filter(system_id__in=[id for id in system_ids() if load_system(id).live_action]):
        catch_up(campaign)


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
