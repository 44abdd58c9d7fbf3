"""A game master reads what cancelling a question does, before the tap and after it."""

import pytest

from paravent.engine.play.actions import Question
from paravent.engine.play.prompts import if_cancelled
from paravent.system import load_system, system_ids
from tests.web.people import Table


@pytest.mark.parametrize("system", system_ids())
def test_every_question_says_what_comes_of_cancelling_it(system):
    questions = [kind for kind in load_system(system).actions.values() if issubclass(kind, Question)]
    assert [kind.do for kind in questions if if_cancelled(kind).key == "prompt.comes-to-nothing"] == []


def test_the_outcome_is_told_beforehand_with_an_offer_to_answer_and_then_in_the_journal(db):
    table, outcome = Table("gumshoe"), "no Stability is lost"
    table.gm.act("shock", targets=[table.id("Léna")])
    page = table.gm.text()
    assert outcome in page
    assert "Answer for Léna (spending 0)" in page
    assert outcome not in table.player("Léna").text()
    table.gm.act("cancel_prompt", prompt=table.entities("prompt")[-1].id)
    assert outcome in table.player("Léna").text()


def test_cancelling_a_defence_says_that_it_cancels_the_attack(db):
    table, outcome = Table("epsilon"), "The attack is cancelled for this target"
    table.gm.act("end_fight")
    guard = table.sheet("Vigile")
    table.gm.act("attack", dice=[3, 4], actor=guard.id, target=table.id("Ada"), weapon=guard.gear[0])
    page = table.gm.text()
    assert outcome in page
    assert "Answer for Ada" in page
    defence = next(each for each in table.entities("prompt") if each.question.do == "defend")
    table.gm.act("cancel_prompt", prompt=defence.id)
    assert outcome in table.player("Ada").text("journal")
