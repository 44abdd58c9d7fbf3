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
    view = table.shown_of("Ada", table.id("Ada"))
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


@pytest.mark.parametrize("typed", ["pilotage", "Réflexes", "reflex", "vigueur"])
def test_a_check_finds_the_bonus_on_the_sheet_however_it_is_typed(typed):
    table = Table(Ada={"skills": {"Pilotage": 6}, "reflex": 6, "fortitude": 6}, Bob={})
    assert "passes" in said(table.do("check", by="Ada", actor="Ada", skill=typed, dice=[9]))  # 9 + 6 is DC 15
    table.do("opposed", by="Ada", actor="Ada", skill=typed, target="Bob", dice=[9, 14])
    assert table.read()[-1].startswith("Ada")


def test_the_odds_of_a_check():
    table = Table(Ada={"skills": {"spot": 4}})
    assert table.odds("Ada", "check", actor="Ada", skill="spot", dc=15)["success"] == pytest.approx(0.5)  # 11 or more


@pytest.mark.parametrize(("save", "dc", "chance"), [("will", 15, 0.45), ("will", 2, 0.95), ("reflex", 40, 0.05)])
def test_a_save_fails_on_a_1_and_succeeds_on_a_20(save, dc, chance):
    table = Table(Ada={"will": 2})
    odds = table.odds("GM", "save", targets=["Ada"], save=save, dc=dc, bonus=1)  # 12 + 2 + 1 reaches 15
    assert odds["success"] == pytest.approx(chance)


@pytest.mark.parametrize(
    ("skill", "dc", "die", "verdict"),
    [
        ("stealth", 15, 9, "fails"),
        ("stealth", 15, 10, "succeeds"),
        ("tumble", 15, 12, "fails"),  # not on the sheet: Dexterity, +2
        ("tumble", 15, 13, "succeeds"),
        ("stealth", 6, 1, "succeeds"),  # only saves heed a natural 1 or 20
        ("stealth", 26, 20, "fails"),
    ],
)
def test_a_check_must_reach_its_dc(skill, dc, die, verdict):
    table = Table(Ada={"dexterity": 14, "skills": {"stealth": 5}})
    table.do("check", actor="Ada", skill=skill, dc=dc, dice=[die])
    assert table.read()[-1] == f"Ada {verdict}, against {dc}."


def test_a_secret_dc_stays_with_the_game_master():
    table = Table(Ada={})
    table.do("check", actor="Ada", skill="spot", dc=17, secret_dc=True, dice=[3])
    assert table.read("Ada")[-1] == "Ada fails, against ?."


@pytest.mark.parametrize(
    ("spot", "dice", "winner"),
    [(3, [10, 13], "Bob"), (3, [10, 12], "Ada"), (7, [10, 8], "Bob"), (5, [10, 10, 4, 3], "Ada")],
)
def test_an_opposed_tie_goes_to_the_modifier_then_to_a_new_roll(spot, dice, winner):
    table = Table(Ada={"skills": {"stealth": 5}}, Bob={"skills": {"spot": spot}})
    table.do("opposed", actor="Ada", skill="stealth", target="Bob", target_skill="spot", dice=dice)
    assert table.read()[-1] == f"{winner} prevails."
