"""A ship at a glance."""

from typing import get_args

from paravent.engine.model.base import Data
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.space.crew import AUTOPILOT, hands_of
from paravent.systems.extranet.space.geometry import Surface
from paravent.systems.extranet.space.ships import Ship


def card_of(view: Viewpoint, ship: Data) -> Data:
    return ship | {
        "surfaces": [(surface, surface in ship["hit"]) for surface in get_args(Surface)],
        "fitted": [view.game.house.title("equipment", key) for key in ship["equipment"]],
    }


def turn_of(view: Viewpoint, fight: Data, id: str) -> Data:
    """The actions that it has left, or will have on its turn. Each takes a hand of its own."""
    game = view.game
    ship, most, up = game.get(Ship, id), game.house.actions_per_turn, id == fight["turn"]
    may_turn = not (ship.moved or ship.cleared or "thrusters" in ship.hit)  # all that an autopilot can do
    hands = [hand for hand in hands_of(game, ship) if hand.id not in ship.acted and (may_turn or hand != AUTOPILOT)]
    actions = min(ship.actions_left if up else max(most - ship.actions_lost, 0), len(hands))
    return {"up": up, "actions": actions, "pips": "" if fight["decided"] else ("●" * actions).ljust(most, "○")}
