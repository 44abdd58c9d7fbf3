import json

import pytest

from paravent.system import load_system
from paravent.text.message import Listing, Name, message


def stored(table):
    return json.loads(table.ledger.get("house").overrides)


def test_a_campaign_stores_only_the_settings_that_differ(table):
    table.do("set_house", values={"out_at": 2, "mood": "calm"})
    assert stored(table) == {"out_at": 2}
    table.do("set_house", values={"out_at": 0})
    assert stored(table) == {}


def test_it_stores_only_the_fields_of_a_row_that_differ(table):
    table.do("set_row", table="tools", key="rope", values={"weight": 5, "price": 3})
    assert stored(table) == {"tools": {"rope": {"weight": 5}}}
    assert table.game.house.tools["rope"].price == 3
    table.do("set_row", table="tools", key="rope", values={"weight": 2})
    assert stored(table) == {}


def test_a_row_of_ones_own_leaves_nothing_once_deleted(table):
    table.do("set_row", table="tools", values={"name": "Échelle de corde", "price": 4})
    assert stored(table) == {"tools": {"echelle_de_corde": {"name": "Échelle de corde", "price": 4}}}
    table.do("delete_row", table="tools", key="echelle_de_corde")
    assert stored(table) == {}


def test_a_shipped_row_is_deleted_and_undone_like_any_action(table):
    table.do("delete_row", table="tools", key="lamp")
    assert list(table.game.house.tools) == ["rope"]
    table.do("undo")
    assert list(table.game.house.tools) == ["rope", "lamp"]


@pytest.mark.parametrize("name", ["", " ", "\u0301", "ROPE"])
def test_a_new_row_needs_a_name_of_its_own(table, name):
    assert table.refusal("set_row", table="tools", values={"name": name}).key in ("input.field", "sheet.name-taken")


def test_a_row_on_a_sheet_cannot_be_deleted(table):
    table.edit(table.bob, tools=["rope"])
    refusal = table.refusal("delete_row", table="tools", key="rope")
    assert (refusal.key, refusal.values["user"]) == ("house.row-in-use", Name("Bob"))


def test_a_row_that_another_row_or_a_setting_needs_cannot_be_deleted(table):
    table.do("set_row", table="tools", key="lamp", values={"needs": "rope"})
    table.do("set_house", values={"gift": "lamp"})
    for key in ("rope", "lamp"):
        assert table.refusal("delete_row", table="tools", key=key).key == "house.row-needed"


def test_nothing_may_name_a_row_that_is_not_there(table):
    assert table.refusal("set_house", values={"gift": "ropes"}).values["nearest"] == "rope"
    assert table.refusal("edit", target=table.ann, values={"tools": ["ropes"]}).values["nearest"] == "rope"


def test_a_wrong_choice_is_refused_with_the_right_ones(table):
    cause = table.refusal("set_house", values={"mood": "merry"}).values["cause"]
    assert cause == message("input.not-a-choice", limit=Listing(("calm", "grim")))


def test_a_table_may_word_a_field_in_its_own_way():
    tables = load_system("extranet").house.tables()
    assert tables["ship_actions"].label("gear").key == "extranet.field.ship_action.gear"
    assert tables["ship_actions"].label("name") == tables["gear"].label("name")
