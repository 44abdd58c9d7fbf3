"""Tells every server which seats have something new."""

import json
import logging
import threading
import time
from collections.abc import Iterable
from typing import Any

from django.db import connection, transaction
from django.dispatch import Signal

from paravent.engine.model.seats import PUBLIC
from paravent.store.database import sql
from paravent.store.database.locks import is_shared
from paravent.store.models import Campaign, Seat, new_id

# Sent once committed, with `campaign` (its id) and `keys`: the seats that hold one of them have something new.
# With a `ping`, nothing has changed, and those seats are only to be shown it.
# With several servers, it has a random `id`, which is the same on each.
changed = Signal()

_CHANNEL = "paravent"
_KEYS_AT_ONCE = 80  # a notification holds 8,000 bytes


def seat_key(seat: Seat) -> str:
    """Wakes this seat's streams alone."""
    return f"seat:{seat.id}"


def wake(campaign: Campaign, keys: Iterable[str], ping: dict[str, Any] | None = None) -> None:
    keys = sorted(keys)
    if not is_shared():
        transaction.on_commit(lambda: changed.send(None, campaign=campaign.id, keys=frozenset(keys), ping=ping))
        return
    id = new_id()
    for start in range(0, len(keys) or 1, _KEYS_AT_ONCE):
        news = json.dumps([campaign.id, keys[start : start + _KEYS_AT_ONCE], ping, id])
        sql.rows("SELECT pg_notify(%s, %s)", _CHANNEL, news)


def listen() -> None:
    """With PostgreSQL, a server hears of all changes this way, its own included."""
    if is_shared():
        threading.Thread(target=_listen_for_good, daemon=True).start()


def _listen_for_good() -> None:
    while True:
        try:
            _relay()
        except Exception as error:
            logging.getLogger("django").error("Lost the database's notifications, and trying again: %s", error)
            connection.close()
            time.sleep(1)


def _relay() -> None:
    sql.rows(f"LISTEN {_CHANNEL}")
    # Anything may have happened while nobody was listening.
    for id in Campaign.objects.values_list("id", flat=True):
        changed.send(None, campaign=id, keys=frozenset(PUBLIC))
    for notification in connection.connection.notifies():
        campaign, keys, ping, id = json.loads(notification.payload)
        changed.send(None, campaign=campaign, keys=frozenset(keys), ping=ping, id=id)
