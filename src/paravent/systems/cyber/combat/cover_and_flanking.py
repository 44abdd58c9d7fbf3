"""How two creatures stand to each other: worked out from the map, or else as stated."""

from typing import Literal

from paravent.engine.model.base import Model
from paravent.engine.play.game import implements, rule
from paravent.maps.sight import flank, lines_blocked
from paravent.maps.squares import Square, distance, steps_between, within_reach
from paravent.systems.cyber.battle_map.terrain import LAMP_LIGHTS, LAMP_SHOWS, battle_map, foes_of, in_sight, tokens
from paravent.systems.cyber.house import Game, Weapon
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.fight import hindrance

Cover = Literal["none", "partial", "improved", "total"]
Concealment = Literal["none", "partial", "total"]
AC_FROM_COVER = {"partial": 4, "improved": 8}
REFLEX_FROM_COVER = {"partial": 2, "improved": 4}
_LOW_COVER_WITHIN = 6


class Situation(Model):
    distance: int = 0  # squares
    cover: Cover = "none"
    concealment: Concealment = "none"
    flanking: bool = False
    higher_ground: bool = False
    into_melee: bool = False


def as_it_seems(game: Game) -> Game:
    """The map as a seat knows it. Whoever it does not play is taken to be armed, since their gear is a secret."""
    seeming = Game(game.system, game.ledger, game.occasion)
    for token in tokens(game):
        if not game.seat.plays(token.id) and (known := token.as_known_by(game.seat, game)):
            seeming.put(known.changed({"gear": tuple(game.house.weapons)}))
    return seeming


def threatens(game: Game, creature: Creature, square: Square) -> bool:
    here = creature.square
    if not (here and within_reach(here, square, creature.reach) and creature.melee_weapon(game.house)):
        return False
    return not hindrance(game, creature) and in_sight(battle_map(game), here, square)


@implements("cyber.flanking")
def flanks(here: Square, there: Square, threatened_from: list[Square]) -> bool:
    """Whether an ally threatens the target from the opposite side or corner."""
    return any(flank(here, ally, there) for ally in threatened_from)


@implements("cyber.cover")
def cover_from(game: Game, here: Square, there: Square, *, ranged: bool, soft: bool = False) -> Cover:
    ground = battle_map(game)
    walls = ground.squares("walls")
    blocked = lines_blocked(here, there, walls)
    if blocked == 4:
        return "total"
    if not ranged:
        return "partial" if blocked else "none"
    # Low cover serves whoever is the nearer to it.
    screens = {
        low for low in ground.squares("cover") if distance(low, there) <= min(_LOW_COVER_WITHIN, distance(low, here))
    }
    if soft:
        screens |= {body.square for body in tokens(game) if body.square and not body.helpless}
    return "partial" if lines_blocked(here, there, walls | screens) else "none"


@rule("cyber.darkness")
def in_the_dark(game: Game, viewer: Creature, target: Creature, *, stated: bool = False, far: int = 0) -> bool:
    """`far` is the distance where no map gives it."""
    ground, house = battle_map(game), game.house
    if not (stated or ground.blackout or target.at in ground.dark):
        return False
    game.cite(game.rule)
    if "darkvision" in viewer.traits or any(implant.darkvision for _, implant in viewer.working(house)):
        return False
    here, there = viewer.square, target.square
    if not (here and there):
        return not ((viewer.lamp and far <= LAMP_LIGHTS) or (target.lamp and far <= LAMP_SHOWS))
    lamps = (each.square for each in (viewer, *tokens(game)) if each.lamp and each.square and each.id != target.id)
    lit = any(distance(lamp, there) <= LAMP_LIGHTS and in_sight(ground, lamp, there) for lamp in lamps)
    return not (lit or (target.lamp and distance(here, there) <= LAMP_SHOWS))


def unseen(game: Game, viewer: Creature, target: Creature, *, dark: bool = False, far: int = 0) -> bool:
    if viewer.blind(game.house):
        game.cite("cyber.implant-off")
    return viewer.blind(game.house) or in_the_dark(game, viewer, target, stated=dark, far=far)


def situation_of(
    game: Game, attacker: Creature, target: Creature, weapon: Weapon, *, dark: bool = False, far: int = 0
) -> Situation:
    lost, smoke = unseen(game, attacker, target, dark=dark, far=far), "in_blaze" in target.states
    concealment: Concealment = "total" if lost else "partial" if smoke else "none"
    here, there = attacker.square, target.square
    if not (here and there):
        return Situation(concealment=concealment)
    game.cite("cyber.grid")
    # In a free-for-all nobody has friends to spare, but any other foe of the target helps to flank it.
    others = (each for each in foes_of(game, target) if each.id != attacker.id)
    allies = [each for each in others if attacker.brawling or not each.opposes(attacker)]
    high = battle_map(game).high
    engaged = [each.square for each in allies if each.square and threatens(game, each, there)]
    close = [each for each in allies if each.square and within_reach(each.square, there, 1) and not each.helpless]
    return Situation(
        distance=steps_between(here, there) if weapon.in_melee else distance(here, there),
        cover=cover_from(game, here, there, ranged=not weapon.in_melee, soft=True),
        concealment=concealment,
        flanking=weapon.in_melee and flanks(here, there, engaged),
        higher_ground=attacker.at in high and target.at not in high,
        into_melee=not (weapon.in_melee or target.helpless or attacker.brawling)
        and bool(engaged or (close and target.melee_weapon(game.house))),
    )
