"""What this game makes of the map: who sees on it, blackouts and lamps."""

from contextlib import suppress

from paravent.engine.maps.actions import MapAction
from paravent.engine.maps.battle_map import BattleMap
from paravent.engine.maps.finding import map_in_play, map_of
from paravent.engine.maps.names import on_key
from paravent.engine.model.fields import Flag
from paravent.engine.model.map_rules import Eyes, MapRules
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import ActorAction
from paravent.engine.play.game import part_of
from paravent.maps.cover import line_of_effect
from paravent.maps.squares import distance
from paravent.systems.cyber.ground.locks import lock_doors
from paravent.systems.cyber.ground.pits import PIT_STATES, pit_under
from paravent.systems.cyber.ground.surroundings import foes_of, is_unlit, layout_around, require_room
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature, runners
from paravent.systems.cyber.turns.fight import Fight, able, hindrance
from paravent.systems.cyber.turns.states import inflict, lift
from paravent.text.message import Refusal

LAMP_LIGHTS, LAMP_SHOWS = 4, 20  # squares
_DARKVISION = 200  # squares: it has no limit on a map


@part_of("cyber.darkness")
def spot_lamps(game: Game, map_id: Id) -> None:
    """A lamp in the dark gives its hidden bearer away to their foes."""
    for bearer in game.find(Creature, on_key(map_id)):
        if bearer.hidden and bearer.lamp and (there := bearer.space) and is_unlit(map_of(game, bearer), bearer):
            eyes = (each.space for each in foes_of(game, bearer) if each.conscious and not each.blind(game.house))
            near = (here for here in eyes if here and distance(here, there) <= LAMP_SHOWS)
            if any(line_of_effect(layout_around(game, bearer), here, there) for here in near):
                game.say(PUBLIC, "cyber.line.lamp-seen", who=game.update(bearer, hidden=False))


def _eyes(game: Game, creature: Creature) -> Eyes | None:
    if not creature.conscious or creature.blind(game.house):
        return None
    return Eyes(_sees_for(game, creature), _DARKVISION if creature.has_darkvision(game.house) else 0)


def _sees_for(game: Game, creature: Creature) -> tuple[Id, ...]:
    """Itself if it is on the team's side, and a pilot of the team who steers it."""
    with_the_team = not creature.npc or (creature.side and any(each.camp == creature.camp for each in runners(game)))
    pilot = game.lookup(Creature, creature.pilot) if creature.pilot else None
    steered_by = [pilot.id] if pilot and not pilot.npc and hindrance(game, creature) != "adrift" else []
    return (*([creature.id] if with_the_team else []), *steered_by)


def follow_the_ground(game: Game, id: Id) -> None:
    """Its states say whether its square is water or a drop. Being put there does no harm."""
    token = game.get(Creature, id)
    pit = pit_under(map_of(game, token), token.space) if token.space else None
    for state in PIT_STATES:
        if pit and pit.state == state and state not in token.states:
            inflict(game, id, state)
        elif state in token.states and not (pit and pit.state == state):
            lift(game, id, state, *(["underwater", "drowning"] if state == "swimming" else []))


def _after_drawing(game: Game, drawn: BattleMap) -> None:
    for token in game.find(Creature, on_key(drawn.id)):
        if token.whole_span > 1 and (refitted := token.moved_to(game, token.at)).squeezed != token.squeezed:
            with suppress(Refusal):
                require_room(game, refitted)
                game.put(refitted)
        follow_the_ground(game, token.id)
    spot_lamps(game, drawn.id)


def after_placing(game: Game, token: Creature) -> None:
    if not token.at:
        return
    follow_the_ground(game, token.id)
    spot_lamps(game, token.on_map)
    if not token.npc:
        lock_doors(game)
    fight = Fight.of(game, token.id)
    if fight and not fight.mapped and fight.battle_map(game):
        game.update(fight, mapped=True)


MAP_RULES = MapRules(
    rule="cyber.grid",
    rules_read=True,
    eyes=_eyes,
    may_be_ally=lambda game, creature: bool(creature.side or creature.pilot),
    invisible=lambda game, token: "invisible" in token.states and not _sees_for(game, token),
    lamp=lambda game, token: LAMP_LIGHTS if token.lamp else 0,
    lamp_shows=LAMP_SHOWS,
    require_room=require_room,
    after_placing=after_placing,
    after_drawing=_after_drawing,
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
        spot_lamps(game, bearer.on_map)
