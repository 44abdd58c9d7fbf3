"""Puts a campaign that was read from a file into the database: a new one, or in place of its earlier self."""

import json

from django.contrib.auth.models import User
from django.db import IntegrityError

from paravent.engine.seats import PUBLIC
from paravent.store import seating
from paravent.store.importing import Imported
from paravent.store.ledger import index
from paravent.store.locks import writing
from paravent.store.models import Campaign, Draft, Lookup, Picture, Readership, Seat, StoredEntity, StoredEntry
from paravent.store.waking import wake
from paravent.text.message import Name, Refusal

_BATCH = 1_000


def admit(imported: Imported, account: User | None, *, overwrite: bool = False) -> Campaign:
    """The account takes the game master's seat of its name, or else a new one. The others are invitations."""
    campaign = imported.campaign
    about = {"name": campaign.name, "system_id": campaign.system_id, "time_zone": campaign.time_zone}
    try:
        with writing(campaign):
            woken = [*PUBLIC, *map(seating.seat_key, campaign.seats.all())]
            if Campaign.objects.filter(id=campaign.id).exists():
                if not overwrite:
                    _require_sequel(imported, account)
                _make_room(campaign, imported.seats)
            Campaign.objects.update_or_create(id=campaign.id, defaults=about)
            _insert(imported)
            if account and not campaign.seats.filter(account=account).exists():
                seating.seat_as_gm(campaign, account)
            wake(campaign, woken)
    except IntegrityError:
        raise Refusal("export.clash") from None
    return campaign


def _require_sequel(imported: Imported, account: User | None) -> None:
    """A campaign that went to an event on a laptop may come home, if nothing was played here meanwhile."""
    campaign = imported.campaign
    if account and not campaign.seats.filter(account=account).exists():
        raise Refusal("export.already-here", name=Name(campaign.name))
    for here in StoredEntry.objects.filter(campaign=campaign).iterator(500):
        same = imported.entries.get(here.id)
        if not (same and (same.json, same.changes) == (_as_imported(here.json), _as_imported(here.changes))):
            raise Refusal("export.played-here", name=Name(campaign.name))


def _as_imported(text: str) -> str:
    return json.dumps(json.loads(text))


def _make_room(campaign: Campaign, coming: dict[str, Seat]) -> None:
    """Game masters keep their seats, and players whose code is unchanged stay logged in."""
    Draft.objects.filter(seat__campaign=campaign).delete()
    for kind in (Lookup, Readership, Picture, StoredEntity, StoredEntry):
        kind.objects.filter(campaign=campaign).delete()
    for here in campaign.seats.all():
        if here.is_gm:
            coming[here.id] = here
        elif here.id in coming and coming[here.id].code == here.code:
            coming[here.id].login = here.login
    campaign.seats.all().delete()


def _insert(imported: Imported) -> None:
    entities = imported.entities.values()
    Seat.objects.bulk_create(imported.seats.values(), _BATCH)
    StoredEntry.objects.bulk_create(imported.entries.values(), _BATCH)
    StoredEntity.objects.bulk_create((row for row, _ in entities), _BATCH)
    index(imported.campaign, {row.pk: places for row, places in entities})
    for kind, rows in imported.other_rows.items():
        kind.objects.bulk_create(rows, _BATCH)
