"""How long a dodge lasts, and what it does to the odds."""

import pytest

from paravent.dice.faces import GivenFaces
from paravent.engine.play.game import Occasion
from paravent.engine.play.prompts import Answer, CancelPrompt, Prompt
from paravent.engine.play.runner import perform
from paravent.odds.preview import preview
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


def dodging_two_weapons():
    """The taser's 9 and the knife's 8 both wait for Bruno, who defends at +4 with his dodge and +2 without."""
    ada = {"gear": ["taser", "knife"], "skills": {"melee": 2, "firearms": 2}}
    table = Table(Ada=ada, Bruno={"reaction": 2})
    table.do("dodge", actor="Bruno")
    table.do(**attack("Ada", "Bruno", "taser", second_weapon="knife"), dice=[4, 5, 3, 5])
    return table, *(prompt.id for prompt in table.game().find(Prompt))


def answer(table, prompt, faces):
    perform(table.system, table.ledger, Answer(prompt=prompt), GivenFaces.typed(faces), Occasion(table.seat("GM")))


def test_two_weapons_strike_at_once_so_a_stun_between_the_answers_comes_after_both():
    table, taser, knife = dodging_two_weapons()
    answer(table, taser, [4, 5])
    table.do("edit", target="Bruno", values={"stunned": True})
    answer(table, knife, [2, 3])  # 8 against 9
    assert table["Bruno"]["hp"] == 10


def test_one_stunned_before_any_defence_does_not_dodge_the_weapon_that_is_left():
    table, taser, knife = dodging_two_weapons()
    table.do("edit", target="Bruno", values={"stunned": True})
    perform(table.system, table.ledger, CancelPrompt(prompt=taser), GivenFaces.typed([]), Occasion(table.seat("GM")))
    answer(table, knife, [2, 3, 4])  # 8 against 7
    assert table["Bruno"]["hp"] == 7


def test_one_killed_before_any_defence_owes_neither():
    table, *_ = dodging_two_weapons()
    table.do("edit", target="Bruno", values={"hp": -10})
    assert table.game().find(Prompt) == []


@pytest.mark.parametrize("player", ["GM", "Bruno"])
def test_the_odds_of_the_second_defence_count_the_dodge_that_the_first_weapon_leaves(player):
    table, taser, knife = dodging_two_weapons()
    answer(table, taser, [1, 2])
    assert table["Bruno"]["condition"] == "stunned"
    odds = preview(table.viewpoint(player), Answer(prompt=knife)).outcomes
    assert odds["hit"] == pytest.approx(3 / 36)  # 8 beats 2d6 + 4 on a 2 or a 3
