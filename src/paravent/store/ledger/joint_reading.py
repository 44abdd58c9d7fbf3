"""A stored campaign, as several seats read it together."""

import time
from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from paravent.engine.model.seats import Seat
from paravent.engine.secrets.joint_seat import JointSeat
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store.ledger.journal import Post, posts_among
from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import Campaign, Readership, StoredEntry


def viewpoints_of(campaign: Campaign, seats: Iterable[Seat]) -> list[Viewpoint]:
    """They share a ledger, so that each entity is read once."""
    ledger, wall = StoredLedger(campaign), int(time.time())
    return [Viewpoint(campaign.system, ledger, seat, wall) for seat in seats]


def latest_in_common(campaign: Campaign, seat: JointSeat, *, size: int) -> list[Post]:
    """Newest first, and none that is undone. An entry that one of its members cannot read takes up no room."""
    entries = StoredEntry.objects.filter(campaign=campaign, undoing=None).order_by("-number")
    for member in seat.members:
        readable = Readership.objects.filter(campaign=campaign, key__in=member.keys, number=OuterRef("number"))
        entries = entries.filter(Exists(readable))
    return posts_among(campaign, seat, list(entries.values_list("id", flat=True)[:size]))
