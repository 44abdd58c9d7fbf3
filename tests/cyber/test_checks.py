"""Checks that stand on their own, and what a sheet holds and shows."""

import pytest

from paravent.text.message import Refusal
from tests.cyber.table import FOE, Table, said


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
