"""How long a dodge lasts, and what it does to the odds."""

import pytest

from paravent.dice.faces import GivenFaces
from paravent.engine.play.game import Occasion
from paravent.engine.play.prompts import Answer, Prompt
from paravent.engine.play.runner import perform
from tests.systems.epsilon.table import Table, attack


def test_a_second_dodge_lasts_its_own_round():
    table = Table(Ada={})
    for _ in range(2):
        table.do("dodge", actor="Ada")
        table.do("wait", seconds=4)
    assert table["Ada"]["dodging"]


def test_a_dodge_ends_with_leaving_the_fight():
    table = Table(Ada={"reaction": 2}, Bruno={"reaction": 1}, Chloe={})
    table.do("start_fight")
    table.do("dodge", actor="Ada")
    table.do("leave_fight", actor="Ada")
    assert not table["Ada"]["dodging"]


@pytest.mark.parametrize("stunned", [False, True])
def test_a_players_odds_count_a_dodge_that_they_can_see(stunned):
    secret, known = (Table(Ada={}, Guard={"npc": True, "reaction": reaction}) for reaction in (7, 2))
    for table in (secret, known):
        table.do("dodge", actor="Guard")
        table.do("edit", target="Guard", values={"stunned": stunned, "notes": "On guard"})
    blow = attack("Ada", "Guard", "fists")
    assert secret.odds("Ada", **blow) == pytest.approx(known.odds("GM", **blow))


def dodgers():
    """In round 2, Bruno's turn: Ada has paid for her dodge, and the guard owes a turn for its own."""
    table = Table(Ada={"reaction": 3}, Bruno={"reaction": 2}, Guard={"npc": True, "reaction": 1})
    table.do("start_fight", name="Quai")
    for name in ("Ada", "Bruno", "Guard"):
        table.do("end_turn", actor=name)
    table.do("dodge", actor="Ada")
    table.do("dodge", actor="Guard")
    return table


@pytest.mark.parametrize(("rounds", "guard_dodges"), [(1, True), (2, False)])
def test_a_round_waited_out_pays_for_a_dodge_and_the_next_ends_it(rounds, guard_dodges):
    table = dodgers()
    table.do("wait", rounds=rounds, fight="Quai")
    assert (table["Ada"]["dodging"], table["Guard"]["dodging"]) == (False, guard_dodges)
    assert table.read()[-1] == "Bruno is up."
    table.do("end_turn", actor="Bruno")
    assert (table["Quai"]["turn"], table["Guard"]["dodging"]) == ("Guard", False)


def test_a_dodge_ends_before_the_blood_that_is_lost_in_the_rounds_waited_out():
    table = dodgers()
    table.do("bleed", target="Ada")
    table.do("wait", rounds=2, fight="Quai")
    about_ada = [line for line in table.read() if line.startswith("Ada")]
    assert ["dodg" in line for line in about_ada] == [True, False, False]


def test_two_weapons_both_meet_the_dodge_when_the_second_is_answered_first():
    ada = {"gear": ["knife", "taser"], "skills": {"melee": 2, "firearms": 2}}
    table = Table(Ada=ada, Bruno={"reaction": 2})
    table.do("dodge", actor="Bruno")
    table.do(**attack("Ada", "Bruno", "knife", second_weapon="taser"), dice=[3, 5, 5, 6])
    knife, taser = table.game().find(Prompt)
    for prompt, faces in ((taser, [1, 2]), (knife, [2, 3])):  # 11 against 7, then 8 against 9
        perform(
            table.system, table.ledger, Answer(prompt=prompt.id), GivenFaces.typed(faces), Occasion(table.seat("GM"))
        )
    assert (table["Bruno"]["hp"], table["Bruno"]["condition"]) == (8, "stunned")
