"""Three agents and two opponents, for the tests that set no table of their own."""

import pytest

from tests.systems.gumshoe.table import Table


@pytest.fixture
def table():
    ratings = {"athletics": 6, "infiltration": 4, "streetwise": 3, "criminology": 2, "cover": 5}
    return Table(
        Ada={"ratings": ratings},
        Bob={"ratings": ratings},
        Cat={},
        Guard={"npc": True, "ratings": {"athletics": 5}, "alertness": 13},
        Shadow={"npc": True, "hidden": True, "ratings": {"athletics": 5}},
    )
