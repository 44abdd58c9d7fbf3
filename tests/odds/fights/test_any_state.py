"""The question and its what-ifs, on the states that random games come to."""

from random import Random

import pytest

from paravent.engine.forecast.forecasters import Tactics
from paravent.engine.model.fields import describe
from paravent.engine.play.ledger import MemoryLedger
from paravent.odds.counting.sampling import Drawing
from paravent.odds.fights import endings, playouts, starts
from paravent.odds.fights.questions import Question
from paravent.odds.fights.what_if import WhatIf, varied
from paravent.text.message import Refusal
from tests.properties.declaration import declarations
from tests.properties.table import all_turns, reader

SHARE = 0.02  # of the states


def questions(declared, random):
    for ledger, turn in all_turns(declared):
        game = reader(declared.system, ledger)
        for kind in declared.system.forecasters:
            for each in game.find(kind.kind, "running"):
                if random.random() < SHARE and kind(game, each.id, Tactics()).cast:
                    world, tactics = MemoryLedger(kind.world(game)), Tactics(spend=1, rival_spend=2)
                    yield turn, Question(declared.system, world, kind, each.id, tactics, [({}, 1.0)])


def variants(question, random):
    game, forecaster = question.begin({}, Drawing())
    someone, changes = random.choice(forecaster.cast).id, [WhatIf()]
    changes += [WhatIf(more=each.id) for each in forecaster.doubled(game) if each.id == someone]
    changes += [WhatIf(flip=name) for name in forecaster.switches]
    if forecaster.cast_field:
        rows = game.house.rows(describe(type(forecaster.cast[0]))[forecaster.arms_field].target)
        changes += [WhatIf(less=someone), WhatIf(armed=someone, arm=random.choice(list(rows)))]
    return forecaster, changes


@pytest.fixture(autouse=True)
def _small_budgets(monkeypatch):
    for name, value in {"_REAL_MOVES": 10, "_SKETCH_STEPS": 100}.items():
        monkeypatch.setattr(endings, name, value)
    monkeypatch.setattr(starts, "_OPENING_PATHS", 5)
    monkeypatch.setattr(playouts, "MOST_ROUNDS", 5)
    monkeypatch.setattr(playouts, "_MOST_STEPS", 100)
    monkeypatch.setattr(endings, "_solve", lambda sketch, openings, tally, budget: budget.spend(10**9))


WITH_FIGHTS = [each for each in declarations() if each.system.forecasters and not each.story_with]


@pytest.mark.parametrize("declared", WITH_FIGHTS, ids=lambda declared: declared.id)
def test_every_running_fight_or_chase_has_an_answer(declared):
    random, asked = Random(0), 0
    for turn, question in questions(declared, random):
        forecaster, changes = variants(question, random)
        for change in changes:
            try:
                *_, outlook = endings.outlooks(varied(question, forecaster, change))
            except Refusal as refusal:
                if change.less and refusal.message.key == "gumshoe.refused.in-chase":
                    continue
                raise
            assert sum(outlook.winners.outcomes.values()) == pytest.approx(1), (turn, change)
            asked += 1
    assert asked > 20
