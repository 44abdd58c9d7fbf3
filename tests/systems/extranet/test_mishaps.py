"""Scenes and space fights off the usual path: a fallen crew, edits in mid-fight, and uses that would be wasted."""

import pytest

from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of, knock_out
from tests.systems.extranet.table import Table

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def test_an_unconscious_pilot_flies_nothing_but_holds_nobody_up(fight):
    knock_out(fight, "Ada")
    assert key_of(fight, "move_ship", by="Ada", ship="Faucon", distance=10) == "disabled"
    assert key_of(fight, "declare", actor="Ada", gear=["grenade"]) == "disabled"
    fight.do("move_ship", by="Bao", ship="Faucon", distance=10)
    fight.do("end_turn", by="Ada", ship="Faucon")
    knock_out(fight, "Dov")
    assert key_of(fight, "move_ship", ship="Cargo", distance=10) == "no-helm"


def test_the_autopilot_stands_in_for_an_unconscious_pilot_and_takes_no_order_from_them(fight):
    fight.do("edit", target="Faucon", values={"autopilot": True})
    knock_out(fight, "Ada")
    assert key_of(fight, "crew_action", by="Ada", ship="Faucon", action="manoeuvre", autopilot=True) == "disabled"
    fight.do("move_ship", ship="Faucon", turn=120, dice=[6])
    assert fight["Faucon"]["acted"] == ["autopilot"]


def test_a_crew_that_is_hit_plays_once_its_harm_is_known(fight):
    fight.do("fire", actor="Ada", target="Cargo", dice=[6])
    fight.do("end_turn", ship="Faucon")
    assert key_of(fight, "fire", actor="Dov", target="Faucon") == "harm-pending"
    fight.do("cancel_prompt")
    fight.do("fire", actor="Dov", target="Faucon", dice=[2])


def test_a_hit_that_hurts_nobody_says_so(fight):
    fight.do("set_house", values={"crew_damage": 0})
    fight.do("fire", actor="Ada", target="Cargo", dice=[6])
    fight.do("answer")
    assert fight.read("Dov") == ["Nobody is hurt aboard Cargo."]


def test_the_conscious_roll_for_a_danger(table):
    knock_out(table, "Ada")
    table.do("raise_danger", scene="Convoi", name="Mines")
    table.do("resolve_danger", danger="Mines")
    table.act("Nyx", "answer", dice=[6])
    assert table["Mines"]["level"] == "success"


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


@pytest.mark.parametrize(("equipment", "used"), [([], {"computing": 1}), (["targeting_computer"], {})])
def test_a_skill_is_spent_only_for_an_advantage_that_is_missing(table, equipment, used):
    table.do("edit", target="Faucon", values={"equipment": equipment, "shield": True})
    table.do("fire", actor="Nyx", target="Cargo", surface="port", aided=True, dice=[2, 6])
    assert (table["Cargo"]["hit"], table["Nyx"]["used"]) == (["port"], used)


def test_what_would_change_nothing_is_refused(fight):
    fight.do("edit", target="Faucon", values={"passengers": [], "copilot": "Nyx"})
    fight.do("crew_action", actor="Nyx", action="run_program", target="Cargo", dice=[10])
    fight.do("answer", boon="free_action")
    assert key_of(fight, "crew_action", actor="Nyx", action="run_program", target="Cargo") == "hindered"
    fight.do("crew_action", actor="Ada", action="evade", dice=[10])
    fight.do("answer", boon="free_action")
    assert key_of(fight, "crew_action", actor="Ada", action="evade") == "evading"


def test_thrusters_marked_as_hit_end_an_evasion(fight):
    fight.do("crew_action", actor="Ada", action="evade", dice=[6])
    fight.do("edit", target="Faucon", values={"hit": ["thrusters"]})
    assert not fight["Faucon"]["evading"]


def test_outside_a_fight_an_evasion_lasts_until_the_next_action(table):
    table.do("crew_action", actor="Ada", action="evade", dice=[6])
    table.do("fire", actor="Dov", target="Faucon", dice=[9, 2])
    table.do("fire", actor="Ada", target="Cargo", dice=[2])
    table.do("fire", actor="Dov", target="Faucon", dice=[2])


def test_two_fights_keep_apart(fight):
    fight.do("start_fight", name="Loin", dice=[9, 2])
    assert key_of(fight, "end_fight") == "fight.which"
    assert key_of(fight, "fire", actor="Ada", target="Milan") == "not-a-target"
    fight.do("fire", actor="Ada", target="Cargo", surface="thrusters", dice=[10])
    for other in ("Milan", "Faucon"):
        assert key_of(fight, "answer", boon="hinder_enemy", enemy=other) == "not-a-target"
    fight.do("end_turn", ship="Milan")
    assert (fight["Loin"]["turn"], fight.read("Ada")) == ("Busard", [])


