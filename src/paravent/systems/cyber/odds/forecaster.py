"""A d20 fight played to its end by the real actions."""

from collections.abc import Iterator, Mapping

from paravent.engine.forecast.forecasters import FightForecaster
from paravent.engine.forecast.sketches import Sketch, State
from paravent.engine.maps.finding import map_of
from paravent.engine.play.actions import Action
from paravent.maps.routes import Route
from paravent.maps.squares import Space, Square
from paravent.systems.cyber.combat.action_costs import actions_left, attacks_left, is_limited
from paravent.systems.cyber.combat.attack import Attack
from paravent.systems.cyber.combat.doors import ForceDoor, OpenDoor, doors_in_reach, is_barred
from paravent.systems.cyber.combat.movement import Move
from paravent.systems.cyber.combat.picking_up import PickUp
from paravent.systems.cyber.combat.walking import stride
from paravent.systems.cyber.combat.weapon_handling import DrawWeapon, Reload
from paravent.systems.cyber.ground.entrances import ANY_DISTANCE, through_doors
from paravent.systems.cyber.ground.surroundings import ground_for, open_ground, others_around, squares_of
from paravent.systems.cyber.house import Game, Weapon
from paravent.systems.cyber.odds.sketch import first_weapon, sketch_of
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.fight import Fight
from paravent.systems.cyber.turns.initiative import EndTurn, StartFight


class CyberForecaster(FightForecaster):
    """Everyone attacks from where they stand, with all their attacks; whoever can reach nobody closes in."""

    start = StartFight
    switches = ("vitality",)

    def is_arm(self, row: Weapon) -> bool:
        return not row.bursts

    def moves(self, game: Game) -> Iterator[Action]:
        fight = game.get(Fight, self.id)
        actor = game.get(Creature, fight.turn)
        if attacks_left(game, actor):
            weapon = first_weapon(game, actor)
            yield from (
                Attack(actor=actor.id, target=foe.id, weapon=weapon, full=True) for foe in self.foes(game, actor)
            )
        elif not fight.budget.standard and actions_left(fight.budget, limited=is_limited(game, actor)) > 0:
            yield from self._deeds(game, actor)
        yield EndTurn(actor=actor.id)

    def _deeds(self, game: Game, actor: Creature) -> Iterator[Action]:
        weapon, foes = first_weapon(game, actor), self.foes(game, actor)
        draws = [] if weapon in actor.at_hand(game.house) else [DrawWeapon(actor=actor.id, weapon=weapon)]
        if actor.lying:
            yield PickUp(actor=actor.id)
        if actor.loaded(game.house, weapon) == 0:
            yield Reload(actor=actor.id, weapon=weapon)
            yield from draws
            return
        for foe in foes:
            for full in (True, False) if actor.attacks > 1 else (False,):
                yield Attack(actor=actor.id, target=foe.id, weapon=weapon, full=full)
        yield from _closing_in(game, actor, foes)
        yield from draws

    def sketch(self, game: Game) -> tuple[Sketch, State] | None:
        return sketch_of(game, self)


def _closing_in(game: Game, mover: Creature, foes: list[Creature]) -> Iterator[Action]:
    """By an open way if there is one, and otherwise through the doors."""
    foe = next((each for each in foes if each.at and each.on_map == mover.on_map), None)
    if not (mover.square and foe and foe.square):
        return
    battle_map = map_of(game, mover)
    for ground in (open_ground(game, battle_map, mover.span), through_doors(game, battle_map, mover.span)):
        away = (ground if ground.holds(foe.square) else ground._replace(side=1)).routes(foe.square, ANY_DISTANCE)
        if mover.square in away:
            break
    else:
        return
    if to := _nearer(game, mover, away):
        yield Move(actor=mover.id, to=to)
    for door in doors_in_reach(game, mover):
        if door.shut:
            yield (ForceDoor if is_barred(game, mover, door) else OpenDoor)(actor=mover.id, door=door.id)


def _nearer(game: Game, mover: Creature, away: Mapping[Square, Route]) -> str:
    """The free square within one move from which the way to the foe is shortest."""
    assert mover.square
    taken = squares_of(() if mover.shares_its_square else others_around(game, mover))
    routes = ground_for(game, mover).routes(mover.square, stride(game, mover))
    free = [each for each in routes if each in away and taken.isdisjoint(Space(each, mover.span).squares())]
    best = min(free, key=lambda square: (away[square].cost, routes[square].cost, square), default=mover.square)
    return best.name if away[best].cost < away[mover.square].cost else ""
