"""The odds of a file, counted and sampled: both must read its steps in the same way."""

from functools import partial

import pytest

from paravent.engine.forecast.forecasters import Tactics
from paravent.odds.counting.sampling import Drawing
from paravent.scenario import sampling
from paravent.scenario.endings import question_of
from paravent.scenario.naming import state
from paravent.scenario.reading import read_text
from tests.scenario.files import CAST, DART, SWORD, cause, file, odds, refusal

HIT = f"{SWORD}, dice = [4, 5, 2, 3, 3]"
RIPOSTE = 'do = "attack", actor = "Bruno", target = "Ada", weapon = "bite", dice = [5, 6, 1, 2]'


@pytest.fixture(params=["counted", "sampled"])
def ask(request, monkeypatch):
    monkeypatch.setattr(sampling, "MAX_WORK", 3_000)
    return odds if request.param == "counted" else partial(odds, most_paths=0)


def test_dice_are_honoured_and_expectations_ignored(ask):
    assert ask(file(f"{HIT}, expect = {{ Bruno.hp = 99 }}"), "Bruno.hp").outcomes == {5: 1}


def test_a_step_is_skipped_in_the_branches_that_alone_refuse_it(ask):
    cast = CAST.replace("reaction = 1", "") + "hp = 1"
    answer = ask(file('do = "start_fight"', RIPOSTE, cast=cast), "Ada.hp")
    assert answer.outcomes == pytest.approx({9: 0.5, 10: 0.5}, abs=2 * answer.margin + 1e-9)


@pytest.mark.parametrize(
    ("step", "key"),
    [
        (SWORD.replace("sword", "knife"), "epsilon.refused.not-carried"),
        (SWORD.replace("Bruno", "Brunno") + ", refused = true", "input.unknown-near"),
        (f"{SWORD}, refused = true", "scenario.not-refused"),
        (f"{SWORD}, dice = [4]", "dice.too-few"),
        (f"{SWORD}, dice = [1, 2, 5, 6, 1]", "dice.too-many"),
    ],
)
def test_a_step_that_fails_in_every_branch_is_an_error(ask, step, key):
    assert cause(refusal(ask, file(DART, step), "Bruno.hp")) == key


def test_a_step_meant_to_be_refused_changes_nothing(ask):
    assert ask(file(SWORD.replace("sword", "knife") + ", refused = true"), "Bruno.hp").outcomes == {10: 1}


@pytest.mark.parametrize(
    ("path", "outcome"),
    [("fight.turn", "Ada"), ("fight.order", "Ada, Bruno"), ("fight.winners", ""), ("fight.over", False)],
)
def test_outcomes_are_names(ask, path, outcome):
    assert ask(file('do = "start_fight"'), path).outcomes == {outcome: 1}


@pytest.mark.parametrize(
    ("path", "key"),
    [
        ("Bruno", "scenario.not-a-path"),
        ("Brunno.hp", "input.unknown-near"),
        ("Bruno.hpp", "input.unknown-near"),
        ("Bruno.hp.x", "input.unknown"),
        ("Bruno.skills", "scenario.not-a-value"),
    ],
)
def test_a_bad_question(ask, path, key):
    assert cause(refusal(ask, file(DART), path)) == key


def test_a_sampled_answer_says_so_and_agrees_with_the_count(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_WORK", 10_000)
    counted, sampled = (odds(file(DART), "Bruno.hp", most_paths=paths) for paths in (10_000, 0))
    assert (counted.samples, counted.margin) == (0, 0)
    assert sampled.samples > 500
    assert sampled.outcomes == pytest.approx(counted.outcomes, abs=2 * sampled.margin)


def test_a_redo_of_given_dice_is_exact():
    answer = odds(file(HIT, 'do = "undo"', 'do = "redo"'), "Bruno.hp")
    assert (answer.outcomes, answer.samples) == ({5: 1}, 0)


def test_a_redo_of_open_dice_is_sampled(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_WORK", 10_000)
    answer = odds(file(DART, 'do = "undo"', 'do = "redo"'), "Bruno.hp")
    assert answer.outcomes == pytest.approx(odds(file(DART), "Bruno.hp").outcomes, abs=2 * answer.margin)


def test_a_fight_is_forecast_from_what_a_correction_of_open_dice_leaves():
    correction = 'do = "correct", target = "Bruno", sheet = { armour = 3 }'
    question = question_of(read_text(file(DART, correction)), Tactics())
    assert state(question.game(question.draw(Drawing())))["Bruno"]["armour"] == 3


def test_too_heavy_even_to_sample(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_WORK", 1_000)
    text = file('do = "wait", hours = 1', cast="[character.Ada]\nhp = 100\nbleeding = true")
    assert cause(refusal(odds, text, "Ada.hp", most_paths=0)) == "scenario.too-heavy"
