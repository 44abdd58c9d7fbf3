"""What a game says of falling and dying, so that a screen can warn before a tap."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from paravent.dice.faces import DiceRequest, Die
from paravent.engine.play.game import Game


@dataclass(frozen=True)
class Mortality:
    """The game's characters have a `condition` reading, which is "dead" for the dead."""

    health: str  # the field of a character that tells how near death they are
    is_down: Callable[[Game[Any], Any], bool]  # whether a character lies helpless, as anyone can see
    worst_face: Callable[[DiceRequest, Die], int]  # of a die rolled as time passes, for whoever it concerns
