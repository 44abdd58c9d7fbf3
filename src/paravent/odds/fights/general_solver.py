"""Solves a sketch exactly: every state is opened once, then the chances flow through them round by round."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from paravent.dice.distribution import Budget
from paravent.engine.forecast.sketches import ENDLESS, Losses, Sketch, State
from paravent.odds.counting.branching import paths
from paravent.odds.fights.outlook import SETTLED, Opening, Tally

_FLOWS_PER_PATH = 20  # following a known step costs that much less than finding it
_NEGLIGIBLE = 1e-18

Edge = tuple[int, float, Losses, bool]


class _Graph:
    """States are numbered in the order in which they are met."""

    def __init__(self, sketch: Sketch, starts: Sequence[State], budget: Budget) -> None:
        self.states = list(dict.fromkeys(starts))
        self.numbers = {state: number for number, state in enumerate(self.states)}
        self.edges: list[list[Edge]] = []
        for state in self.states:
            steps: dict[tuple[State, Losses, bool], float] = defaultdict(float)
            for step, chance in () if isinstance(state, str) else paths(partial(sketch.step, state=state), budget):
                steps[step] += chance
            self.edges.append([(self._number(to), p, losses, begins) for (to, losses, begins), p in steps.items()])

    def _number(self, state: State) -> int:
        if state not in self.numbers:
            self.numbers[state] = len(self.states)
            self.states.append(state)
        return self.numbers[state]

    def endings(self) -> list[str]:
        """For each state: its winner, ENDLESS if no winner can ever come of it, or nothing."""
        sources: list[list[int]] = [[] for _ in self.states]
        for source, edges in enumerate(self.edges):
            for edge in edges:
                sources[edge[0]].append(source)
        endings = [state if isinstance(state, str) else ENDLESS for state in self.states]
        reached = [number for number, state in enumerate(self.states) if isinstance(state, str)]
        for number in reached:
            for source in sources[number]:
                if endings[source]:
                    endings[source] = ""
                    reached.append(source)
        return endings


def solve(sketch: Sketch, openings: Sequence[Opening], tally: Tally, budget: Budget) -> None:
    graph = _Graph(sketch, [opening.state for opening in openings], budget)
    endings = graph.endings()
    waiting: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))  # by round, then by state
    for opening in openings:
        waiting[opening.round][graph.numbers[opening.state]] += opening.chance
    while sum(sum(chances.values()) for chances in waiting.values()) > SETTLED:
        round = min(waiting)
        chances, later = waiting.pop(round), waiting[round + 1]
        while chances:
            flowing, chances = chances, defaultdict(float)
            for number, chance in flowing.items():
                if endings[number]:
                    tally.end(endings[number], round, chance)
                elif chance > _NEGLIGIBLE:
                    for to, p, losses, begins in graph.edges[number]:
                        (later if begins else chances)[to] += chance * p
                        if losses:
                            tally.lose(losses, chance * p)
            budget.spend(1 + sum(len(graph.edges[number]) for number in flowing) // _FLOWS_PER_PATH)
