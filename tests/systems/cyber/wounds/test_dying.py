"""Near death, and what Constitution does to it, with hit points or with vitality and wounds."""

import pytest

from tests.systems.cyber.table import BLEEDS, FOE, KNIFE, Table, said, timers

VITALITY = {"vitality": True}


def fever(table, constitution):
    table.do("seine", targets=["Ada"], dice=[1, 1])
    table.do("wait", days=1, dice=[1, constitution])


def dying_of_wounds():
    table = Table(VITALITY, Ada={"implants": ["heart"]})
    table.do("switch_off", target="Ada", implant="heart")
    assert table.read()[-1] == "Ada: dying."
    return table


def test_an_effort_at_0_hit_points_is_told():
    table = Table(Ada={"hp": 0})
    table.do("other_action", actor="Ada", takes_up="standard")
    assert table.read()[1:] == ["The effort worsens Ada’s wounds.", "Ada, hit points: 0 → −1.", "Ada: dying."]


def test_lost_hit_points_cite_what_took_them():
    table = Table(Ada={})
    table.do("fall", targets=["Ada"], metres=3, dice=[2])
    assert (said(table.entry)[-1], table.entry.lines[-1].rule) == ("hp", "cyber.fall")


@pytest.mark.parametrize(("hp", "condition"), [(1, "ok"), (0, "dead")])
def test_a_machine_works_until_0(hp, condition):
    assert Table(Drone={"constitution": 0, "hp": hp})["Drone"]["condition"] == condition


def test_death_ends_all_that_was_going_on():
    table = Table(Ada={"implants": ["eyes"]})
    table.do("switch_off", target="Ada", implant="eyes", rounds=5)
    table.do("fire", targets=["Ada"], dice=[1, 1])
    table.do("edit", target="Ada", values={"hp": -10})
    assert (table["Ada"]["states"], table["Ada"]["off"], timers(table)) == ({}, [], [])


def test_a_new_wound_undoes_first_aid():
    table = Table(Ada={"hp": -5})
    table.do("heal", target="Ada", points=1)
    table.do("fall", targets=["Ada"], metres=3, dice=[1])
    assert (table["Ada"]["condition"], table["Ada"]["states"]) == ("dying", {})


def test_a_correction_to_positive_hit_points_stops_the_bleeding():
    table = Table(Ada={"hp": -5, "max_hp": 10})
    table.do("edit", target="Ada", values={"hp": 5})
    assert timers(table) == []


def test_a_correction_that_takes_no_hit_point_leaves_the_stable_so():
    table = Table(Ada={"hp": -5, "max_hp": 10})
    table.do("wait", rounds=1, dice=[10])
    table.do("edit", target="Ada", values={"wounds_lost": 1})
    assert table["Ada"]["condition"] == "stable"


@pytest.mark.parametrize(("constitution", "hp"), [(14, 16), (0, 10)])
def test_a_rage_of_4_lends_the_living_2_hit_points_a_level(constitution, hp):
    table = Table(Ada={"level": 3, "constitution": constitution, "rage": 4})
    table.do("rage", actor="Ada")
    assert table["Ada"]["hp"] == hp


def test_a_fever_may_leave_one_dying():
    table = Table(Ada={"hp": 1, "max_hp": 10})
    fever(table, 3)  # Constitution 7 is -2
    assert table.read()[-3:] == ["Ada, Constitution: 10 → 7.", "Ada, hit points: 1 → −1.", "Ada: dying."]
    assert list(table["Ada"]["states"]) == ["fever"]


def test_however_feverish_one_may_be_healed_to_1_hit_point():
    table = Table(Ada={"hp": 2})
    fever(table, 3)
    table.do("heal", target="Ada", points=5)
    assert table["Ada"]["hp"] == 1


def test_constitution_that_comes_back_takes_nobody_over_their_maximum():
    table = Table(Ada={})
    fever(table, 1)
    table.do("end_state", target="Ada", state="fever")
    table.do("edit", target="Ada", values={"hp": 10})
    table.do("rest", targets=["Ada"])
    assert table["Ada"]["hp"] == 10


def test_with_wounds_a_rage_is_no_injury():
    table = Table(VITALITY, Ada={"rage": 4})
    table.do("rage", actor="Ada")
    assert (table["Ada"]["wounds"], list(table["Ada"]["states"])) == (14, ["raging"])


@pytest.mark.parametrize(("second", "condition"), [(10, "dead"), (11, "dying"), (16, "stable")])
def test_with_wounds_the_save_of_the_dying_gets_harder_by_1(second, condition):
    table = dying_of_wounds()
    table.do("wait", rounds=2, dice=[10, second])  # DC 10, then 11; stable by 5 more
    assert table["Ada"]["condition"] == condition
    assert "untended" not in table["Ada"]["states"]


