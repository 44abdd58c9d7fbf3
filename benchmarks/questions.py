"""One timed answer to one question. Run as a script, so that every cache starts cold: `questions.py NAME`."""

import gc
import json
import resource
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

import icepool  # type: ignore[import-untyped]
from icepool import Die, d

import paravent.odds.fights.attrition_solver  # noqa: F401 (NumPy is loaded outside the timing)
from paravent.dice.counting import distribution
from paravent.dice.distribution import Distribution
from paravent.dice.notation import parse
from paravent.engine.forecast.forecasters import Tactics
from paravent.engine.model.base import Model
from paravent.odds.counting.branching import clear_caches
from paravent.odds.counting.outcomes import Odds
from paravent.odds.fights.endings import outlooks
from paravent.scenario.endings import question_of
from paravent.scenario.forecast import odds_of_field
from paravent.scenario.reading import Scenario, read_file
from paravent.text.catalogue import is_worded

# Like the imports, this is outside the timing. It loads the game and the grammar of dice notation.
BURST = read_file(Path(__file__).with_name("epsilon-burst.toml"))
FIGHTS = {file.stem: read_file(file) for file in Path(__file__).with_name("fights").glob("*.toml")}

HP, ATTACK, DEFENCE, SCOPE = 80, 3, 3, 1  # that file's sheets, with their modifiers added up
DEPTH = 15  # explosions: as with ours, less than 1e-12 is left


def burst_by_rule() -> Any:
    """The rule as a function of the dice, which is how icepool takes a game's rules."""

    def skill(first: int, second: int) -> Any:
        if first == second == 6:
            return d(6).explode(depth=DEPTH).map(lambda baraka: (12 + baraka, True))
        return first + second, first == second

    def verdict(attack: tuple[int, bool], defence: int) -> str:
        total, double = attack
        if total == 2 or (defence != 2 and total + ATTACK <= defence + DEFENCE):
            return "miss"
        return "precise" if double else "hit"

    roll = icepool.map(skill, d(6), d(6))
    damage = d(6) @ (d(6) + 2) + SCOPE
    verdicts = icepool.map(verdict, roll, roll.marginals[0], star=False)
    return HP - verdicts.map({"miss": 0, "hit": damage, "precise": damage + d(6)})


def burst_by_algebra() -> Any:
    """The fastest that we found: doubles are split off beforehand, so that only whole dice are compared.

    Neither loose needs a case, since with equal modifiers a 2 beats nothing and loses to all else.
    """
    baraka = 12 + d(6).explode(depth=DEPTH)
    defence = (2 @ d(6)).map({12: baraka})
    doubles = (2 * d(6)).map({12: baraka})
    others = Die([first + second for first in range(1, 7) for second in range(1, first)])
    damage = d(6) @ (d(6) + 2) + SCOPE
    cases = [(others > defence).if_else(damage, 0), (doubles > defence).if_else(damage + d(6), 0)]
    return HP - Die(cases, times=[5, 1])


def duel_by_time_to_sum(hp: int, most_rounds: int) -> Any:
    """Each side's rounds to fell the other are independent, and Ada wins a tie.

    `most_rounds` is enough for the answer to agree with ours.
    """
    baraka = 12 + d(6).explode(depth=DEPTH)
    defence = (2 @ d(6)).map({2: -99, 12: baraka})
    doubles = (2 * d(6)).map({2: -999, 12: baraka})
    others = Die([first + second for first in range(1, 7) for second in range(1, first)])

    def rounds(edge: int, damage: Any) -> Any:
        cases = [(others + edge > defence).if_else(damage, 0), (doubles + edge > defence).if_else(damage + d(6), 0)]
        return Die(cases, times=[5, 1]).simplify().time_to_sum(hp, most_rounds)

    return (rounds(0, d(6) + 1) <= rounds(-1, d(6) + 2)).map({True: "red", False: "blue"})


def ending(scenario: Scenario) -> Odds:
    *_, outlook = outlooks(question_of(scenario, Tactics()))
    return outlook.winners


QUESTIONS: dict[str, Callable[[], Any]] = {
    "sum": lambda: distribution(parse("200d6")),
    "sum-icepool": lambda: 2 @ (2 @ (2 @ (5 @ (5 @ d(6))))),  # three times as fast as 200 @ d(6)
    "keep": lambda: distribution(parse("20d10kh5")),
    "keep-icepool": lambda: d(10).highest(20, 5),
    "burst": lambda: odds_of_field(BURST, "Golem.hp"),
    "burst-icepool-rule": burst_by_rule,
    "burst-icepool-algebra": burst_by_algebra,
    "duel-icepool": partial(duel_by_time_to_sum, 20, 50),
    "long-duel-icepool": partial(duel_by_time_to_sum, 200, 160),
    **{name: partial(ending, scenario) for name, scenario in FIGHTS.items()},
}


def chances(answer: Any) -> dict[Any, float]:
    if isinstance(answer, Distribution):
        return {int(value): weight / answer.denominator for value, weight in answer.weights.items()}
    if isinstance(answer, Die):
        return {value: weight / answer.denominator() for value, weight in answer.items()}
    return dict(answer.outcomes)


def finish_importing(model: type[Model]) -> None:
    """Pydantic puts off building each class until its first use."""
    model.model_rebuild()
    for subclass in model.__subclasses__():
        finish_importing(subclass)


if __name__ == "__main__":
    finish_importing(Model)
    is_worded("epsilon")  # loads the catalogues
    clear_caches()
    parse.cache_clear()
    gc.collect()
    start, cpu = perf_counter(), process_time()
    answer = QUESTIONS[sys.argv[1]]()
    seconds, cpu = perf_counter() - start, process_time() - cpu
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    figures = {"seconds": seconds, "cpu": cpu, "megabytes": megabytes, "margin": getattr(answer, "margin", 0)}
    print(json.dumps(figures | {"chances": chances(answer)}))
