"""A character as they stand on a map."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, Self

from paravent.engine.combat.sides import Fighter
from paravent.engine.maps.fog_questions import fog_of
from paravent.engine.maps.names import MAP_ID, on_key
from paravent.engine.model.base import Data
from paravent.engine.model.fields import Flag, Mark, describe
from paravent.engine.model.seats import PUBLIC, Audience, Id, Seat, only
from paravent.engine.model.visibility import Knowledge, reading
from paravent.engine.play.game import Game
from paravent.maps.squares import Space, Square
from paravent.text.message import Refusal

TEAM_PLACED = "team-placed"


class Token(Fighter):
    untold = ("on_map",)

    at: Annotated[str, Mark.INTERNAL] = ""  # the top left square of its space; empty off the map
    on_map: Annotated[Id, Mark.INTERNAL] = MAP_ID  # it means nothing off the map
    own_sight: Annotated[Flag, Mark.RARE] = False  # a player plays this NPC, and sees by it

    def keys(self) -> Iterable[str]:
        if not self.at:
            return super().keys()
        return (*super().keys(), "placed", on_key(self.on_map), *(() if self.npc else (TEAM_PLACED,)))

    @property
    def square(self) -> Square | None:
        return Square.named(self.at) if self.at else None

    @property
    def span(self) -> int:
        """The side of its space, in squares."""
        return 1

    @property
    def space(self) -> Space | None:
        return _space(self.at, self.span) if self.at else None

    def as_it_stands(self, game: Game[Any]) -> Self:
        """The caller may hold an older copy."""
        current = game.changes.get(self.id)
        return current if isinstance(current, type(self)) else self

    def known_to(self, game: Game[Any]) -> Audience:
        """The players' characters always know of each other."""
        if self.hidden or not (self.npc and (token := self.as_it_stands(game)).at):
            return super().known_to(game)
        return fog_of(game).creature_known_to(token)

    @reading(Knowledge.SIGHT, "at")
    def square_seen(self, seat: Seat, game: Game[Any]) -> str:
        return self.at if self.at and (seat.is_gm or fog_of(game).knows_square(seat, self)) else ""

    @reading(Knowledge.SIGHT, "on_map")
    def map_seen(self, seat: Seat, game: Game[Any]) -> Id:
        return self.on_map if self.square_seen(seat, game) else ""

    def is_unseen(self, game: Game[Any]) -> bool:
        """The fog keeps it from some player, or from all of them if it sees for the team, like a drone."""
        if self.hidden or (known_to := self.known_to(game)) == PUBLIC:
            return False
        eyes = game.system.maps.eyes(game, self) if game.system.maps else None
        return not (eyes and eyes.sees_for) or set(known_to) <= set(only(self.id))

    def cloned_fields(self, game: Game[Any]) -> Data:
        """A clone starts off the map, where the fog could not keep it secret."""
        return super().cloned_fields(game) | {"at": "", "hidden": self.known_to(game) != PUBLIC, "own_sight": False}

    @classmethod
    def follow_clone(cls, game: Game[Any], original: Id, clone: Id) -> None:
        """Where the square is written on the sheet, a clone has it too, if there is room."""
        source = game.lookup(Token, original)
        if source and source.at and game.system.maps and "at" in describe(cls):
            placed = game.get(Token, clone).changed({"at": source.at, "on_map": source.on_map})
            with suppress(Refusal):
                game.system.maps.require_room(game, placed)
                game.put(placed)


@lru_cache(maxsize=4_096)
def _space(corner: str, side: int) -> Space:
    return Space(Square.named(corner), side)


def tokens_on(game: Game[Any], map_id: Id) -> list[Token]:
    """The hidden ones too."""
    return game.find(Token, on_key(map_id))


def team_on(game: Game[Any], map_id: Id) -> list[Token]:
    return [each for each in game.find(Token, TEAM_PLACED) if each.on_map == map_id]
