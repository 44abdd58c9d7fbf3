"""What is around a creature on its own map: the walls, the ground and the other creatures."""

from collections.abc import Iterable, Iterator

from paravent.engine.maps.battle_map import BattleMap
from paravent.engine.maps.door import layout_of
from paravent.engine.maps.finding import map_in_play, map_of
from paravent.engine.maps.names import on_key
from paravent.engine.model.seats import Id
from paravent.engine.play.game import part_of
from paravent.maps.cover import line_of_effect
from paravent.maps.layout import Layout
from paravent.maps.routes import Ground
from paravent.maps.squares import Place, Space, Square, within_reach
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.text.message import Refusal


def has_map(game: Game, actor: Id = "") -> bool:
    """As far as the game's seat knows."""
    creature = game.lookup(Creature, actor)
    battle_map = map_of(game, creature) if creature and creature.at else map_in_play(game)
    return bool(battle_map.width) and game.seat.reads(battle_map.known_to(game))


def layout_around(game: Game, creature: Creature) -> Layout:
    return layout_of(game, map_of(game, creature))


def tokens(game: Game, map_id: Id) -> list[Creature]:
    """A hidden one takes no part, since its effect on a move or a roll would give it away."""
    return [each for each in game.find(Creature, on_key(map_id)) if not each.hidden]


def others_around(game: Game, creature: Creature) -> list[Creature]:
    return [each for each in tokens(game, creature.on_map) if each.id != creature.id] if creature.at else []


def foes_of(game: Game, creature: Creature) -> Iterator[Creature]:
    return (other for other in others_around(game, creature) if other.opposes(creature))


def squares_of(creatures: Iterable[Creature]) -> frozenset[Square]:
    return frozenset(square for each in creatures if (space := each.space) for square in space.squares())


def in_the_way(game: Game, mover: Creature) -> list[Creature]:
    """Those on whose squares it cannot stop. It crosses an ally's, but not a foe's."""
    return [] if mover.shares_its_square else [each for each in others_around(game, mover) if each.fills_its_space]


def open_ground(game: Game, battle_map: BattleMap, side: int = 1) -> Ground:
    """With nobody on it."""
    return Ground(layout_of(game, battle_map), battle_map.rough, side=side)


def ground_for(game: Game, mover: Creature) -> Ground:
    foes = squares_of(each for each in in_the_way(game, mover) if each.opposes(mover))
    return open_ground(game, map_of(game, mover), mover.span)._replace(foes=foes)


def occupant(game: Game, mover: Creature, corner: Square) -> Creature | None:
    """Whoever would keep it from stopping there."""
    wanted = Space(corner, mover.span)
    return next((each for each in in_the_way(game, mover) if each.space and wanted.overlaps(each.space)), None)


@part_of("cyber.grid")
def require_room(game: Game, token: Creature) -> None:
    """Given the token as it would stand."""
    corner = Square.named(token.at)
    if not open_ground(game, map_of(game, token), token.span).holds(corner):
        raise Refusal("cyber.refused.off-map", square=token.at)
    if not token.hidden and occupant(game, token, corner):
        raise Refusal("cyber.refused.occupied", square=token.at)


def can_touch(game: Game, creature: Creature, place: Place, reach: int) -> bool:
    here = creature.space
    if not (here and within_reach(here, place, reach)):
        return False
    return line_of_effect(layout_around(game, creature), here, place, blow=True)


def stands_on(creature: Creature, layer: frozenset[Square]) -> bool:
    return creature.space is not None and not layer.isdisjoint(creature.space.squares())


def is_unlit(battle_map: BattleMap, creature: Creature) -> bool:
    """Whether it stands where only lights and lamps would show it."""
    space = creature.space
    in_shadow = space is not None and (battle_map.unlit or battle_map.squares("dark").issuperset(space.squares()))
    return battle_map.blackout or in_shadow
