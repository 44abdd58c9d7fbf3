"""Solves a sketch exactly: every state is opened once, then the chances flow through them round by round."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy

from paravent.dice.distribution import Budget
from paravent.engine.forecast.sketches import ENDLESS, Losses, Sketch, State
from paravent.odds.counting.branching import Numbering, paths, summed
from paravent.odds.fights.outlook import SETTLED, Opening, Tally

_FLOWS_PER_PATH = 20  # following a known step costs that much less than finding it
_NEGLIGIBLE = 1e-18

Edges = tuple[tuple[tuple[int, Losses, bool], float], ...]  # from one state: each step, by number, and its chance


def _endings(states: list[State], graph: list[Edges]) -> list[str]:
    """For each state: its winner, ENDLESS if no winner can ever come of it, or nothing."""
    sources: list[list[int]] = [[] for _ in states]
    for source, edges in enumerate(graph):
        for (to, _, _), _ in edges:
            sources[to].append(source)
    endings = [state if isinstance(state, str) else ENDLESS for state in states]
    reached = [number for number, state in enumerate(states) if isinstance(state, str)]
    for number in reached:
        for source in sources[number]:
            if endings[source]:
                endings[source] = ""
                reached.append(source)
    return endings


def solve(sketch: Sketch, openings: Sequence[Opening], tally: Tally, budget: Budget) -> None:
    numbers = Numbering(opening.state for opening in openings)
    graph: list[Edges] = []
    for state in numbers.met:
        steps = () if isinstance(state, str) else paths(lambda dice, it: sketch.step(dice, copy(it)), budget, (state,))
        graph.append(summed(((numbers[to], losses, begins), p) for (to, losses, begins), p in steps))
    endings = _endings(numbers.met, graph)
    waiting: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))  # by round, then by state
    for opening in openings:
        waiting[opening.round][numbers[opening.state]] += opening.chance
    while sum(sum(chances.values()) for chances in waiting.values()) > SETTLED:
        round = min(waiting)
        chances, later = waiting.pop(round), waiting[round + 1]
        while chances:
            flowing, chances = chances, defaultdict(float)
            for number, chance in flowing.items():
                if endings[number]:
                    tally.end(endings[number], round, chance)
                elif chance > _NEGLIGIBLE:
                    for (to, losses, begins), p in graph[number]:
                        (later if begins else chances)[to] += chance * p
                        if losses:
                            tally.lose(losses, chance * p)
            budget.spend(1 + sum(len(graph[number]) for number in flowing) // _FLOWS_PER_PATH)
