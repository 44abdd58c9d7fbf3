"""What may be edited, copied or deleted by hand, and what follows."""

import pytest

from tests.systems.cyber.table import Table, on_a_map, refusal


def test_bare_hands_and_the_length_of_a_pulse_cannot_be_deleted():
    assert refusal(Table(), "delete_row", table="weapons", key="fists") == "needed-by-rules"
    assert refusal(Table(), "set_house", values={"pulse_rounds": ""}) == "needed-by-rules"


def test_the_copy_of_a_brawler_is_in_no_brawl():
    table = Table(Ada={}, Bob={})
    table.do("start_fight", dice=[20, 1])
    table.do("clone", target="Ada")
    assert (table["Ada"]["brawling"], table["Ada 2"]["brawling"]) == (True, False)


def test_a_copy_does_not_stand_on_its_originals_square():
    table = on_a_map(Ada=("A1", {}))
    table.do("clone", target="Ada")
    table.do("create", kind="character", values={"name": "Bob", "at": "B1"})
    assert (table["Ada 2"]["at"], table["Bob"]["at"]) == ("", "B1")


def test_a_correction_undoes_a_death_and_an_outage(table):
    table.do("edit", target="Corpse", values={"hp": 5})
    table.do("switch_off", target="Ada", implant="eyes")
    table.do("edit", target="Ada", values={"implants": ["legs"]})
    assert (table["Corpse"]["condition"], table["Ada"]["off"]) == ("ok", [])


@pytest.mark.parametrize(("trusted", "values"), [(False, {"hp": 9}), (True, {"soul": 5.0}), (True, {"tracker": True})])
def test_what_a_player_may_not_edit(trusted, values):
    table = Table({"players_edit_sheets": trusted}, Ada={})
    assert refusal(table, "edit", by="Ada", target="Ada", values=values) == "sheet.not-editable"
    table.do("edit", by="Ada", target="Ada", values={"hp": 9} if trusted else {"belongings": "keys"})
