"""Solves a fight of two camps exactly, with one matrix that holds the chance of each pair of their states."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import partial
from itertools import count

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from paravent.dice.distribution import Budget, OverBudget
from paravent.engine.forecast.sketches import ENDLESS, Attrition
from paravent.odds.counting.branching import paths
from paravent.odds.fights.outlook import SETTLED, Opening, Tally

Matrix = NDArray[np.float64]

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

    def matrices(self, size: int) -> tuple[Matrix, Matrix, list[int]]:
        """The moves; then, column by column, the chance to win and that of each loss listed."""
        moves, results = np.zeros((size, size)), np.zeros((size, 1 + len(self.losses)))
        if self.moves:
            moves[tuple(zip(*self.moves, strict=True))] = list(self.moves.values())
        for column, chances in enumerate((self.wins, *self.losses.values())):
            results[list(chances), column] = list(chances.values())
        return moves, results, list(self.losses)


def _explore(
    fight: Attrition, camp: int, starts: Sequence[Hashable], budget: Budget
) -> tuple[list[Hashable], dict[int, _Blows], dict[int, dict[int, int]]]:
    """The states that this camp may come to, the blows of each turn that strikes it, and what its own rests change."""
    states = list(dict.fromkeys(starts))
    numbers = {state: number for number, state in enumerate(states)}
    blows = {turn: _Blows() for turn, striking in enumerate(fight.camp_of) if striking != camp}
    rests: dict[int, dict[int, int]] = {turn: {} for turn, own in enumerate(fight.camp_of) if own == camp}

    def met(state: Hashable) -> int:
        numbers[state] = len(states)
        states.append(state)
        return numbers[state]

    for number, state in enumerate(states):
        if len(states) ** 2 * len(blows) > _MOST_CELLS:
            raise OverBudget
        for turn, changes in rests.items():
            if fight.rest and (rested := fight.rest(turn, state)) != state:
                changes[number] = numbers[rested] if rested in numbers else met(rested)
        for turn, blow in blows.items():
            for (after, losses), chance in paths(partial(fight.strike, turn=turn, camp=state), budget):
                if after is None:
                    blow.wins[number] += chance
                else:
                    blow.moves[number, numbers[after] if after in numbers else met(after)] += chance
                for loss in losses:
                    blow.losses[loss][number] += chance
    return states, blows, rests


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
    starts = [fight.split(opening.state) for opening in openings]
    (rows, on_rows, row_rests), (columns, on_columns, column_rests) = (
        _explore(fight, camp, [start[1 + camp] for start in starts], budget) for camp in (0, 1)
    )
    states = rows, columns
    rests = {turn: (list(each), list(each.values())) for turn, each in (row_rests | column_rests).items() if each}
    turns = [
        (
            np.flatnonzero([fight.stands(turn, state) for state in states[camp]]),
            *(on_rows if camp else on_columns)[turn].matrices(len(states[1 - camp])),
        )
        for turn, camp in enumerate(fight.camp_of)
    ]
    chances, last_entry = np.zeros((len(rows), len(columns))), max(opening.round for opening in openings)
    for round in count(1):
        before = chances.copy()
        for turn, (camp, (able, moves, results, losses)) in enumerate(zip(fight.camp_of, turns, strict=True)):
            for opening, (first, row, column) in zip(openings, starts, strict=True):
                if (opening.round, first) == (round, turn):
                    chances[rows.index(row), columns.index(column)] += opening.chance
            own_first = chances.T if camp else chances
            # Only a band of the matrix is alive at any time.
            alive = able[own_first.sum(axis=1)[able] > _NEGLIGIBLE]
            striking = own_first[alive]
            totals = striking.sum(axis=0)
            won, *lost = (totals @ results).tolist()
            own_first[alive] = _after_blows(striking, totals, moves, budget)
            if turn in rests:
                resting, rested = rests[turn]
                moved, own_first[resting] = own_first[resting], 0
                own_first[rested] += moved
            budget.spend(chances.size * (4 if turn in rests else 1) // _CELLS_PER_PATH)
            tally.end(fight.names[camp], round, won)
            for loss, chance in zip(losses, lost, strict=True):
                tally.lose((loss,), chance)
        if round >= last_entry and (left := float(chances.sum())) <= SETTLED:
            return
        # All that still moves is what exploding dice lose past their cut.
        if round > last_entry and np.abs(chances - before).sum() < 1e-10 * left:
            tally.end(ENDLESS, round, left)
            return
