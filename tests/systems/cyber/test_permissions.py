"""What is refused to a runner, and what even to the game master."""

import pytest

from tests.systems.cyber.table import refusal


@pytest.mark.parametrize(
    ("do", "fields", "key"),
    [
        ("attack", {"target": "Bob", "weapon": "katana"}, "not-carried"),
        ("attack", {"target": "Bob", "nonlethal": True}, "fixed-lethality"),
        ("attack", {"target": "Ada"}, "no-target"),
        ("attack", {"target": "Corpse"}, "no-target"),
        ("attack", {"target": "Bob", "weapon": "grenade"}, "throw-it"),
        ("charge", {"target": "Bob", "weapon": "pistol"}, "charge-weapon"),
        ("throw", {"targets": ["Bob"], "weapon": "pistol"}, "not-explosive"),
        ("throw", {"targets": ["Bob"], "weapon": "grenade", "distance": 11}, "too-far"),  # 5 increments of 2
        ("autofire", {"targets": ["Bob"], "weapon": "pistol"}, "mode"),
        ("autofire", {"targets": ["Bob"], "weapon": "submachine_gun", "distance": 101}, "too-far"),  # 10 of 10
        ("opposed", {"target": "Ada", "skill": "spot"}, "no-target"),
        ("rouse", {"target": "Bob"}, "nothing-to-do"),
        ("pick_up", {}, "nothing-to-do"),
        ("stand_up", {}, "nothing-to-do"),
        ("move", {"to": "A1"}, "not-on-map"),
    ],
)
def test_refused_to_a_runner(table, do, fields, key):
    assert refusal(table, do, actor="Ada", **fields) == key


@pytest.mark.parametrize(
    ("do", "fields", "key"),
    [
        ("heal", {"target": "Ada"}, "no-healing"),
        ("fall", {"targets": ["Ada", "Corpse"], "metres": 3}, "no-target"),
        ("measure", {"targets": ["Corpse"]}, "no-target"),
        ("start_fight", {"fighters": ["Ada", "Corpse"]}, "too-few-fighters"),
        ("end_state", {"target": "Ada", "state": "prone"}, "no-such-state"),
        ("place", {"target": "Ada", "at": "A1"}, "off-map"),
        ("draw", {"layer": "walls", "start": "A1"}, "off-map"),
    ],
)
def test_refused_to_the_game_master(table, do, fields, key):
    assert refusal(table, do, **fields) == key
