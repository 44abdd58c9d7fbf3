"""An offer, drawn as a button."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from paravent.engine.model.choices import Cost
from paravent.engine.model.fields import Mark, describe
from paravent.engine.offers.offer import Offer
from paravent.text.message import Value
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import words
from paravent.web.table.button_odds import Chances, chances


@dataclass(frozen=True)
class Button:
    """With `values`, a tap sends it; without, it leads to its form."""

    label: Value
    url: str
    values: str = ""  # JSON, as the form would send it
    id: str = ""
    price: str = ""
    chances: Chances | None = None
    peril: str = ""
    key: str = ""  # on a keyboard


def price_in_words(costs: Iterable[Cost]) -> str:
    return ", ".join(f"{words(amount)}\u00a0{words(of)}" if amount else words(of) for amount, of in costs)


def dangers_in_words(offer: Offer) -> str:
    return " ".join(map(words, offer.dangers))


def usual_target(visit: Visit, offer: Offer) -> str:
    """A guess is only for real dice, whose pad names the target before anything is done."""
    field = offer.field("target")
    return str((field.guess if visit.real_dice else field.likely) or "")


def cause(offer: Offer) -> str:
    return words(offer.refusal.message) if offer.refusal else ""


def key_for(visit: Visit, do: str) -> str:
    """A live game has no undo, so none of its actions has a key."""
    return "" if visit.system.live_action else visit.screens.keys.get(do, "")


def _sent(offer: Offer) -> dict[str, Any]:
    return {name: value for name, value in offer.given.items() if value is not False}


def link(visit: Visit, offer: Offer, label: Value = "", **query: Any) -> Button:
    return Button(label or offer.title, visit.url("do", offer.do, **_sent(offer), **query))


def tap(visit: Visit, offer: Offer, label: Value = "", *, odds: bool = False) -> Button:
    given = _sent(offer)
    return Button(
        label or offer.title,
        visit.url("do", offer.do),
        json.dumps(given),
        "-".join([offer.do, *(str(value) for value in given.values() if isinstance(value, str | int))]),
        price_in_words(offer.price),
        chances(visit, offer.action) if odds and offer.action else None,
        dangers_in_words(offer),
        key_for(visit, offer.do),
    )


def tap_if_allowed(visit: Visit, offer: Offer, label: Value = "", *, odds: bool = False) -> list[Button]:
    """One tap, or nothing where the rules would refuse it as it stands."""
    return [] if offer.refusal else [tap(visit, offer, label, odds=odds)]


def noted(buttons: Iterable[Button], *notes: Value) -> list[Button]:
    """With words that tell them from others of the same name, in place of their price."""
    return [replace(each, price=" · ".join(map(words, notes))) for each in buttons]


def one_for_each(visit: Visit, offer: Offer, name: str, notes: dict[str, Value], *, odds: bool = False) -> list[Button]:
    """One tap, with its note, for each of these values of a field that the rules would accept."""
    offers = ((offer.also(**{name: value}), note) for value, note in notes.items())
    return [button for each, note in offers for button in noted(tap_if_allowed(visit, each, odds=odds), note)]


def tap_or_link(visit: Visit, offer: Offer, label: Value = "", **query: Any) -> list[Button]:
    """One tap if nothing usual is left to choose, or else a link to its form; nothing where it does not apply."""
    if not offer.applies:
        return []
    settled = all(Mark.RARE in offer.specs[name].marks for name in offer.remaining) and not offer.refusal
    return [tap(visit, offer, label) if settled else link(visit, offer, label, **query)]


def menu(visit: Visit, names: Iterable[str], subject: str = "", **fields: Any) -> list[Button]:
    """Those that the seat may send and that apply, each with the subject in the first field that names someone."""
    buttons = []
    for kind in filter(None, map(visit.view.sendable, names)):
        specs = describe(kind)
        roles = [name for name in ("actor", "target", "targets") if name in specs and subject][:1]
        given = {name: value for name, value in fields.items() if name in specs}
        given |= {role: [subject] if specs[role].many else subject for role in roles}
        query = {name: value for name, value in fields.items() if name not in specs}
        buttons += tap_or_link(visit, visit.offer(kind, **given), **query)
    return buttons
