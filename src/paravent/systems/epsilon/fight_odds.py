"""An Epsilon fight played to its end: by the real actions, and as a sketch."""

from collections.abc import Iterator
from dataclasses import dataclass

from paravent.dice.chance import Dice, chance, unread
from paravent.engine.forecast.forecasters import FightForecaster
from paravent.engine.forecast.sketches import Attrition, Sketch, State, replaced
from paravent.engine.forecast.turns import FightSketch, Now
from paravent.engine.play.actions import Action
from paravent.engine.play.timers import Timer
from paravent.systems.epsilon.attack import Attack
from paravent.systems.epsilon.damage import Harm, hit_damage
from paravent.systems.epsilon.exchange import edge, exchange_dice, hits
from paravent.systems.epsilon.fight import Fight
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.lineup import EndTurn, StartFight
from paravent.systems.epsilon.sheet import Character, condition_at
from paravent.systems.epsilon.weapons_and_dual_wield import Loadout, aim, at_hand
from paravent.systems.epsilon.wounds import LoseBlood, Recover, toll


def first_weapon(game: Game, fighter: Character) -> str:
    return next(iter(at_hand(game, fighter)), "")


class EpsilonForecaster(FightForecaster):
    start = StartFight
    switches = ("whole_strength",)

    def moves(self, game: Game) -> Iterator[Action]:
        actor = game.get(Character, game.get(Fight, self.id).turn)
        if weapon := first_weapon(game, actor):
            yield Attack(actor=actor.id, target=self.foes(game, actor)[0].id, weapon=weapon, zone=())
        yield EndTurn(actor=actor.id)

    def sketch(self, game: Game) -> tuple[Sketch, State] | None:
        fight, house, cast = game.get(Fight, self.id), game.house, self.fighters(game)
        timers = game.find(Timer, f"clock:{fight.id}")
        # A dodge lasts a turn or two, which the real rules can play.
        if any(each.dodge or not first_weapon(game, each) for each in cast):
            return None
        if not all(isinstance(timer.action, Recover | LoseBlood) for timer in timers):
            return None
        blows = [aim(game, each, Loadout((first_weapon(game, each),)))[0] for each in cast]
        now = _Now(*self.turns(game), hp=tuple(each.hp for each in cast), stunned=(0,) * len(cast))
        for timer in timers:
            place, size = self.places([timer.subject])[0], len(cast)
            turns = (timer.due - fight.round) * size + max(fight.place(timer.turn), 0) - now.turn
            if isinstance(timer.action, LoseBlood):
                now.bleeding += ((turns, place),)
            elif now.standing[place]:
                their_next = (fight.place(timer.subject) - now.turn) % size
                now.stunned = replaced(now.stunned, place, len(range(their_next, turns, size)))
        sketch = _Sketch(
            self.lineup(game),
            now.order,
            tuple(tuple(edge(blow, target) for target in cast) for blow in blows),
            tuple(blow.harm for blow in blows),
            tuple(house.rounds_in(house.stun_seconds) if blow.harm.stuns else 0 for blow in blows),
            house.dead_at,
            house.bleeding_loss,
        )
        return sketch, now


@chance
def _attack(dice: Dice, edge: int, harm: Harm) -> int | None:
    """The damage, or None for a miss."""
    rolled = exchange_dice(dice, unread(), ((edge, unread()),))
    return hit_damage(dice, harm, rolled.precise, unread(), unread()) if hits(rolled.loose, *rolled.defences) else None


@dataclass(slots=True, unsafe_hash=True)
class _Now(Now):
    stunned: tuple[int, ...]  # the turns that each must still let pass
    bleeding: tuple[tuple[int, int], ...] = ()  # in how many turns, and who


@dataclass(frozen=True)
class _Sketch(FightSketch[_Now]):
    exact_paths = 500_000

    order: tuple[int, ...]
    edges: tuple[tuple[int, ...], ...]  # of each over each
    harms: tuple[Harm, ...]
    stuns: tuple[int, ...]  # the turns that a hit by each costs its target
    dead_at: int
    bleeding_loss: int

    def play(self, dice: Dice, now: _Now, place: int) -> None:
        if now.stunned[place]:
            now.stunned = replaced(now.stunned, place, now.stunned[place] - 1)
            return
        if not now.standing[place]:
            return
        target = self.lineup.target(place, now.standing)
        if (damage := self._damage(dice, place, target)) is not None:
            self._wound(now, target, damage, self.stuns[place])

    def between_turns(self, now: _Now) -> None:
        if not now.bleeding:
            return
        for turns, place in now.bleeding:
            if turns <= 1:
                self._wound(now, place, self.bleeding_loss)
        alive = ((turns, place) for turns, place in now.bleeding if condition_at(now.hp[place], self.dead_at) != "dead")
        now.bleeding = tuple((turns - 1 if turns > 1 else len(now.order), place) for turns, place in alive)
        if now.winner:  # the last two may have bled out together
            now.winner = self.lineup.winner(now.standing)

    def _damage(self, dice: Dice, attacker: int, target: int) -> int | None:
        return _attack(dice, self.edges[attacker][target], self.harms[attacker])

    def _wound(self, now: _Now, victim: int, damage: int, stun: int = 0) -> None:
        left = now.hp[victim] - damage
        falls, dies, stunned = toll(now.hp[victim], left, self.dead_at, stuns=stun > 0)
        if stunned:
            now.stunned = replaced(now.stunned, victim, stun)
        if falls or not now.standing[victim]:
            self.fell(now, victim, dies=dies)
            now.stunned = replaced(now.stunned, victim, 0)
            # How far below zero matters only to someone who bleeds.
            left = max(left, self.dead_at) if any(place == victim for _, place in now.bleeding) else 0
        now.hp = replaced(now.hp, victim, left)

    def attrition(self, state: _Now) -> Attrition | None:
        if len(set(self.lineup.sides)) != 2 or state.bleeding:
            return None
        return Attrition(self.lineup, self.order, self._damage, self.stuns, self.dead_at)
