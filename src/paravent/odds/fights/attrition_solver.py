"""Solves a fight of two camps exactly, with one matrix that holds the chance of each pair of their states."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from paravent.dice.distribution import Budget, OverBudget
from paravent.engine.forecast.sketches import ENDLESS, Attrition, State, death, fall, replaced
from paravent.odds.counting.branching import Numbering, paths
from paravent.odds.fights.outlook import SETTLED, Opening, Tally

Matrix = NDArray[np.float64]
Camp = tuple[tuple[int, ...], tuple[int, ...]]  # the `hp` and the `stunned` of a state, with zeros for the other camp

_MOST_CELLS = 12_000_000  # in all the matrices of the blows at one camp, which keeps them under 100 MB
_WIDE = 200  # states, from which it pays to leave out those that cannot be
_CELLS_PER_PATH = 1_500
_PRODUCTS_PER_PATH = 100_000
_NEGLIGIBLE = 1e-20


class _Blows:
    """What one turn does to the other camp, from each of its states."""

    def __init__(self) -> None:
        self.moves: dict[tuple[int, int], float] = defaultdict(float)
        self.wins: dict[int, float] = defaultdict(float)
        self.losses: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))

    def add(self, fight: Attrition, attacker: int, camp: Camp, numbers: Numbering, budget: Budget) -> None:
        (hp, stunned), number = camp, numbers[camp]
        target = fight.lineup.target(attacker, tuple(map(bool, hp)))
        after_hit = replaced(stunned, target, fight.stuns[attacker] or stunned[target])
        after_fall = replaced(hp, target, 0), replaced(stunned, target, 0)
        for damage, chance in paths(fight.damage, budget, (attacker, target)):
            if damage is None:
                self.moves[number, number] += chance
            elif (left := hp[target] - damage) > 0:
                self.moves[number, numbers[replaced(hp, target, left), after_hit]] += chance
            else:
                self.losses[fall(target)][number] += chance
                if left <= fight.dead_at:
                    self.losses[death(target)][number] += chance
                if any(after_fall[0]):
                    self.moves[number, numbers[after_fall]] += chance
                else:
                    self.wins[number] += chance

    def matrices(self, size: int) -> tuple[Matrix, Matrix, list[int]]:
        """The moves; then, column by column, the chance to win and that of each loss listed."""
        moves, results = np.zeros((size, size)), np.zeros((size, 1 + len(self.losses)))
        if self.moves:
            moves[tuple(zip(*self.moves, strict=True))] = list(self.moves.values())
        for column, chances in enumerate((self.wins, *self.losses.values())):
            results[list(chances), column] = list(chances.values())
        return moves, results, list(self.losses)


def _camp(fight: Attrition, side: str, state: State) -> Camp:
    sides = fight.lineup.sides

    def own(figures: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(max(figure, 0) if each == side else 0 for figure, each in zip(figures, sides, strict=True))

    return own(state.hp), own(state.stunned)


def _explore(
    fight: Attrition, side: str, openings: Sequence[Opening], budget: Budget
) -> tuple[Numbering, dict[int, _Blows], dict[int, dict[int, int]]]:
    """The states that this camp may come to, the blows of each enemy, and what a turn let pass changes for its own."""
    numbers = Numbering(_camp(fight, side, opening.state) for opening in openings)
    blows = {place: _Blows() for place in fight.order if fight.lineup.sides[place] != side}
    rests: dict[int, dict[int, int]] = defaultdict(dict)
    for number, (hp, stunned) in enumerate(numbers.met):
        if len(numbers) ** 2 * len(blows) > _MOST_CELLS:
            raise OverBudget
        for place in (place for place in fight.order if stunned[place]):
            rests[place][number] = numbers[hp, replaced(stunned, place, stunned[place] - 1)]
        for attacker, blow in blows.items():
            blow.add(fight, attacker, (hp, stunned), numbers, budget)
    return numbers, blows, rests


def _after_blows(striking: Matrix, totals: Matrix, moves: Matrix, budget: Budget) -> Matrix:
    if len(moves) <= _WIDE:
        budget.spend(10 + len(striking) * moves.size // _PRODUCTS_PER_PATH)
        return striking @ moves
    likely = np.flatnonzero(totals > _NEGLIGIBLE)
    moves, after = moves[likely], np.zeros(striking.shape)
    reached = np.flatnonzero(moves.any(axis=0))
    budget.spend(10 + moves.size // _CELLS_PER_PATH + len(striking) * len(likely) * len(reached) // _PRODUCTS_PER_PATH)
    after[:, reached] = striking[:, likely] @ moves[:, reached]
    return after


# On matrices this small, threads only wait for each other: twenty times slower on a busy machine.
@threadpool_limits.wrap(limits=1)  # type: ignore[untyped-decorator]
def solve_attrition(fight: Attrition, openings: Sequence[Opening], tally: Tally, budget: Budget) -> None:
    sides = tuple(dict.fromkeys(fight.lineup.sides))
    (rows, on_rows, row_rests), (columns, on_columns, column_rests) = (
        _explore(fight, side, openings, budget) for side in sides
    )
    states, blows = (rows.met, columns.met), on_rows | on_columns
    rests = {place: (list(each), list(each.values())) for place, each in (row_rests | column_rests).items()}
    turns = []
    for place in fight.order:
        camp = sides.index(fight.lineup.sides[place])
        able = np.flatnonzero([hp[place] and not stunned[place] for hp, stunned in states[camp]])
        turns.append((place, camp, able, *blows[place].matrices(len(states[1 - camp]))))
    chances, last_entry = np.zeros((len(rows), len(columns))), max(opening.round for opening in openings)
    for round in count(1):
        before = chances.copy()
        for turn, (place, camp, able, moves, results, losses) in enumerate(turns):
            for state, chance, first_round in openings:
                if (first_round, state.turn) == (round, turn):
                    chances[rows[_camp(fight, sides[0], state)], columns[_camp(fight, sides[1], state)]] += chance
            own_first = chances.T if camp else chances
            # Only a band of the matrix is alive at any time.
            alive = able[own_first.sum(axis=1)[able] > _NEGLIGIBLE]
            striking = own_first[alive]
            totals = striking.sum(axis=0)
            won, *lost = (totals @ results).tolist()
            own_first[alive] = _after_blows(striking, totals, moves, budget)
            if place in rests:
                resting, rested = rests[place]
                moved, own_first[resting] = own_first[resting], 0
                own_first[rested] += moved
            budget.spend(chances.size * (4 if place in rests else 1) // _CELLS_PER_PATH)
            tally.end(sides[camp], round, won)
            for loss, chance in zip(losses, lost, strict=True):
                tally.lose((loss,), chance)
        if round >= last_entry and (left := float(chances.sum())) <= SETTLED:
            return
        # All that still moves is what exploding dice lose past their cut.
        if round > last_entry and np.abs(chances - before).sum() < 1e-10 * left:
            tally.end(ENDLESS, round, left)
            return
