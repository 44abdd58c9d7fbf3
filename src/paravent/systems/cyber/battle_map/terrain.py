"""What this game makes of the map: who takes up room on it, blackouts and lamps."""

from collections.abc import Iterator

from paravent.engine.maps import placing
from paravent.engine.maps.actions import MapAction
from paravent.engine.maps.battle_map import BattleMap
from paravent.engine.maps.finding import map_in_play, map_of
from paravent.engine.maps.names import on_key
from paravent.engine.model.fields import Flag
from paravent.engine.model.map_rules import MapRules
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import ActorAction
from paravent.engine.play.game import part_of
from paravent.maps.paths import Ground
from paravent.maps.sight import lines_blocked
from paravent.maps.squares import Square, distance
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.fight import able
from paravent.text.message import Refusal

LAMP_LIGHTS, LAMP_SHOWS = 4, 20  # squares


def battle_map(game: Game) -> BattleMap:
    return map_in_play(game)


def ground_of(battle_map: BattleMap) -> Ground:
    return Ground(battle_map.width, battle_map.height, battle_map.squares("walls"), battle_map.squares("cover"))


def in_sight(battle_map: BattleMap, one: Square, other: Square) -> bool:
    return lines_blocked(one, other, battle_map.squares("walls")) < 4


def has_map(game: Game) -> bool:
    """As far as the game's seat knows."""
    return bool(battle_map(game).width) and game.seat.reads(battle_map(game).known_to(game))


def tokens(game: Game) -> list[Creature]:
    """A hidden one takes no part, since its effect on a move or a roll would give it away."""
    return [each for each in game.find(Creature, "placed") if not each.hidden]


def foes_of(game: Game, creature: Creature) -> Iterator[Creature]:
    return (other for other in tokens(game) if other.opposes(creature))


@part_of("cyber.grid")
def _require_unoccupied(game: Game, mover: Creature) -> None:
    others = (each for each in game.find(Creature, on_key(mover.on_map)) if each.id != mover.id and not each.hidden)
    if not mover.hidden and any(each.at == mover.at and not each.helpless for each in others):
        raise Refusal("cyber.refused.occupied", square=mover.at)


def require_room(game: Game, mover: Creature, name: str) -> Square:
    placing.require_room(game, mover.changed({"at": name, "on_map": map_of(game, mover).id}))
    return Square.named(name)


@part_of("cyber.darkness")
def spot_lamps(game: Game, map_id: Id = "") -> None:
    """A lamp in the dark gives its hidden bearer away to their foes."""
    for bearer in game.find(Creature, on_key(map_id) if map_id else "placed"):
        there, ground = bearer.square, map_of(game, bearer)
        if there and bearer.hidden and bearer.lamp and (ground.blackout or bearer.at in ground.dark):
            foes = (each for each in foes_of(game, bearer) if each.on_map == ground.id)
            eyes = (each.square for each in foes if each.conscious and not each.blind(game.house))
            if any(here and distance(here, there) <= LAMP_SHOWS and in_sight(ground, here, there) for here in eyes):
                game.say(PUBLIC, "cyber.line.lamp-seen", who=game.update(bearer, hidden=False))


MAP_RULES = MapRules(
    rule="cyber.grid",
    rules_read=True,
    lamp=lambda game, token: LAMP_LIGHTS if token.lamp else 0,
    require_room=_require_unoccupied,
    after_placing=lambda game, token: spot_lamps(game, token.on_map),
    after_drawing=lambda game, drawn: spot_lamps(game, drawn.id),
)


class Blackout(MapAction):
    do = "blackout"

    over: Flag = False

    def the_map(self, game: Game) -> BattleMap:
        return super().the_map(game) if self.map else map_in_play(game)

    def run(self, game: Game) -> None:
        darkened = game.update(self.the_map(game), blackout=not self.over)
        audience = darkened.known_to(game) if self.map or darkened.is_shown else PUBLIC
        game.say(audience, "cyber.line.lights-on" if self.over else "cyber.line.blackout", rule="cyber.darkness")
        spot_lamps(game, darkened.id)


class SwitchLamp(ActorAction):
    do = "lamp"

    def run(self, game: Game) -> None:
        bearer = game.get(Creature, self.actor) if game.seat.is_gm else able(game, self.actor)
        key = "cyber.line.lamp-off" if bearer.lamp else "cyber.line.lamp-on"
        game.say(PUBLIC, key, rule="cyber.darkness", who=game.update(bearer, lamp=not bearer.lamp))
        spot_lamps(game)
