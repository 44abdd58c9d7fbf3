"""Each refusal gives its own reason."""

import pytest

from tests.systems.epsilon.table import Table, refusal


@pytest.mark.parametrize(
    ("do", "fields", "cause"),
    [
        ("initiative", {"rivals": ["Ada"]}, "too-few-rivals"),
        ("initiative", {"rivals": ["Ada", "Down"]}, "unconscious"),
        ("start_fight", {"fighters": ["Ada", "Down"]}, "too-few-fighters"),
        ("check", {"actor": "Down", "skill": "watch"}, "unconscious"),
        ("dodge", {"actor": "Down"}, "unconscious"),
        ("demand_roll", {"actor": "Dead", "skill": "watch"}, "dead"),
        ("opposed", {"actor": "Down", "skill": "a", "target": "Ada", "target_skill": "b"}, "unconscious"),
        ("opposed", {"actor": "Ada", "skill": "a", "target": "Ada", "target_skill": "b"}, "oneself"),
        ("opposed", {"actor": "Ada", "skill": "a", "target": "Dead", "target_skill": "b"}, "dead"),
        ("attack", {"actor": "Ada", "target": "Down", "weapon": "fists", "second_target": "Down"}, "second-target"),
        ("attack", {"actor": "Ada", "target": "Down", "weapon": "fists", "kilograms": 2}, "no-kilograms"),
        ("attack", {"actor": "Ada", "target": "Down", "weapon": "fists", "zone": ["Dead"]}, "no-zone"),
        ("attack", {"actor": "Ada", "target": "Down", "weapon": "fists", "target_dodges": True}, "unconscious"),
        ("end_turn", {"actor": "Ada"}, "not-fighting"),
        ("treat", {"target": "Ada", "hp": 3}, "nothing-to-treat"),
        ("set_row", {"table": "weapons", "key": "kick", "values": {"adds_to": "brass_knuckles"}}, "weapon-chain"),
        ("delete_row", {"table": "ammunition", "key": "slug"}, "row-needed"),
    ],
)
def test_refused_and_why(do, fields, cause):
    assert refusal(Table(Ada={}, Down={"hp": 0}, Dead={"hp": -10}), do, **fields) == cause
