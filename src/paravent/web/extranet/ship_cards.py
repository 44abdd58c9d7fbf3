"""A ship at a glance."""

from typing import get_args

from paravent.engine.models import Data
from paravent.engine.views import Viewpoint
from paravent.systems.extranet.space.geometry import Surface


def card_of(view: Viewpoint, ship: Data) -> Data:
    return ship | {
        "surfaces": [(surface, surface in ship["hit"]) for surface in get_args(Surface)],
        "fitted": [view.game.house.title("equipment", key) for key in ship["equipment"]],
    }
