"""A small network, for the tests that set no table of their own."""

import pytest

from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    hunter = {"skills": ["bounty_hunter"]}
    return Table(
        {"house": {"points_needed": 0, "failures_noticed": 1}, "sector": {"Mines": {}}},
        Ada={"credits": 500, "influence": 3, "skills": ["geology"], "augmentations": ["neural_port"]},
        Nyx={"skills": ["hacking"], "programs": {"spy": 1}, "contacts": ["Ada"], "scan_code": "NYX"},
        Rex=hunter | {"contact_code": "REX", "contacts": ["Ada"]},
        Sam=hunter,
    )


@pytest.fixture
def event():
    """An event is open."""
    table = Table(
        Geo={"credits": 100, "skills": ["geology"], "contacts": ["Rex", "Ugo"]},
        Rex={"skills": ["bounty_hunter"]},
        Ugo={},
        Corbeau={"npc": True},
    )
    table.do("open_event")
    return table
