"""Solves a duel exactly, however long: neither one's wounds change the other's blows, so each is followed alone."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from paravent.dice.distribution import Budget
from paravent.engine.forecast.sketches import Attrition, death, fall
from paravent.odds.counting.branching import paths
from paravent.odds.fights.outlook import SETTLED, Opening, Tally

_NEGLIGIBLE = 1e-20
_PRODUCTS_PER_PATH = 20_000


class _Victim:
    def __init__(self, points: int, damages: Sequence[tuple[int | None, float]]) -> None:
        self.points = points  # after the least damage that is still likely
        self.blow = np.bincount([damage or 0 for damage, _ in damages], [chance for _, chance in damages])
        self.wounds = np.ones(1)  # the chance of standing, with each amount of damage more
        self.stands = 1.0

    def struck(self, dead_at: int) -> tuple[float, float]:
        """The chance to fall to this blow, and to die of it."""
        wounds = np.convolve(self.wounds, self.blow)
        lost = float(wounds[self.points :].sum()), float(wounds[self.points - dead_at :].sum())
        first = int((wounds[: self.points] > _NEGLIGIBLE).argmax())
        last = len(wounds) - int((wounds[::-1] > _NEGLIGIBLE).argmax())
        self.wounds, self.points = wounds[first : min(last, self.points)], self.points - first
        self.stands = float(self.wounds.sum())
        return lost


def solve_duel(duel: Attrition, opening: Opening, tally: Tally, budget: Budget) -> None:
    blows = duel.order, duel.order[::-1]  # by turn: the attacker, then the target
    victims = [_Victim(opening.state.hp[pair[1]], list(paths(duel.damage, budget, pair))) for pair in blows]
    for elapsed in count(opening.state.turn):
        rounds, turn = divmod(elapsed, 2)
        victim, chance = victims[turn], opening.chance * victims[1 - turn].stands
        if chance * victim.stands <= SETTLED:
            return
        budget.spend(2 + victim.wounds.size * victim.blow.size // _PRODUCTS_PER_PATH)
        falls, dies = victim.struck(duel.dead_at)
        attacker, target = blows[turn]
        tally.end(duel.lineup.sides[attacker], opening.round + rounds, chance * falls)
        tally.lose((fall(target),), chance * falls)
        tally.lose((death(target),), chance * dies)
