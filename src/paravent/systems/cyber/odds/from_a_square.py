"""What a move to a square would bring, as far as a seat knows: its way, and the attacks to and from there."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from paravent.engine.model.seats import Id
from paravent.engine.play.permissions import known
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.maps.cover import line_of_effect
from paravent.maps.routes import Route
from paravent.maps.squares import distance, within_reach
from paravent.systems.cyber.combat.action_costs import require_actions
from paravent.systems.cyber.combat.aiming import require_clear
from paravent.systems.cyber.combat.attack import Attack
from paravent.systems.cyber.combat.hit_roll import Shot, shot_of
from paravent.systems.cyber.combat.movement import Move, seeming_watchers
from paravent.systems.cyber.combat.whereabouts import as_it_seems, require_same_ground
from paravent.systems.cyber.ground.surroundings import foes_of, has_map, layout_around, require_room
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.fight import hindrance, require_able
from paravent.text.message import Refusal


class Prospect(NamedTuple):
    route: Route | None = None
    refusal: Refusal | None = None  # of a plain move there
    provoked: tuple[Id, ...] = ()
    target: Id = ""
    weapon: str = ""
    shot: Shot | None = None
    no_attack: Refusal | None = None
    threats: tuple[tuple[Id, Shot], ...] = ()  # from each foe, where it stands
    estimated: bool = False


def prospect(view: Viewpoint, actor: Id, square: str, target: Id = "", weapon: str = "") -> Prospect:
    game: Game = unfiltered(view)
    move = Move.read({"actor": actor, "to": square})
    if not game.seat.plays(actor):
        raise Refusal("engine.not-yours")
    mover = game.get(Creature, actor)
    if not (mover.at and move.to and has_map(game, actor)):
        return Prospect(refusal=Refusal("cyber.refused.not-on-map", who=mover.named))
    found = Prospect() if move.to == mover.at else _way(game, move, mover)
    seeming = as_it_seems(game, mover)
    mover = seeming.put(mover.as_it_stands(seeming).moved_to(seeming, move.to))
    try:
        require_room(seeming, mover)
    except Refusal as refusal:
        return found._replace(no_attack=refusal)
    foes = _foes_in_line(seeming, mover)
    threats = tuple((foe.id, shot) for foe in foes if (shot := _threat(seeming, foe, mover)))
    chosen = target if isinstance(known(game, target), Creature) else next((foe.id for foe in foes), "")
    found = found._replace(threats=threats, target=chosen, estimated=not game.seat.is_gm)
    return _with_attack(found, game, seeming, mover, weapon) if chosen else found


def _way(game: Game, move: Move, mover: Creature) -> Prospect:
    found = Prospect()
    try:
        move = move.planned(game, mover)
        if route := move.route(game, mover):
            found = Prospect(route, provoked=tuple(foe.id for foe in seeming_watchers(game, mover, route.squares[:-1])))
        require_actions(game, require_able(game, mover), move.cost(game, mover), walks=True)
    except Refusal as refusal:
        return found._replace(refusal=refusal)
    return found


def _foes_in_line(game: Game, mover: Creature) -> list[Creature]:
    """The nearest first."""
    layout, here = layout_around(game, mover), mover.space
    assert here
    awake = [(foe, foe.space) for foe in foes_of(game, mover) if foe.space and foe.conscious]
    in_line = [(distance(here, there), foe) for foe, there in awake if line_of_effect(layout, here, there)]
    return [foe for _, foe in sorted(in_line, key=lambda each: each[0])]


def _with_attack(found: Prospect, game: Game, seeming: Game, mover: Creature, weapon: str) -> Prospect:
    """With no weapon named, the first that can strike from there."""
    target, refusals = seeming.get(Creature, found.target), []
    for key in [weapon] if weapon in game.house.weapons else _arms(game, mover):
        try:
            require_same_ground(game, mover, game.get(Creature, target.id))
            return found._replace(weapon=key, shot=_shot(seeming, mover, target, key))
        except Refusal as refusal:
            refusals.append(refusal)
    return found._replace(no_attack=next(iter(refusals), None))


def _arms(game: Game, creature: Creature) -> Iterator[str]:
    """What is in hand first, and fists only for one who has nothing else."""
    keys = [key for key in creature.usable(game.house) if not game.house.weapons[key].bursts]
    yield from sorted(keys[:-1], key=lambda key: key not in creature.in_hand) or keys


def _threat(game: Game, foe: Creature, target: Creature) -> Shot | None:
    """With the first weapon that can strike. Of another's sheet, only what is in hand is known."""
    assert foe.space
    assert target.space
    if hindrance(game, foe):
        return None
    close = within_reach(foe.space, target.space, foe.melee_reach)
    for key in _arms(game, foe):
        with suppress(Refusal):
            if close or not game.house.weapons[key].in_melee:
                return _shot(game, foe, target, key)
    return None


def _shot(game: Game, attacker: Creature, target: Creature, key: str) -> Shot:
    attack = Attack(actor=attacker.id, target=target.id, weapon=key).going_on(game, attacker)
    blow = attack.blow(game, attacker, *attack.penalties(game, attacker))
    return shot_of(game, require_clear(blow, attacker))
