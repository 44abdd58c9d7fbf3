"""extranet.inventory, and the counted uses of skills."""

import pytest

from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    ada = {"gear": {"fuel": 2, "amphetamine": 1}, "skills": ["computing"], "contacts": ["Bob"]}
    return Table(Ada=ada, Bob={"contacts": ["Ada"]})


def test_both_read_who_made_a_delivery_and_each_their_own_side_of_it(table):
    table.act("Ada", "give", to="Bob", gear={"fuel": 1})
    assert (table.told("Ada"), table.told("Bob")) == (["gives", "spends"], ["gives", "gains"])


def test_what_items_were_spent_on_is_noted(table):
    table.act("Ada", "spend_items", gear={"fuel": 1}, memo="Le générateur")
    assert ("Le générateur" in table.read("Ada")[-1], table.read("Bob")) == (True, [])


def test_a_dose_gives_its_condition_and_no_damage(table):
    table.act("Ada", "spend_items", gear={"amphetamine": 1})
    assert (table["Ada"]["conditions"], table["Ada"]["damage"]) == (["amphetamine"], 0)
    assert table.told("Ada") == ["spends", "suffers"]


@pytest.mark.parametrize("uses", [1, 2])
def test_a_skill_serves_as_many_times_as_it_has_uses(table, uses):
    table.do("set_row", table="skills", key="computing", values={"uses": uses, "name": "Code"})
    for _ in range(uses):
        table.act("Ada", "use_skill", skill="computing")
        assert (table.told("Ada"), table.told("Bob")) == (["uses-skill"], [])
    assert table.refusal("use_skill", actor="Ada", skill="computing").message.key == "extranet.refused.no-use-left"


def test_a_missing_skill_is_named_as_the_campaign_names_it(table):
    table.do("set_row", table="skills", key="geology", values={"name": "Prospection"})
    assert table.refusal("use_skill", actor="Ada", skill="geology").message.values["skill"] == "Prospection"


def test_a_gift_is_told_to_its_taker_who_gains_the_giver_as_a_contact():
    """extranet.inventory, extranet.contacts"""
    table = Table(Rex={"ores": {"iron": 2}, "contacts": ["Sam"]}, Sam={})
    table.act("Rex", "give", to="Sam", ores={"iron": 1})
    assert any("Rex" in line and "Sam" in line for line in table.read("Sam"))
    table.act("Sam", "give", to="Rex", ores={"iron": 1})
    assert table["Rex"]["ores"] == {"iron": 2}
