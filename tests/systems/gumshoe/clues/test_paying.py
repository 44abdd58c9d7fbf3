"""gumshoe.clue: what is paid, when, and from which pool."""

import pytest

from paravent.systems.gumshoe.clues.views import PreparedClueView
from tests.systems.gumshoe.clues.test_clues import known, law, look, office

TIMED = {"cost": 2, "delay_hours": 3}


def prepared(table):
    return table.viewpoint("GM").get(PreparedClueView, table.id("Deed"))


@pytest.mark.parametrize(
    ("clues", "found", "left"),
    [([], [], 3), ([{}], ["Deed"], 3), ([{"cost": 1}], ["Deed"], 2), ([TIMED], [], 3)],
    ids=["nothing", "core", "cheaper", "not yet due"],
)
def test_a_spend_in_a_scene_pays_only_for_what_it_finds(clues, found, left):
    table = office(*clues)
    assert [cost.amount for cost in table.offer("Ada", "investigate", actor="Ada", ability="law", spend=2).price] == [2]
    look(table, spend=2)
    assert (known(table, "Ada"), law(table)) == (found, left)


def test_an_outright_spend_buys_its_benefit_and_no_clue():
    table = office({}, {"name": "Extra", "cost": 1})
    look(table, spend=2, outright=True)
    assert (known(table, "Ada"), law(table)) == (["Deed"], 1)


def test_an_empty_pool_finds_a_core_clue_even_when_hurt():
    table = office({}, pools={"law": 0, "health": -3})
    look(table)
    assert known(table, "Bob") == ["Deed"]


@pytest.mark.parametrize("first_delay", [0, 1])
def test_schizophrenia_adds_its_point_once_to_a_look(first_delay):
    clue = {"abilities": ["forensics"], "cost": 1}
    clues = clue | {"delay_hours": first_delay}, clue | {"name": "Ash", "delay_hours": 2}
    table = office(*clues, ratings={"forensics": 5}, ailments=["schizophrenia"])
    look(table, ability="forensics", up_to=2)
    table.do("wait", hours=2)
    assert (known(table, "Ada"), table["Ada"]["pools"]["forensics"]) == (["Deed", "Ash"], 2)


def test_a_timed_clue_takes_nothing_from_the_next_operation():
    table = office(TIMED)
    look(table, up_to=2)
    table.do("end_operation")
    table.do("wait", hours=3)
    assert (known(table, "Ada"), law(table)) == (["Deed"], 3)


def test_a_clue_that_arrives_between_two_evenings_earns_no_experience():
    table = office(TIMED)
    look(table, up_to=2)
    table.do("end_session")
    table.do("wait", hours=3)
    assert law(table) == 1
    table.do("end_operation")
    assert table["Ada"]["experience"] == 2


def test_a_timed_clue_costs_no_more_than_it_now_does():
    table = office(TIMED)
    look(table, up_to=2)
    table.do("edit_clue", clue="Deed", cost=0)
    table.do("wait", hours=3)
    assert (known(table, "Ada"), law(table)) == (["Deed"], 3)


def test_an_alter_does_not_pay_for_what_another_identity_looked_for():
    table = office(TIMED, ratings={"law": 3, "stability": 8}, ailments=["dissociation"], experience=4)
    table.do("advance", actor="Ada", ability="law", points=4)
    look(table, up_to=2)
    table.do("trigger", target="Ada", ailment="dissociation")
    table.do("answer", actor="Ada", dice=[1, 5])
    before = law(table)
    table.do("wait", hours=3)
    assert (known(table, "Ada"), law(table)) == ([], before)
    table.do("wait", hours=2)
    table.do("release_timer", timer="last")
    assert (known(table, "Ada"), law(table)) == (["Deed"], 1)


def test_a_clue_that_could_not_be_paid_for_can_be_looked_for_again():
    table = office(TIMED)
    look(table, up_to=2)
    look(table, spend=2, outright=True)
    table.do("wait", hours=3)
    assert prepared(table).awaited_by == []
    table.do("refresh", targets=["Ada"], abilities=["law"])
    look(table, up_to=2)
    table.do("wait", hours=3)
    assert (known(table, "Ada"), law(table)) == (["Deed"], 1)


@pytest.mark.parametrize("handed_over", [False, True])
def test_points_are_held_only_for_what_that_ability_still_has_to_pay(handed_over):
    table = office(TIMED | {"abilities": ["law", "forensics"]}, TIMED | {"name": "Will"})
    look(table, ability="law" if handed_over else "forensics", up_to=2)
    if handed_over:
        table.do("give_clue", clue="Deed", everyone=True)
    look(table, up_to=2)
    table.do("wait", hours=3)
    assert (known(table, "Ada"), law(table)) == (["Deed", "Will"], 1)


def test_a_timed_clue_keeps_its_time_across_a_fight():
    table = office(TIMED)
    look(table, up_to=2)
    table.do("start_fight", fighters=["Ada", "Cat"])
    table.do("end_fight")
    table.do("end_scene")
    table.do("wait", hours=2, minutes=59)
    assert known(table, "Ada") == []
    table.do("wait", minutes=1)
    assert (known(table, "Ada"), law(table)) == (["Deed"], 1)


@pytest.mark.parametrize(("do", "fields"), [("remove", {}), ("edit", {"values": {"pools": {"health": -12}}})])
def test_the_gm_is_told_of_a_clue_that_is_lost_with_its_finder(do, fields):
    table = office({"restricted": True})
    look(table)
    assert not prepared(table).lost
    table.do(do, target="Ada", **fields)
    assert prepared(table).lost
    table.do("give_clue", clue="Deed", to=["Bob"])
    assert not prepared(table).lost
