"""An Epsilon fight played to its end: by the real actions, and as a sketch."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paravent.dice.chance import Dice, chance, unread
from paravent.engine.forecast.forecasters import FightForecaster
from paravent.engine.forecast.sketches import (
    Attrition,
    Duel,
    Lineup,
    Losses,
    Sketch,
    State,
    Step,
    death,
    fall,
    replaced,
)
from paravent.engine.play.actions import Action
from paravent.engine.play.timers import Timer
from paravent.systems.epsilon.attack import Attack
from paravent.systems.epsilon.damage import Harm, hit_damage
from paravent.systems.epsilon.exchange import edge, exchange_dice, hits
from paravent.systems.epsilon.fight import Fight
from paravent.systems.epsilon.gear import Loadout, aim, at_hand
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.lineup import EndTurn, StartFight
from paravent.systems.epsilon.sheet import Character, toll
from paravent.systems.epsilon.wounds import LoseBlood, Recover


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
        fight, house = game.get(Fight, self.id), game.house
        cast = [game.get(Character, each.id) for each in self.cast]
        timers = game.find(Timer, f"clock:{fight.id}")
        # A dodge lasts a turn or two, which the real rules can play.
        if any(each.dodge or not first_weapon(game, each) for each in cast):
            return None
        if not all(isinstance(timer.action, Recover | LoseBlood) for timer in timers):
            return None
        blows = [aim(game, each, Loadout((first_weapon(game, each),)))[0] for each in cast]
        sketch = _Sketch(
            self.lineup(game),
            self.places(fight.order),
            tuple(tuple(edge(blow, target) for target in cast) for blow in blows),
            tuple(blow.harm for blow in blows),
            house.dead_at,
            house.bleeding_loss,
            house.rounds_in(house.stun_seconds),
        )
        pending = (
            _Timer(
                t.due - fight.round, fight.place(t.turn), self.places([t.subject])[0], isinstance(t.action, LoseBlood)
            )
            for t in timers
        )
        return sketch, _Now(fight.place(fight.turn), tuple(each.hp for each in cast), tuple(sorted(pending)))


@chance
def _attack(dice: Dice, edge: int, harm: Harm) -> int | None:
    """The damage, or None for a miss."""
    rolled = exchange_dice(dice, unread(), ((edge, unread()),))
    return hit_damage(dice, harm, rolled.precise, unread(), unread()) if hits(rolled.loose, *rolled.defences) else None


class _Timer(NamedTuple):
    rounds: int  # from this one
    turn: int
    subject: int
    bleeds: bool  # or else a stun ends


class _Now(NamedTuple):
    turn: int
    hp: tuple[int, ...]
    timers: tuple[_Timer, ...]


@dataclass(frozen=True)
class _Sketch(Sketch):
    exact_paths = 500_000

    lineup: Lineup
    order: tuple[int, ...]
    edges: tuple[tuple[int, ...], ...]  # of each over each
    harms: tuple[Harm, ...]
    dead_at: int
    bleeding_loss: int
    stun_rounds: int

    def step(self, dice: Dice, state: _Now) -> Step:
        turn, hp, timers = state
        attacker = self.order[turn]
        losses: Losses = ()
        if hp[attacker] > 0 and not (timers and any(t.subject == attacker and not t.bleeds for t in timers)):
            target = self.lineup.target(attacker, [points > 0 for points in hp])
            if (damage := _attack(dice, self.edges[attacker][target], self.harms[attacker])) is not None:
                hp, losses = self._wound(hp, timers, target, damage)
                if self.harms[attacker].stuns:
                    others = (t for t in timers if t.bleeds or t.subject != target)
                    timers = tuple(sorted((*others, _Timer(self.stun_rounds, turn, target, bleeds=False))))
            if losses and (winner := self._winner(hp)):
                return winner, losses, False
        return self._next_turn(turn + 1, hp, timers, losses)

    def _winner(self, hp: tuple[int, ...]) -> str:
        return self.lineup.winner([points > 0 for points in hp])

    def _wound(
        self, hp: tuple[int, ...], timers: tuple[_Timer, ...], victim: int, damage: int
    ) -> tuple[tuple[int, ...], Losses]:
        left = hp[victim] - damage
        if left > 0:
            return replaced(hp, victim, left), ()
        falls, dies = toll(hp[victim], left, self.dead_at)
        losses: Losses = (fall(victim),) if falls else ()
        if dies:
            losses += (death(victim),)
        # How far below zero matters only to someone who bleeds.
        bleeds = timers and any(timer.bleeds and timer.subject == victim for timer in timers)
        return replaced(hp, victim, max(left, self.dead_at) if bleeds else 0), losses

    def _next_turn(self, turn: int, hp: tuple[int, ...], timers: tuple[_Timer, ...], losses: Losses) -> Step:
        begins = turn == len(self.order)
        if not timers:
            return _Now(0 if begins else turn, hp, ()), losses, begins
        if begins:
            turn, timers = 0, tuple(timer._replace(rounds=timer.rounds - 1) for timer in timers)
        due = [timer for timer in timers if timer[:2] <= (0, turn)]
        for timer in due:
            hp, lost = self._wound(hp, timers, timer.subject, self.bleeding_loss) if timer.bleeds else (hp, ())
            losses += lost
        if due and (winner := self._winner(hp)):
            return winner, losses, begins
        again = [timer._replace(rounds=1) for timer in due if timer.bleeds and hp[timer.subject] > self.dead_at]
        kept = (t for t in (*again, *timers) if t not in due and (t.bleeds or hp[t.subject] > 0))
        return _Now(turn, hp, tuple(sorted(kept))), losses, begins

    def stamina(self, state: _Now) -> int:
        return sum(state.hp)

    def duel(self, state: _Now) -> Duel | None:
        if len(self.order) != 2 or state.timers or any(harm.stuns for harm in self.harms):
            return None
        victims = self.order[::-1]

        def damage(dice: Dice, turn: int) -> int:
            attacker = self.order[turn]
            return _attack(dice, self.edges[attacker][victims[turn]], self.harms[attacker]) or 0

        names = tuple(self.lineup.sides[place] for place in self.order)
        return Duel(state.turn, names, victims, tuple(state.hp[place] for place in victims), self.dead_at, damage)

    def attrition(self, state: _Now) -> Attrition | None:
        """A camp is everybody's hit points, then the turns that a stun still costs each; zero for the other camp."""
        sides, names, size = self.lineup.sides, tuple(dict.fromkeys(self.lineup.sides)), len(self.order)
        if len(names) != 2 or any(timer.bleeds for timer in state.timers):
            return None
        stuns = bool(state.timers) or any(harm.stuns for harm in self.harms)

        def split(state: _Now) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
            figures = (*state.hp, *(self._turns_lost(state, place) for place in range(size)))
            sided = list(zip(figures, sides * 2, strict=True))
            one, other = (tuple(max(figure, 0) if side == name else 0 for figure, side in sided) for name in names)
            return state.turn, one, other

        def stands(turn: int, camp: tuple[int, ...]) -> bool:
            return camp[self.order[turn]] > 0 and not camp[size + self.order[turn]]

        def strike(dice: Dice, turn: int, camp: tuple[int, ...]) -> tuple[tuple[int, ...] | None, Losses]:
            attacker = self.order[turn]
            target, harm = self.lineup.target(attacker, camp), self.harms[attacker]
            if (damage := _attack(dice, self.edges[attacker][target], harm)) is None:
                return camp, ()
            camp, losses = self._wound(camp, (), target, damage)
            if harm.stuns or (losses and camp[size + target]):
                camp = replaced(camp, size + target, 0 if losses else self.stun_rounds)
            return camp if any(camp) else None, losses

        def rest(turn: int, camp: tuple[int, ...]) -> tuple[int, ...]:
            lost = camp[size + self.order[turn]]
            return replaced(camp, size + self.order[turn], lost - 1) if lost else camp

        camp_of = tuple(names.index(sides[place]) for place in self.order)
        return Attrition((names[0], names[1]), camp_of, split, stands, strike, rest if stuns else None)

    def _turns_lost(self, state: _Now, place: int) -> int:
        own, size = self.order.index(place), len(self.order)
        stuns = (timer for timer in state.timers if timer.subject == place and state.hp[place] > 0)
        # Counted in turns from the start of this round, theirs come at `own`, then every `size`.
        first = own if own >= state.turn else own + size
        return max((len(range(first, timer.rounds * size + max(timer.turn, 0), size)) for timer in stuns), default=0)
