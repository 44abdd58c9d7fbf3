"""The rolls that the narrator calls for."""

import pytest


def test_a_roll_called_for_is_replaced_by_another_and_lapses_with_its_danger(table):
    table.do("open_scene", name="Arène", participants=["Ada", "Nyx"], origin="virtual_reality")
    table.do("raise_danger", scene="Arène", name="Piège")
    table.do("resolve_danger", danger="Piège")
    table.do("resolve_danger", danger="Piège", roller="Nyx")
    assert len(table.sees("GM", "prompt")) == 1
    assert table.odds("Nyx", "answer", actor="Nyx")["success"] == pytest.approx(0.5)  # 6 or more
    table.do("resolve_danger", danger="Piège", level="success")
    assert table.sees("GM", "prompt") == []
