"""Four ships and a scene, before, at the start of and in a fight."""

import pytest

from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    ships = {
        "Faucon": {"pilot": "Ada", "copilot": "Bao", "passengers": ["Nyx"]},
        "Cargo": {"pilot": "Dov"},
        "Milan": {"extras": 1},
        "Busard": {"extras": 1},
    }
    table = Table(
        {"ship": ships},
        Ada={"skills": ["piloting"], "gear": {"grenade": 1, "amphetamine": 1}},
        Bao={"skills": ["piloting"]},
        Nyx={"skills": ["hacking", "computing"], "programs": {"jammer": 2}},
        Dov={},
    )
    table.do("open_scene", name="Convoi", participants=["Ada", "Nyx"])
    return table


@pytest.fixture
def awaiting(table):
    """The initiative waits for Nyx."""
    table.do("start_fight", ships=["Faucon", "Cargo"])
    return table


@pytest.fixture
def fight(awaiting):
    awaiting.do("answer", actor="Nyx", dice=[9, 2])
    return awaiting


def key_of(table, do, /, **fields):
    return table.refusal(do, **fields).message.key.removeprefix("extranet.refused.")


def knock_out(table, *names):
    table.do("afflict", targets=list(names), conditions=["unconscious"])
