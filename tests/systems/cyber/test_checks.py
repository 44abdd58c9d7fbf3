"""Checks that stand on their own, and what a sheet holds and shows."""

import pytest

from paravent.text.message import Refusal
from tests.systems.cyber.table import FOE, Table, said


@pytest.mark.parametrize("skill", ["constitution", "juggling"])
def test_a_check_with_no_ability_behind_it_is_the_die_alone(skill):
    table = Table(Drone={"constitution": 0})
    table.do("check", actor="Drone", skill=skill, dice=[15])
    assert (said(table.entry), "cyber.check" in table.entry.rules) == (["roll", "passes"], True)


def test_a_save_against_a_hazard_cites_the_rule_of_checks():
    table = Table(Ada={})
    table.do("collapse", targets=["Ada"], dice=[15])
    assert "cyber.check" in table.entry.rules


def test_an_opposed_check_tells_both_rolls():
    table, order = Table(Ada={"skills": {"spot": 1}}, Bob={}), {"actor": "Ada", "target": "Bob", "skill": "spot"}
    # The same die or better, or one less and the tie to the higher modifier: 210 + 19 of 400.
    assert table.odds("GM", "opposed", **order)["success"] == pytest.approx(229 / 400)
    table.do("opposed", **order, dice=[5, 9])
    assert said(table.entry) == ["roll", "roll", "prevails"]


def test_a_player_reads_their_sheet_without_the_game_masters_part():
    table = Table(Ada={"money": 5, "tracker": True, "gm_notes": "a mole"})
    view = table.viewpoint("Ada").get(table.id("Ada"))
    assert (view["money"], view.keys() & {"tracker", "gm_notes"}) == (5, set())


def test_a_player_edits_no_numbers_unless_the_house_says_so():
    with pytest.raises(Refusal):
        Table(Ada={}).do("edit", by="Ada", target="Ada", values={"hp": 99})


@pytest.mark.parametrize("rating", ["1/5", "0", "hard"])
def test_what_is_not_a_challenge_rating(rating):
    with pytest.raises(Refusal, match="not-a-rating"):
        Table(Bob=FOE).do("edit", target="Bob", values={"challenge": rating})


@pytest.mark.parametrize("typed", ["security", "Sécurité", "securite", "Security"])
@pytest.mark.parametrize(("die", "verdict"), [(12, "fails"), (13, "passes")])
def test_a_skill_is_the_same_in_either_language(typed, die, verdict):
    table = Table(Ada={"skills": {"Sécurité": 7}}).site()
    table.do("alarm", dice=[6])
    table.do("check", actor="Ada", skill=typed, dice=[die])  # 13 + 7 against 15 + 5 for the locked doors
    assert (said(table.entry)[-1], table["Ada"]["skills"]) == (verdict, {"security": 7})


def test_an_opposed_check_knows_abilities_by_their_names():
    table = Table(Ada={"strength": 16}, Bob={"dexterity": 6})
    table.do("opposed", actor="Ada", skill="Force", target="Bob", target_skill="Dextérité", dice=[5, 9])
    assert table.read()[-1] == "Ada prevails."  # 5 + 3 against 9 - 2


def test_a_die_to_which_nothing_is_added_is_read_whole_by_everyone():
    table = Table(Ada={}, Bob=FOE | {"hp": -1})
    table.do("wait", rounds=1, dice=[28])
    assert table.read("Ada")[1] == table.read()[1]
