"""Solves a duel exactly, however long: neither one's wounds change the other's blows, so each is followed alone."""

from collections.abc import Sequence
from functools import partial
from itertools import count

import numpy as np

from paravent.dice.distribution import Budget
from paravent.engine.forecast.sketches import Duel, death, fall
from paravent.odds.counting.branching import paths
from paravent.odds.fights.outlook import SETTLED, Opening, Tally

_NEGLIGIBLE = 1e-20
_PRODUCTS_PER_PATH = 20_000


class _Victim:
    def __init__(self, points: int, damages: Sequence[tuple[int, float]]) -> None:
        self.points = points  # after the least damage that is still likely
        self.blow = np.bincount([damage for damage, _ in damages], [chance for _, chance in damages])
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


def solve_duel(duel: Duel, opening: Opening, tally: Tally, budget: Budget) -> None:
    victims = [
        _Victim(points, list(paths(partial(duel.damage, turn=turn), budget))) for turn, points in enumerate(duel.points)
    ]
    for elapsed in count(duel.turn):
        rounds, turn = divmod(elapsed, 2)
        victim, chance = victims[turn], opening.chance * victims[1 - turn].stands
        if chance * victim.stands <= SETTLED:
            return
        budget.spend(2 + victim.wounds.size * victim.blow.size // _PRODUCTS_PER_PATH)
        falls, dies = victim.struck(duel.dead_at)
        tally.end(duel.names[turn], opening.round + rounds, chance * falls)
        tally.lose((fall(duel.victims[turn]),), chance * falls)
        tally.lose((death(duel.victims[turn]),), chance * dies)
