"""The odds beside a button."""

import pytest

from paravent.odds import preview
from tests.table import Table


class Spies(Table):
    system_id = "gumshoe"


@pytest.mark.parametrize("paths", [1_000, 0], ids=["counted", "simulated"])
def test_a_hopeless_test_has_no_chance_rather_than_no_odds(monkeypatch, paths):
    """A d6 and one point never make 8."""
    monkeypatch.setattr(preview, "_PATHS", paths)
    monkeypatch.setattr(preview, "_SAMPLES", 20)
    table = Spies(Ada={"ratings": {"health": 6, "conceal": 1}})
    assert table.odds("Ada", "test", actor="Ada", ability="conceal", spend=1, difficulty=8) == {"success": 0}
