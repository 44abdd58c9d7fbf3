"""extranet.ship-initiative: how a space fight begins and ends, and who comes and goes."""

import pytest

from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


@pytest.mark.parametrize(("spent", "line"), [(0, "may-compute"), (1, "may-compute"), (2, "no-computing")])  # of 2 uses
def test_whoever_has_computing_is_told_whether_a_use_is_left(table, spent, line):
    for _ in range(spent):
        table.act("Nyx", "use_skill", skill="computing")
    table.do("start_fight", ships=["Faucon", "Cargo"])
    assert table.told("Nyx") == ["space-fight", line]


def test_a_use_that_is_kept_is_its_owners_business(awaiting):
    awaiting.act("Nyx", "answer", dice=[9, 2])
    rolls = ["ship-initiative", "ship-initiative", "ship-order", "ship-turn"]  # and no tie
    assert (awaiting.told("Nyx"), awaiting.told("Ada")) == (["keeps-use", *rolls], rolls)


def test_a_use_that_would_add_nothing_to_amphetamine_is_said_to_be_kept(table):
    table.act("Ada", "spend_items", gear={"amphetamine": 1})
    table.do("start_fight", ships=["Faucon", "Cargo"], computing=["Nyx"], dice=[1, 9, 2])
    assert ("idle-skill" in table.told("Nyx"), table["Nyx"]["used"]) == (True, {})


def test_a_use_serves_one_initiative_and_a_new_one_is_announced(awaiting):
    awaiting.act("Nyx", "answer", spend_use=True, dice=[1, 9, 2])
    awaiting.do("reroll_initiative")
    assert (awaiting.told("Dov"), awaiting.told("Nyx")) == (["new-initiative"], ["new-initiative", "may-compute"])
    awaiting.act("Nyx", "answer", dice=[1, 9])  # one die each
    assert awaiting["fight"]["order"] == ["Cargo", "Faucon"]


@pytest.mark.parametrize("step", [{"do": "end_fight"}, {"do": "leave_fight", "ship": "Cargo"}])
def test_no_turn_begins_in_a_fight_that_stops_before_its_initiative(awaiting, step):
    awaiting.do(**step)
    assert (awaiting["fight"]["turn"], awaiting["Faucon"]["actions_left"]) == ("", 0)


def test_all_crews_are_told_of_a_newcomer(fight):
    fight.do("join_fight", ships=["Milan"])
    assert (fight.told("Dov"), "Milan" in fight.read("Dov")[0]) == (["ships-join"], True)


def test_a_ship_that_leaves_is_off_the_map_with_its_shield_back_and_nobody_is_waited_for(fight):
    fight.do("edit", target="Cargo", values={"shield": True, "shield_counter": 2, "hit": ["port"]})
    fight.do("leave_fight", ship="Cargo")
    assert [fight["Cargo"][field] for field in ("pose", "shield_counter", "hit")] == [None, 0, ["port"]]
    assert [(each["turn"], each["turn_since"]) for each in fight.sees("Ada", "fight")] == [("", 0)]


def test_the_end_of_a_fight_closes_the_questions_that_held_it_up(table):
    table.do("start_fight", ships=["Cargo", "Milan"], miniatures=True, dice=[9, 2])
    table.do("fire", actor="Dov", target="Milan", dice=[6])
    assert len(table.sees("GM", "prompt")) == 1
    table.do("end_fight")
    assert table.sees("GM", "prompt") == []


@pytest.fixture
def in_scene(table):
    table.do("start_fight", ships=["Cargo", "Milan"], scene="Convoi", dice=[9, 2])
    return table


def test_a_scenes_thread_notes_its_fight_and_who_still_flies_after_it(in_scene):
    in_scene.do("edit", target="Milan", values={"destroyed": True})
    in_scene.do("end_fight")
    _, begins, ends = in_scene.thread("Ada")
    assert ("fight" in begins, "Cargo" in ends, "Milan" in ends) == (True, True, False)


def test_nothing_is_added_to_a_scene_that_closed_before_its_fight(in_scene):
    in_scene.do("close_scene", scene="Convoi")
    closed = in_scene.thread("Ada")
    in_scene.do("end_fight")
    assert in_scene.thread("Ada") == closed


@pytest.mark.parametrize("values", [{"shield": True}, {"pilot": ""}], ids=["refitted", "put ashore"])
def test_a_lone_pilot_is_told_of_a_change_to_their_ship(table, values):
    table.do("edit", target="Cargo", values=values)
    assert (table.told("Dov"), table.told("Ada")) == (["ship-edited"], [])


def test_a_fight_that_was_decided_resumes_with_a_new_round(fight):
    fight.do("leave_fight", ship="Cargo")
    fight.do("join_fight", ships=["Milan"])
    assert (fight["fight"]["turn"], fight["fight"]["round"]) == ("Faucon", 2)


def test_two_fights_keep_apart(fight):
    fight.do("start_fight", name="Loin", dice=[9, 2])
    assert key_of(fight, "end_fight") == "fight.which"
    assert key_of(fight, "fire", actor="Ada", target="Milan") == "not-a-target"
    fight.do("fire", actor="Ada", target="Cargo", surface="thrusters", dice=[10])
    for other in ("Milan", "Faucon"):
        assert key_of(fight, "answer", boon="hinder_enemy", enemy=other) == "not-a-target"
    fight.do("end_turn", ship="Milan")
    assert (fight["Loin"]["turn"], fight.read("Ada")) == ("Busard", [])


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


def test_no_wreck_and_no_fighter_from_another_ship_joins(fight):
    fight.do("edit", target="Milan", values={"destroyed": True})
    fight.do("edit", target="Busard", values={"pilot": "Ada"})
    assert key_of(fight, "join_fight", ships=["Milan"]) == "destroyed"
    assert key_of(fight, "join_fight", ships=["Busard"]) == "aboard-another"


def test_after_a_fight_the_shield_is_back_and_nothing_can_be_declared(fight):
    fight.do("edit", target="Cargo", values={"shield": True, "shield_counter": 2})
    fight.do("end_fight")
    assert (fight["Cargo"]["shield_counter"], fight["Cargo"]["pose"]) == (0, None)
    assert key_of(fight, "declare", actor="Ada", gear=["grenade"]) == "nowhere-to-declare"