def test_a_survivor_acts_from_the_ship_that_took_them_in(fight):
    fight.do("join_fight", ships=["Milan"])
    fight.do("edit", target="Cargo", values={"destroyed": True})
    fight.do("edit", target="Faucon", values={"passengers": ["Dov"]})
    fight.act("Dov", "fire", target="Milan", dice=[2])
    assert fight["Faucon"]["acted"] == ["Dov"]


def test_no_turn_begins_when_the_last_enemy_leaves(fight):
    fight.do("leave_fight", ship="Faucon")
    assert len(fight.read("Dov")) == 2  # it leaves; the fight is decided
    assert (fight["fight"]["decided"], fight["fight"]["turn"]) == (True, "")


@pytest.mark.parametrize(("cast", "name"), [(["Ada", "Bao", "Nyx"], ""), (["Ada", "Bao", "Nyx", "Dov"], "Convoi")])
def test_a_fight_bears_the_name_of_its_scene_only_if_all_crews_know_it(table, cast, name):
    table.do("recast", scene="Convoi", participants=cast)
    table.do("start_fight", ships=["Faucon", "Cargo"], scene="Convoi")
    assert table.sees("Dov", "fight")[0]["name"] == name


def test_a_crew_that_joins_from_outside_the_scene_does_not_learn_its_name(table):
    table.do("start_fight", ships=["Milan", "Busard"], scene="Convoi", dice=[9, 2])
    table.do("join_fight", ships=["Cargo"])
    assert [table.sees(name, "fight")[0]["name"] for name in ("Dov", "Ada", "GM")] == ["", "Convoi", "Convoi"]
    assert "Convoi" not in repr(table.received("Dov"))


@pytest.mark.parametrize(("do", "fields"), [("remove", {}), ("edit", {"values": {"name": "Rio"}})])
def test_staff_and_contacts_are_each_told_once_of_a_sheet(do, fields):
    table = Table(Ada={"contacts": ["Rex"]}, Bao={}, Rex={})
    table.do(do, target="Rex", **fields)
    assert [len(table.read(name)) for name in ("GM", "Ada", "Bao")] == [1, 1, 0]


def test_staff_and_crew_are_each_told_once_of_a_ship_removed(table):
    table.do("remove", target="Cargo")
    assert [len(table.read(name)) for name in ("GM", "Dov", "Ada")] == [1, 1, 0]


def test_a_mail_to_all_is_not_a_line_per_reader_for_staff():
    table = Table(Ada={}, Bao={}, Nyx={}, Vox={"npc": True})
    table.do("announce", author="Vox", everyone=True, subject="Avis", body="Couvre-feu.")
    assert len(table.read("GM")) == 2  # the mail, and how many it went to
    table.act("Ada", "send_mail", to=["Vox"], subject="Pourquoi ?", body="Dites.")  # a contact all the same


def test_a_hacking_skill_that_aids_an_action_is_not_named(fight):
    fight.do("set_row", table="ship_actions", key="fire", values={"aid": "hacking"})
    fight.act("Nyx", "fire", target="Cargo", aided=True, dice=[2, 3])
    assert "hacking" not in " ".join(fight.read("Dov") + fight.read("Ada"))


def test_a_secret_asset_against_a_danger_is_one_line_for_each_reader(table):
    table.do("raise_danger", scene="Convoi", name="Mines")
    before = {name: len(table.sees(name, "passage")) for name in ("GM", "Nyx", "Ada")}
    table.act("Nyx", "declare", scene="Convoi", skills=["hacking"])
    assert table.read("Nyx") == table.read("GM") == ["Nyx declares: Simple hacking."]
    assert ["hacking" in line for line in table.read("Ada")] == [False]
    assert all(len(table.sees(name, "passage")) == count + 1 for name, count in before.items())


def test_nothing_is_said_twice(table):
    table.do("edit", target="Faucon", values={"shield": True})
    assert len(table.read("GM")) == len(table.read("Ada")) == 1
    assert table.read("Dov") == []
    table.do("afflict", targets=["Ada"], damage=1)
    table.do("treat", targets=["Ada"], damage=1)
    assert len(table.read("Ada")) == 1
    table.do("start_fight", ships=["Milan", "Busard"], scene="Convoi", dice=[9, 2])
    table.do("end_fight")
    assert len(table.read("Ada")) == 1


def test_players_are_shown_the_odds_of_the_house_rules(fight):
    fight.do("set_house", values={"success_from": 8})
    assert fight.odds("Ada", "fire", actor="Ada", target="Cargo")["hit"] == pytest.approx(0.3)  # 8, 9 or 10
