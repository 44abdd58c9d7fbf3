"""A ship at a glance."""

from dataclasses import dataclass
from typing import get_args

from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.space.geometry import Surface
from paravent.systems.extranet.space.views import ShipView, SpaceFightView
from paravent.text.matching import alphabetical

_COLOURS = 8


@dataclass(frozen=True)
class Card:
    ship: ShipView
    colour: int = 0
    up: bool = False
    pips: str = ""

    @property
    def surfaces(self) -> list[tuple[Surface, bool]]:
        return [(surface, surface in self.ship.hit) for surface in get_args(Surface)]


def ships_in(view: Viewpoint, fight: SpaceFightView) -> list[ShipView]:
    return [] if fight.over else [ship for id in fight.order if (ship := view.get(ShipView, id))]


def fleet(view: Viewpoint, key: str = "") -> list[Card]:
    return [Card(ship) for ship in _by_name(view.find(ShipView, key))]


def cards_in(view: Viewpoint, fight: SpaceFightView) -> list[Card]:
    """In the order of turns, which has no bearing on the colours of the sides."""
    ships = ships_in(view, fight)
    camps = list(dict.fromkeys(ship.camp for ship in _by_name(ships)))

    def card(ship: ShipView) -> Card:
        pips = "" if fight.decided else ("●" * ship.actions).ljust(fight.actions_per_turn, "○")
        return Card(ship, camps.index(ship.camp) % _COLOURS, up=ship.id == fight.turn, pips=pips)

    return list(map(card, ships))


def _by_name(ships: list[ShipView]) -> list[ShipView]:
    return sorted(ships, key=lambda ship: alphabetical(ship.name))
