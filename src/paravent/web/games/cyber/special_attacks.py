"""The special attacks that can be tried on the chosen target."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.http import QueryDict

from paravent.engine.offers.offer import Offer
from paravent.engine.play.actions import Action
from paravent.systems.cyber.grappling.starting import Grapple
from paravent.systems.cyber.special_attacks.aid import Aid
from paravent.systems.cyber.special_attacks.bull_rush import BullRush
from paravent.systems.cyber.special_attacks.disarm_and_sunder import Disarm, Sunder
from paravent.systems.cyber.special_attacks.feint import Feint
from paravent.systems.cyber.special_attacks.overrun import Overrun
from paravent.systems.cyber.special_attacks.trip import Trip
from paravent.systems.cyber.views import PlayedView
from paravent.text.message import Value
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import say
from paravent.web.table.buttons import Button, link, tap

# In the order of their buttons.
SPECIAL_ATTACKS: tuple[type[Action], ...] = (
    Grapple,
    Trip,
    Disarm,
    Sunder,
    BullRush,
    Overrun,
    Feint,
    Aid,
)

# For one that has several buttons: the key of each one's words, and the fields that it fills in.
_WAYS: dict[type[Action], dict[str, dict[str, Any]]] = {
    BullRush: {"cyber.action.bull_rush": {}, "cyber.screen.charging-rush": {"charge": True}},
    Aid: {"cyber.screen.aid-attack": {}, "cyber.screen.aid-defence": {"defend": True}},
}


class Fold(NamedTuple):
    is_open: bool
    buttons: list[Button]


def special_attacks(visit: Visit, actor: str, target: str, query: QueryDict) -> Fold | None:
    """None if there is none to try. No odds are worked out while the fold is shut."""
    allowed = ((offer, label) for offer, label in _offers(visit, actor, target) if not offer.refusal)
    if not query.get("special"):
        return Fold(is_open=False, buttons=[]) if any(allowed) else None
    buttons = [button for offer, label in allowed if _may_work(button := tap(visit, offer, label, odds=True))]
    return Fold(is_open=True, buttons=buttons + _stated_rush(visit, actor, target)) if buttons else None


def _stated_rush(visit: Visit, actor: str, target: str) -> list[Button]:
    """With no map, its form asks the game master what lies behind the target."""
    offer = visit.offer(BullRush, actor=actor, target=target)
    rusher = visit.view.get(PlayedView, actor) if visit.seat.is_gm else None
    is_asked = rusher and not (rusher.at or offer.refusal)
    return [link(visit, offer, say("cyber.screen.rush-towards"))] if is_asked else []


def _offers(visit: Visit, actor: str, target: str) -> Iterator[tuple[Offer, Value]]:
    for kind in SPECIAL_ATTACKS:
        offer = visit.offer(kind, actor=actor, target=target)
        if kind in _WAYS:
            yield from ((offer.also(**fields), say(key)) for key, fields in _WAYS[kind].items())
        else:
            yield offer, offer.title


def _may_work(button: Button) -> bool:
    """A fist cannot dent a gun, for instance."""
    return not (button.chances and button.chances.stakes) or any(chance for chance, _ in button.chances.stakes)
