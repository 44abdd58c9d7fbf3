"""Two ships and a scene, with an owner ashore and an outsider."""

import pytest

from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    ships = {
        "Faucon": {"owner": "Zoé", "pilot": "Ada", "copilot": "Bao", "passengers": ["Nyx"], "autopilot": True},
        "Cargo": {"pilot": "Dov", "hit": ["cockpit"], "gm_notes": "Piégé"},
    }
    table = Table(
        {"ship": ships},
        Ada={"skills": ["piloting"], "gear": {"missile": 1, "grenade": 1}},
        Nyx={"skills": ["hacking", "computing"], "programs": {"ghost": 1}},
        Bao={"contacts": ["Ada"]},
        **{name: {} for name in ("Dov", "Rex", "Zoé")},
    )
    table.do("open_scene", name="Convoi", participants=["Ada", "Nyx"])
    return table


@pytest.fixture
def fight(table):
    table.do("start_fight")
    table.do("answer", by="Nyx", actor="Nyx", dice=[9, 2])
    return table
