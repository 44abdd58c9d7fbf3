"""What a stored seat owes."""

from paravent.engine.model.seats import Id
from paravent.engine.model.views import SheetView
from paravent.engine.secrets.owed import Owing, first_lookups, owed_by_seat
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store.models import Campaign, Seat
from paravent.store.seats import listing
from paravent.story.absence.nudges import nudge_id


def played_characters(campaign: Campaign) -> set[Id]:
    """Those that some player's seat has."""
    return {id for ids in campaign.seats.filter(is_gm=False).values_list("characters", flat=True) for id in ids}


def expect_owed(view: Viewpoint) -> None:
    """What tells whether the seat owes anything then comes with a query that is made anyway."""
    unfiltered(view).ledger.expect(first_lookups(view), map(nudge_id, view.seat.characters))


def owed_of(seat: Seat, view: Viewpoint) -> list[Owing]:
    expect_owed(view)
    owed = owed_by_seat(view)
    if seat.is_gm and (awaited := {owing.character for owing in owed if owing.character}):
        return owed_by_seat(view, _played_among(seat.campaign, view, awaited))
    return owed


def _played_among(campaign: Campaign, view: Viewpoint, awaited: set[Id]) -> set[Id]:
    """Of a live-action game's many seats, most bear their character's name, by which they are found without a scan."""
    names = [each.name for each in view.get_each(SheetView, awaited)] if campaign.system.live_action else []
    played = {id for seat in listing.players_called(campaign, names) for id in seat.characters}
    others = listing.playing(campaign, awaited - played)
    return played.union(*(seat.characters for seat in others if not seat.is_gm))
