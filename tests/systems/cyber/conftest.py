"""A runner, two foes and a corpse, for the tests that set no table of their own."""

import pytest

from tests.systems.cyber.table import Table


@pytest.fixture
def table():
    return Table(
        Ada={"gear": ["pistol", "grenade", "submachine_gun"], "implants": ["eyes", "legs"], "traits": ["diver"]},
        Bob={"npc": True, "gear": ["knife"], "implants": ["eyes"]},
        Cyd={"npc": True, "gear": ["knife"]},
        Corpse={"hp": -10},
    )


@pytest.fixture
def fight(table):
    table.do("start_fight", fighters=["Ada", "Bob"], dice=[20, 1])
    return table
