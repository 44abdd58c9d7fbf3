"""The fight or the chase that a scenario leaves, as a question for the odds engine."""

from dataclasses import replace
from functools import partial

from paravent.dice.distribution import OverBudget
from paravent.dice.faces import RandomFaces
from paravent.engine.forecast.forecasters import Forecaster, Tactics
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action
from paravent.engine.play.journal import Record
from paravent.engine.play.ledger import MemoryLedger
from paravent.odds.counting.sampling import Drawing
from paravent.odds.counting.worlds import Changes
from paravent.odds.fights.questions import Question
from paravent.scenario.forecast import worlds_after
from paravent.scenario.naming import action_of
from paravent.scenario.playing import reader, rehearsed_work, set_up, unchecked_play
from paravent.scenario.reading import Scenario, located
from paravent.scenario.sampling import require_room_for_samples
from paravent.text.message import Refusal


def question_of(scenario: Scenario, tactics: Tactics) -> Question:
    """Of several, it is the latest under way. With none, everybody fights."""
    system, ledger = scenario.system, MemoryLedger()
    if not system.forecasters:
        raise Refusal("odds.no-encounter")
    set_up(scenario, ledger)
    last = scenario.steps[-1] if scenario.steps else None
    # A last step that only starts it is left to the odds engine, which has quicker ways to roll initiative.
    starting = next((kind for kind in system.forecasters if last and last.do == kind.start.do), None)
    if last and starting and last.directions.dice is None and not (last.directions.refused or last.directions.spends):
        scenario = replace(scenario, steps=scenario.steps[:-1])
    else:
        starting = None
    work = rehearsed_work(scenario, ledger)
    ask = partial(Question, system, ledger, tactics=tactics)
    try:
        worlds = [(world.changes, chance) for world, chance in worlds_after(scenario, ledger)]
        asked = ask(system.forecasters[0], "", worlds=worlds)
    except OverBudget:
        require_room_for_samples(work)
        asked = ask(system.forecasters[0], "", worlds=partial(_played, scenario, ledger))
    one = MemoryLedger(ledger.entities.values())
    one.apply(asked.draw(Drawing()))
    if last and starting:
        with located(last.place):
            asked = replace(asked, kind=starting, subject=action_of(reader(system, one), last))
            asked.example()  # so that a refusal names its step
        return asked
    kind, subject = _latest(scenario, one)
    return replace(asked, kind=kind, subject=subject)


def _latest(scenario: Scenario, ledger: MemoryLedger) -> tuple[type[Forecaster], Id | Action]:
    game, kinds = reader(scenario.system, ledger), scenario.system.forecasters
    found = [(kind, each) for kind in kinds for each in game.find(kind.kind)]
    if not found:
        return kinds[0], kinds[0].start()
    kind, latest = max(found, key=lambda pair: ("running" in tuple(pair[1].keys()), pair[1].born))
    return kind, latest.id


def _played(scenario: Scenario, start: MemoryLedger, dice: Drawing) -> Changes:
    ledger = MemoryLedger(start.entities.values(), start.records)
    steps = unchecked_play(scenario, ledger, RandomFaces(dice.random))
    records = (each for _, outcome in steps if isinstance(outcome, Record) for each in outcome.with_sequels())
    return {change.entity.id: change.after for record in records for change in record.changes}
