"""What a game declares in order to have maps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from paravent.engine.model.seats import Id


class Eyes(NamedTuple):
    sees_for: tuple[Id, ...]  # the characters whose players learn what it sees: a drone's pilot, say
    darkvision: int = 0  # squares


def _ordinary_eyes(game: Any, token: Any) -> Eyes | None:
    return Eyes(() if token.npc else (token.id,))


@dataclass(frozen=True)
class MapRules:
    """As it comes, the map is a picture with tokens and fog. Each function takes the game, then a token or a map."""

    rule: str = ""  # that lines and refusals cite
    # The game's own rules move tokens and work doors. Otherwise each player moves their own freely.
    rules_read: bool = False
    eyes: Callable[[Any, Any], Eyes | None] = _ordinary_eyes  # None for one who sees nothing
    invisible: Callable[[Any, Any], bool] = lambda game, token: False  # players place it only by ear, fog or no fog
    lamp: Callable[[Any, Any], int] = lambda game, token: 0  # how many squares it lights
    lamp_shows: int = 200  # squares from which a lamp shows its bearer
    # Given a token as it would stand, on clear ground. It raises a Refusal if someone is in the way.
    require_room: Callable[[Any, Any], object] = lambda game, token: None
    after_placing: Callable[[Any, Any], None] = lambda game, token: None  # or taking it off
    after_drawing: Callable[[Any, Any], None] = lambda game, battle_map: None
    # False only of an NPC whose `eyes` cannot see for anyone. It spares asking those of a whole crowd.
    may_be_ally: Callable[[Any, Any], bool] = lambda game, token: True
