"""The spends of an offer that are worth a button, each with its odds."""

from paravent.engine.offers.offer import Offer
from paravent.web.auth.seat_context import SeatContext
from paravent.web.table.button_odds import Chances, chances

_MOST_SPENDS = 10  # a form takes more


def spends(visit: SeatContext, offer: Offer, *, beyond: int = 0) -> list[tuple[Offer, Chances | None]]:
    """They stop `beyond` points after the first that cannot fail."""
    found = []
    for points in offer.field("spend").among or ():
        spent = offer.also(spend=points)
        if spent.refusal or not spent.action:
            continue
        found.append((spent, odds := chances(visit, spent.action)))
        sure = odds and odds.stakes and odds.stakes[0][0] > 0.9999
        if len(found) == _MOST_SPENDS or (sure and (beyond := beyond - 1) < 0):
            break
    return found
