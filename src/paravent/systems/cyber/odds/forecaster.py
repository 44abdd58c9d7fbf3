"""A d20 fight played to its end by the real actions."""

from collections.abc import Iterator

from paravent.engine.forecast.forecasters import FightForecaster
from paravent.engine.forecast.sketches import Sketch, State
from paravent.engine.play.actions import Action
from paravent.systems.cyber.battle_map.terrain import tokens
from paravent.systems.cyber.combat.action_costs import actions_left, is_limited
from paravent.systems.cyber.combat.attack import Attack
from paravent.systems.cyber.combat.movement import ANY_DISTANCE, Move, ground_for, routes_of, stride
from paravent.systems.cyber.combat.weapon_handling import PickUp, Reload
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
        if not fight.budget.standard and actions_left(fight.budget, limited=is_limited(game, actor)) > 0:
            yield from self._deeds(game, actor)
        yield EndTurn(actor=actor.id)

    def _deeds(self, game: Game, actor: Creature) -> Iterator[Action]:
        weapon, foes = first_weapon(game, actor), self.foes(game, actor)
        if actor.lying:
            yield PickUp(actor=actor.id)
        if actor.loaded(game.house, weapon) == 0:
            yield Reload(actor=actor.id, weapon=weapon)
            return
        for foe in foes:
            for full in (True, False) if actor.attacks > 1 else (False,):
                yield Attack(actor=actor.id, target=foe.id, weapon=weapon, full=full)
        if to := _nearer(game, actor, foes[0]):
            yield Move(actor=actor.id, to=to)

    def sketch(self, game: Game) -> tuple[Sketch, State] | None:
        return sketch_of(game, self)


def _nearer(game: Game, mover: Creature, foe: Creature) -> str:
    """The free square within one move from which the way to the foe is shortest."""
    if not (mover.square and foe.square):
        return ""
    away = ground_for(game, mover)._replace(foes=frozenset()).routes(foe.square, ANY_DISTANCE)
    taken = {each.square for each in tokens(game) if each.id != mover.id}
    reached = [each for each in routes_of(game, mover, stride(game, mover)) if each in away and each not in taken]
    best = min(reached, key=lambda square: away[square].cost, default=mover.square)
    return "" if best == mover.square else best.name
