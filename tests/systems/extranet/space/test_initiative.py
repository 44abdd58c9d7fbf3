"""The initiative of a space fight: who is asked, what they may spend, and what is told."""

import pytest

from paravent.engine.play.prompts import Prompt
from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of, knock_out

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def test_computing_cannot_be_offered_without_the_skill_even_to_no_purpose(fight):
    fight.do("spend_items", actor="Ada", gear={"amphetamine": 1})
    assert key_of(fight, "reroll_initiative", computing=["Bao"]) == "skill"


def test_a_new_initiative_is_refused_before_the_shield_is_rolled_for(fight):
    fight.act("Ada", "fire", target="Cargo", dice=[2])
    fight.do("edit", target="Faucon", values={"shield": True, "shield_counter": 1})
    assert key_of(fight, "reroll_initiative", computing=["Bao"], dice=[]) == "skill"


def test_computing_is_kept_when_the_pilot_is_on_amphetamine(awaiting):
    awaiting.act("Ada", "declare", gear=["amphetamine"])
    awaiting.act("Nyx", "answer", spend_use=True, dice=[1, 9, 2])
    awaiting.do("reroll_initiative", computing=["Nyx"], dice=[1, 9, 2])
    assert awaiting["Nyx"]["used"] == {}


def test_computing_declared_before_the_initiative_is_spent_on_it(awaiting):
    awaiting.act("Nyx", "declare", skills=["computing"], dice=[1, 9, 8])  # the better of 1 and 9, against 8
    assert (awaiting["fight"]["turn"], awaiting["Nyx"]["used"]) == ("Faucon", {"computing": 1})


def test_computing_declared_in_a_turn_is_not_kept_for_the_next_initiative(fight):
    fight.act("Nyx", "declare", skills=["computing"])
    fight.do("reroll_initiative")
    fight.do("answer", actor="Nyx", dice=[3, 4])


def test_nobody_is_asked_for_the_initiative_of_a_fight_that_is_decided(awaiting):
    awaiting.do("leave_fight", ship="Cargo")
    assert awaiting.sees("Nyx", "prompt") == []


def test_a_cancelled_question_lets_the_initiative_roll(awaiting):
    awaiting.do("cancel_prompt", actor="Nyx", dice=[2, 9])
    assert awaiting["fight"]["turn"] == "Cargo"


def test_the_unconscious_spend_no_computing(fight):
    knock_out(fight, "Nyx")
    assert key_of(fight, "reroll_initiative", computing=["Nyx"]) == "disabled"
    fight.do("reroll_initiative", dice=[9, 2])


@pytest.mark.parametrize(
    ("do", "fields", "key"),
    [
        ("reroll_initiative", {}, "fight.waiting"),
        ("start_fight", {"ships": ["Milan"]}, "one-side"),
        ("start_fight", {"ships": ["Milan", "Cargo"]}, "already-fighting"),
        ("start_fight", {"computing": ["Nyx"]}, "not-in-fight"),
        ("leave_fight", {"ship": "Milan"}, "not-fighting"),
        ("end_turn", {"ship": "Milan"}, "not-fighting"),
        ("declare", {"actor": "Ada"}, "nothing-chosen"),
        ("declare", {"actor": "Dov", "skills": ["piloting"]}, "skill"),
    ],
)
def test_refused_before_the_initiative(awaiting, do, fields, key):
    assert key_of(awaiting, do, **fields) == key


@pytest.mark.parametrize(("spender", "cause"), [("Ada", "skill"), ("Nyx", "disabled")])
def test_computing_takes_the_skill_and_a_clear_head(table, spender, cause):
    flights.knock_out(table, "Nyx")
    assert key_of(table, "start_fight", ships=["Faucon", "Cargo"], computing=[spender]) == cause


def test_the_initiative_tells_each_roll_each_tie_and_the_order(table):
    table.do("start_fight", ships=["Cargo", "Milan"], dice=[4, 4, 2, 9])
    named = [
        [ship for ship in line.replace(",", " ").replace(".", " ").split() if ship in ("Cargo", "Milan")]
        for line in table.read("Dov")
    ]
    assert named[3] == ["Cargo", "Milan"]  # after the opening and two rolls
    assert named[-2:] == [["Milan", "Cargo"], ["Milan"]]


def test_a_dose_that_the_pilot_takes_meanwhile_leaves_the_question_open_and_saves_the_use(awaiting):
    awaiting.do("afflict", targets=["Ada"], conditions=["amphetamine"])
    (prompt,) = awaiting.game().find(Prompt)
    assert prompt.question.applies(awaiting.game())
    awaiting.do("answer", actor="Nyx", spend_use=True, dice=[9, 8, 2])
    assert "idle-skill" in awaiting.told("Nyx")