def test_with_wounds_a_fixed_amount_heals_them_first():
    table = dying_of_wounds()
    table.do("edit", target="Ada", values={"hp": 4})
    table.do("heal", target="Ada", points=3)
    assert (table["Ada"]["wounds"], table["Ada"]["hp"], table.read()[-1]) == (3, 4, "Ada: able to act.")


def test_with_wounds_a_correction_tells_the_new_condition():
    table = Table(VITALITY, Ada={})
    table.do("edit", target="Ada", values={"wounds_lost": 10})
    assert table.read()[-1] == "Ada: disabled."


@pytest.mark.parametrize(("bob", "needed"), [({}, "8"), (FOE, "?")])
def test_the_dc_of_a_stun_does_not_give_away_the_wounds_of_a_closed_sheet(bob, needed):
    table = Table(VITALITY, Ada=KNIFE, Bob=bob | {"traits": ["extra"]})
    table.do("attack", actor="Ada", target="Bob", dice=[15, 3, 15])  # DC 5 + 3
    assert table.read("Ada")[-1] == f"Bob succeeds, against {needed}."


def test_with_wounds_whoever_is_brought_back_regains_vitality():
    table = Table(VITALITY, Ada={"implants": ["heart"]})
    table.do("switch_off", target="Ada", implant="heart")
    table.do("wait", rounds=1, dice=[1])
    table.do("bring_back", target="Ada")
    table.do("wait", hours=1)
    assert table["Ada"]["hp"] == 2


def test_fast_healing_gives_back_vitality_until_it_is_whole():
    table = Table(VITALITY, Ada={"hp": 8, "max_hp": 10, "fast_healing": 2})
    table.do("wait", rounds=1)
    assert (table["Ada"]["hp"], table.entry.lines[-1].rule) == (10, "cyber.vitality")
    assert "knit" not in timers(table)


@pytest.mark.parametrize(
    ("house", "fields"), [({}, {"hp": 5, "max_hp": 10, "fast_healing": 2}), (VITALITY, {"hp": 5, "max_hp": 10})]
)
def test_fast_healing_takes_both_the_gift_and_the_variant(house, fields):
    assert "knit" not in timers(Table(house, Ada=fields))


def test_with_wounds_a_blow_that_is_stopped_whole_still_cites_the_variant():
    table = Table(VITALITY, Ada=KNIFE, Bob={"reduction": 5})
    table.do("attack", actor="Ada", target="Bob", dice=[15, 3])
    assert (table["Bob"]["hp"], "cyber.vitality" in table.entry.rules) == (10, True)


def test_a_try_at_first_aid_tells_a_player_nothing_of_a_closed_sheet():
    """cyber.stabilise"""

    def try_on(hp, *, tended=False, nonlethal=0):
        table = Table(Ada={}, Bob={}, Foe={"npc": True, "hp": hp, "max_hp": 9, "nonlethal": nonlethal})
        if hp < 0:
            table.do("wait", rounds=1, dice=[10])
        if tended:
            table.do("stabilise", actor="Bob", target="Foe", dice=[20])
        table.do("stabilise", by="Ada", actor="Ada", target="Foe", dice=[20])
        return table.read("Ada")

    assert try_on(-3, tended=True) == try_on(-3)
    assert try_on(0, tended=True) == try_on(0)
    assert try_on(5, nonlethal=8) == try_on(0, nonlethal=8)


@pytest.mark.parametrize(("hp", "left", "condition"), [(-10, -10, "dead"), (-9, 1, "ok")])
def test_a_higher_maximum_does_not_bring_back_the_dead(hp, left, condition):
    """cyber.dying"""
    table = Table(Ada={"hp": hp, "max_hp": 10})
    table.do("edit", target="Ada", values={"max_hp": 20})
    assert (table["Ada"]["hp"], table["Ada"]["condition"]) == (left, condition)


def test_the_dying_go_on_bleeding_through_a_fight_that_starts_around_them():
    table = Table(Ada={}, Bob=FOE, Cy={"hp": -4})
    table.do("start_fight", dice=[20, 15, 10])
    table.pass_turns(1)
    table.do("end_turn", actor="Bob", dice=[BLEEDS])
    assert table["Cy"]["hp"] == -5


def test_the_hourly_save_of_the_stable_gets_harder_by_1():
    table = Table({"vitality": True}, Ada={"implants": ["heart", "nanites"]})
    table.do("switch_off", target="Ada", implant="heart")
    table.do("wait", hours=2, dice=[10, 11])
    assert table["Ada"]["condition"] == "stable"
    table.do("wait", hours=1, dice=[11])  # against 12, and the nanites catch her again
    assert "against 12" in str(table.read())
