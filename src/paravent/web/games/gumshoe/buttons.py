"""A move as a button with its price, or as a button for each spend."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from django.http import HttpResponse

from paravent.engine.offers.offer import Offer
from paravent.text.message import Value
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import or_404
from paravent.web.table.buttons import Button, link, price_in_words, tap, tap_or_link
from paravent.web.table.spends import spends


@dataclass(frozen=True)
class Ladder:
    """A move that unfolds into a button for each spend."""

    id: str
    label: Value
    price: str
    fetched_from: str = ""  # odds are slow to count, so buttons that show some wait until it is unfolded
    spends: Sequence[Button] = ()
    form: Button | None = None


Move: TypeAlias = Button | Ladder


def if_allowed(visit: Visit, offer: Offer, label: Value = "") -> list[Button]:
    """Nothing where the rules would refuse it as it stands. Even a link to its form shows its price."""
    buttons = [] if offer.refusal else tap_or_link(visit, offer, label)
    return [replace(button, price=button.price or price_in_words(offer.price)) for button in buttons]


def spend_buttons(visit: Visit, offer: Offer, id: str = "", *, beyond: int = 0) -> list[Button]:
    url, buttons = visit.url("do", offer.do), []
    for spent, odds in spends(visit, offer, beyond=beyond):
        points = spent.given["spend"]
        buttons.append(Button(points, url, json.dumps(spent.given), f"{id or offer.do}-{points}", chances=odds))
    return buttons


def with_spends(visit: Visit, offer: Offer, label: Value = "") -> list[Move]:
    """A single tap where there is nothing to spend."""
    if offer.refusal or not offer.applies:
        return []
    if not most_spent(offer) or offer.also(spend=1).refusal:
        return [tap(visit, offer, label, odds=True)]
    single = tap(visit, offer, label)
    return [Ladder(single.id, single.label, single.price, visit.url("gumshoe-spends", offer.do, **offer.given))]


@seated
def unfolded_spends(visit: Visit, do: str) -> HttpResponse:
    kind = or_404(visit.view.commands().get(do))
    offer = visit.offer(kind, **visit.request.GET.dict())
    rungs = spend_buttons(visit, offer, tap(visit, offer).id) if "spend" in offer.specs else []
    return visit.render("gumshoe/spends.html", spends=rungs, form=link(visit, offer))


def most_spent(offer: Offer) -> int:
    return int(max(offer.field("spend").among or [0]))
