"""Bringing the whole team to a map in one step."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from paravent.engine.combat.sides import is_dead
from paravent.engine.maps.actions import MapAction, refusal
from paravent.engine.maps.battle_map import BattleMap
from paravent.engine.maps.door import layout_of
from paravent.engine.maps.names import SquareName
from paravent.engine.maps.placing import put_on_map, require_room, take_off, tell_departure
from paravent.engine.maps.token import Token, tokens_on
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Characters
from paravent.engine.play.game import Game
from paravent.maps.layout import Layout
from paravent.maps.routes import Ground
from paravent.maps.squares import Space, Square
from paravent.text.message import Refusal


def _outwards(ground: Ground, starts: Sequence[Square]) -> Iterator[Square]:
    """Each square that can be walked to from those, the fewest steps first."""
    queue, met = deque(starts), set(starts)
    while queue:
        yield (here := queue.popleft())
        further = [there for there in here.around() if there not in met and ground.allows(here, there)]
        met.update(further)
        queue.extend(sorted(further, key=lambda there: abs(there.x - here.x) + abs(there.y - here.y)))


def squares_from(layout: Layout, battle_map: BattleMap, starts: Sequence[Square], side: int = 1) -> Iterator[Square]:
    """Those where there is dry room to stand, the nearest first, with no wall or shut door between."""
    ground, sunken = Ground(layout, side=side), battle_map.sunken
    room = (each for each in _outwards(Ground(layout), starts) if ground.holds(each))
    return (each for each in room if sunken.isdisjoint(Space(each, side).squares()))


def free_square(game: Game[Any], battle_map: BattleMap, token: Token, starts: Sequence[Square]) -> Square:
    """The nearest to those where the token stands alone."""
    others = [each.space for each in tokens_on(game, battle_map.id) if each.id != token.id and not each.hidden]
    taken = {square for space in others if space for square in space.squares()}
    for square in squares_from(layout_of(game, battle_map), battle_map, starts, token.span):
        if taken.isdisjoint(Space(square, token.span).squares()):
            with suppress(Refusal):
                require_room(game, token.changed({"at": square.name, "on_map": battle_map.id}))
                return square
    raise refusal(game, "map.refused.no-room", who=token.named)


class BringTeam(MapAction):
    """They come by the map's entrances, or else stand round a square."""

    do = "bring_team"
    housekeeping = True

    at: SquareName = ""
    party: Characters = ()  # by default, the players' characters who are alive and not hidden

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices("party", rank=lambda each: each.npc)

    def run(self, game: Game[Any]) -> None:
        battle_map = self.existing_map(game)
        starts = self._starts(game, battle_map)
        for token in (party := self._party(game)):
            tell_departure(game, token, battle_map.id)
            take_off(game, token)
        # Nobody makes way for one who stays hidden, who therefore comes last and takes a square that is left.
        party.sort(key=lambda each: each.hidden and not each.awaits_square)
        for token in game.get_each(Token, (each.id for each in party)):
            put_on_map(game, token, battle_map.id, free_square(game, battle_map, token, starts).name)

    def _starts(self, game: Game[Any], battle_map: BattleMap) -> list[Square]:
        if self.at and not layout_of(game, battle_map).holds(Square.named(self.at)):
            raise refusal(game, "map.refused.off-map", square=self.at).about("at")
        if not (self.at or battle_map.entrances):
            raise refusal(game, "map.refused.no-entrance").about("at")
        return [Square.named(self.at)] if self.at else _first_entrance(battle_map)

    def _party(self, game: Game[Any]) -> list[Token]:
        if self.party:
            return game.get_each(Token, self.party)
        if not (team := [each for each in game.find(Token) if not (each.npc or each.hidden or is_dead(game, each))]):
            raise refusal(game, "map.refused.no-team")
        return team


def _first_entrance(battle_map: BattleMap) -> list[Square]:
    """The squares of one entrance, which touch each other, so that the team stays together."""
    squares = battle_map.squares("entrances")
    found = [min(squares)]
    left = set(squares) - set(found)
    for here in found:
        found += (touching := sorted(left.intersection(here.around())))
        left.difference_update(touching)
    return found
