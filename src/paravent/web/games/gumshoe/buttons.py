"""A move as a button with its price, or as a button for each spend."""

import json
from dataclasses import dataclass, replace
from typing import TypeAlias

from paravent.engine.offers.offer import Offer
from paravent.text.message import Value
from paravent.web.auth.visit import Visit
from paravent.web.table.buttons import Button, link, offered, price_in_words, tap
from paravent.web.table.spends import spends


@dataclass(frozen=True)
class Ladder:
    """A move that unfolds into a button for each spend."""

    id: str
    label: Value
    price: str
    spends: list[Button]
    form: Button


Move: TypeAlias = Button | Ladder


def if_allowed(visit: Visit, offer: Offer, label: Value = "") -> list[Button]:
    """Nothing where the rules would refuse it as it stands. Even a link to its form shows its price."""
    buttons = [] if offer.refusal else offered(visit, offer, label)
    return [replace(button, price=button.price or price_in_words(offer.price)) for button in buttons]


def spend_buttons(visit: Visit, offer: Offer, id: str = "", *, beyond: int = 0) -> list[Button]:
    url, buttons = visit.url("do", offer.do), []
    for spent, odds in spends(visit, offer, beyond=beyond):
        points = spent.given["spend"]
        buttons.append(Button(points, url, json.dumps(spent.given), f"{id or offer.do}-{points}", chances=odds))
    return buttons


def with_spends(visit: Visit, offer: Offer, label: Value = "") -> list[Move]:
    """A single tap where there is nothing to spend, or no need to."""
    if offer.refusal or not offer.applies:
        return []
    single = tap(visit, offer, label)
    rungs = spend_buttons(visit, offer, single.id)
    if len(rungs) > 1:
        return [Ladder(single.id, single.label, single.price, rungs, link(visit, offer))]
    return [replace(single, chances=rungs[0].chances if rungs else None)]


def most_spent(offer: Offer) -> int:
    return int(max(offer.field("spend").among or [0]))
