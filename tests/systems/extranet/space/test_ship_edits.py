"""What follows when staff edit or remove a ship or its passengers."""

import pytest

from tests.systems.extranet import flights

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


@pytest.mark.parametrize(
    ("do", "fields"), [("leave_fight", {"ship": "Cargo"}), ("edit", {"target": "Cargo", "values": {"destroyed": True}})]
)
def test_the_turn_of_a_ship_that_is_gone_passes_to_the_next(fight, do, fields):
    fight.do("join_fight", ships=["Milan"])
    fight.do("end_turn", ship="Faucon")
    fight.do(do, **fields)
    assert (fight["fight"]["turn"], fight["fight"]["round"]) == ("Milan", 1)


def test_a_removed_passenger_leaves_the_others_aboard(table):
    table.do("edit", target="Faucon", values={"passengers": ["Nyx", "Dov"]})
    table.do("remove", target="Nyx")
    assert (table["Faucon"]["passengers"], table["Faucon"]["pilot"]) == (["Dov"], "Ada")


def test_thrusters_marked_as_hit_end_an_evasion(fight):
    fight.do("crew_action", actor="Ada", action="evade", dice=[6])
    fight.do("edit", target="Faucon", values={"hit": ["thrusters"]})
    assert not fight["Faucon"]["evading"]


def test_staff_and_crew_are_each_told_once_of_a_ship_removed(table):
    table.do("remove", target="Cargo")
    assert [len(table.read(name)) for name in ("GM", "Dov", "Ada")] == [1, 1, 0]
