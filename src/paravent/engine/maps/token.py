"""A character as they stand on a map."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, Self, TypeVar

from paravent.engine.combat.sides import Fighter
from paravent.engine.maps.battle_map import FOGGED, BattleMap
from paravent.engine.maps.fog_questions import fog_of
from paravent.engine.maps.names import MAP_ID, on_key
from paravent.engine.model.base import Data
from paravent.engine.model.fields import Flag, Mark, describe
from paravent.engine.model.seats import PUBLIC, Audience, Id, Seat, only
from paravent.engine.model.visibility import Knowledge, reading
from paravent.engine.play.fights import Fight
from paravent.engine.play.game import Game
from paravent.maps.squares import Space, Square
from paravent.text.message import Refusal

TEAM_PLACED = "team-placed"
T = TypeVar("T", bound="Token")


class Token(Fighter):
    untold = ("on_map",)

    at: Annotated[str, Mark.INTERNAL] = ""  # the top left square of its space; empty off the map
    on_map: Annotated[Id, Mark.INTERNAL] = MAP_ID  # it means nothing off the map
    own_sight: Annotated[Flag, Mark.RARE] = False  # a player plays this NPC, and sees by it
    awaits_square: Annotated[bool, Mark.INTERNAL] = False  # it is hidden only until it is placed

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

    def needs_placing(self, game: Game[Any], *, new: bool = False) -> bool:
        """The team's own allies are no secret."""
        rules = game.system.maps
        if self.at or self.own_sight or not (self.npc and rules and rules.rules_read):
            return False
        return fog_awaits(game, new=new) and not ((eyes := rules.eyes(game, self)) and eyes.sees_for)

    def hidden_until_placed(self) -> Self:
        return self.changed({"hidden": True, "awaits_square": True})

    def revealed(self) -> Self:
        return self.changed({"hidden": False, "awaits_square": False})

    def moved_to(self, game: Game[Any], square: str) -> Self:
        """As it would stand there, on its own map."""
        return self.changed({"at": square})

    def standing_on(self, game: Game[Any], map_id: Id, square: str) -> Self:
        """One who awaited a square takes part, unless the map is in preparation and has no fog to keep it secret."""
        placed = self.changed({"on_map": map_id, "awaits_square": False}).moved_to(game, square)
        battle_map = game.lookup(BattleMap, map_id) if self.awaits_square else None
        return placed.revealed() if battle_map and (battle_map.is_shown or battle_map.fog != "off") else placed

    def as_saved(self, before: Self | None, game: Game[Any]) -> Self:
        """Hiding or revealing it by hand is meant to last."""
        return self.changed({"awaits_square": False}) if before and before.hidden != self.hidden else self

    def cloned_fields(self, game: Game[Any]) -> Data:
        """A clone starts off the map, where the fog could not keep it secret."""
        hidden = self.known_to(game) != PUBLIC
        awaits_square = self.awaits_square or (hidden and not self.hidden)
        return super().cloned_fields(game) | {
            "at": "",
            "hidden": hidden,
            "own_sight": False,
            "awaits_square": awaits_square,
        }

    @classmethod
    def follow_clone(cls, game: Game[Any], original: Id, clone: Id) -> None:
        """Where the square is written on the sheet, a clone has it too, if there is room."""
        source = game.lookup(Token, original)
        if source and source.at and game.system.maps and "at" in describe(cls):
            was = game.get(Token, clone)
            placed = was.standing_on(game, source.on_map, source.at)
            with suppress(Refusal):
                game.system.maps.require_room(game, placed)
                put_standing(game, was, placed)


def put_standing(game: Game[Any], before: Token, placed: T) -> T:
    """Whoever sees one who has stopped being hidden is told."""
    game.put(placed)
    if before.hidden and not placed.hidden:
        game.say(PUBLIC, "sheet.appears", name=placed)
    return placed


def fog_awaits(game: Game[Any], *, new: bool) -> bool:
    """An NPC who has no square. A new one may also be meant for the map that is being prepared."""
    return _is_team_under_fog(game) or (new and _is_fog_being_prepared(game))


def _is_team_under_fog(game: Game[Any]) -> bool:
    fogged = {each.id for each in game.find(BattleMap, FOGGED)}
    return bool(fogged) and any(each.on_map in fogged for each in game.find(Token, TEAM_PLACED))


def _is_fog_being_prepared(game: Game[Any]) -> bool:
    """On the latest map, while the team is on none and is not fighting."""
    maps = [each for each in game.find(BattleMap) if each.width and not game.is_later(each)]
    is_prepared = bool(maps) and maps[-1].hidden and maps[-1].fog != "off"
    return is_prepared and not game.find(Token, TEAM_PLACED) and not game.find(Fight, "running")


@lru_cache(maxsize=4_096)
def _space(corner: str, side: int) -> Space:
    return Space(Square.named(corner), side)


def tokens_on(game: Game[Any], map_id: Id) -> list[Token]:
    """The hidden ones too."""
    return game.find(Token, on_key(map_id))


def team_on(game: Game[Any], map_id: Id) -> list[Token]:
    return [each for each in game.find(Token, TEAM_PLACED) if each.on_map == map_id]
