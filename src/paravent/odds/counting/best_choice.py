"""What each choice is worth now, to someone who will always choose best afterwards."""

from collections.abc import Iterator, Sequence

from paravent.dice.distribution import Budget, OverBudget
from paravent.engine.forecast.sketches import Dilemma, State
from paravent.odds.counting.branching import Choices, paths, summed
from paravent.text.message import Refusal

_PATHS = 400_000
_CLOSE_ENOUGH = 1e-9


def worth_of_choices(dilemma: Dilemma) -> dict[int, float]:
    """The chance of reaching the goal after each."""
    budget = Budget(_PATHS)

    def forks(state: State, *, first: bool) -> dict[int, Choices]:
        return {each: summed(paths(dilemma.step, budget, (state, each, first))) for each in dilemma.options(state)}

    def worth(fork: Choices) -> float:
        return sum(values[after] * chance for after, chance in fork)

    opening = forks(dilemma.state, first=True)
    values: dict[State, float] = {}
    graph: dict[State, dict[int, Choices]] = {}
    met = [after for fork in opening.values() for after, _ in fork]
    for state in met:
        if state not in values:
            values[state] = float(state == dilemma.goal)
            if not isinstance(state, str):
                graph[state] = forks(state, first=False)
                met += [after for fork in graph[state].values() for after, _ in fork if after not in values]
    change = 1.0
    while change > _CLOSE_ENOUGH:
        budget.spend(len(graph) // 10)
        change = 0
        for state, options in reversed(graph.items()):  # the latest met are the nearest to an end
            best = max(map(worth, options.values()))
            change, values[state] = max(change, best - values[state]), best
    return {option: worth(fork) for option, fork in opening.items()}


def advice(dilemmas: Sequence[Dilemma]) -> Iterator[list[dict[int, float]]]:
    try:
        yield [worth_of_choices(dilemma) for dilemma in dilemmas]
    except OverBudget:
        raise Refusal("odds.too-heavy") from None
