"""Each die belongs to whoever would throw it at a table, and the game master's dice have no owner."""

from dataclasses import replace

import pytest

from paravent.dice.faces import Die, Throw
from paravent.text.message import Face, Name, message
from paravent.text.spans import plain
from tests.systems.cyber.table import FOE, Table, on_a_map

TOUGH = {"hp": 90, "max_hp": 90}


def thrown(table):
    """The owner and the subject of each throw of the latest entry, by name."""
    names = {view["id"]: view["name"] for kind in ("character", "site") for view in views(table, kind)}
    return [
        (names.get(throw.owner, throw.owner or "GM"), names.get(throw.subject, throw.subject))
        for throw in table.entry.throws
    ]


def views(table, kind):
    return table.shown("GM", table.system.entities[kind])


def test_a_shot_belongs_to_the_shooter_the_save_to_the_victim_and_the_alarm_to_the_game_master():
    table = Table(Ada={"gear": ["pistol"]}, Bob=FOE | TOUGH).site()
    table.do("attack", by="Ada", actor="Ada", target="Bob", weapon="pistol", dice=[15, 6, 6, 18, 3])
    assert thrown(table) == [("Ada", "attack-1"), ("Ada", "attack-1"), ("Bob", ""), ("GM", "Labo")]


def test_each_blow_of_a_full_attack_has_dice_of_its_own():
    table = Table(Ada={"gear": ["knife", "knife"], "base_attack": 6}, Bob=FOE | TOUGH)
    table.do("attack", actor="Ada", target="Bob", weapon="knife", off_hand="knife", dice=[1, 1, 1])
    assert thrown(table) == [("Ada", "attack-1"), ("Ada", "attack-2"), ("Ada", "off-hand")]


def test_two_saves_after_one_blow_have_different_purposes():
    table = Table(Ada={"gear": ["taser", "pistol"]}, Bob=FOE | TOUGH)
    table.do("attack", actor="Ada", target="Bob", weapon="taser", dice=[15, 1, 1, 6])
    table.do("coup_de_grace", actor="Ada", target="Bob", weapon="pistol", dice=[6, 6, 6, 6, 20, 20])
    assert [plain(throw.purpose, "en") for throw in table.entry.throws if throw.owner == table.id("Bob")] == [
        "Bob, Fortitude (serious wound)",
        "Bob, Fortitude (coup de grace)",
    ]


def test_a_grenade_is_the_throwers_but_its_scatter_is_not_and_each_victim_saves():
    table = on_a_map(Ada=("A1", {"gear": ["grenade"]}), Bob=("H1", FOE | TOUGH | {"hidden": True}))
    table.do("throw", by="Ada", actor="Ada", weapon="grenade", at="H2", dice=[1, 1, 1, 1, 1, 1, 10])
    assert thrown(table) == [("Ada", ""), ("GM", "Ada"), ("Ada", ""), ("Bob", "")]


def test_an_explosion_that_nobody_threw_is_the_game_masters():
    table = Table(Ada=TOUGH)
    table.do("explosion", weapon="grenade", targets=["Ada"], dice=[1, 1, 1, 1, 10])
    assert thrown(table) == [("GM", ""), ("Ada", "")]


def test_the_guard_on_the_radio_is_the_game_masters():
    table = Table(Ada={}).site()
    table.do("signal", masked=True)
    table.do("bluff", by="Ada", actor="Ada", dice=[10, 15])
    assert thrown(table) == [("GM", "Labo"), ("Ada", "")]


@pytest.mark.parametrize(
    ("do", "fields", "dice", "expected"),
    [
        ("fall", {"targets": ["Ada"], "metres": 3}, [2], [("GM", "Ada")]),
        ("collapse", {"targets": ["Ada"]}, [2, 1, 1, 1, 1], [("Ada", ""), ("GM", "Ada")]),
        ("measure", {"targets": ["Ada"]}, [2], [("GM", "Ada")]),
        ("heal", {"target": "Ada", "formula": "1d8"}, [2], [("GM", "Ada")]),
        ("save", {"targets": ["Ada", "Bob"], "save": "will"}, [2, 3], [("Ada", ""), ("Bob", "")]),
        ("opposed", {"actor": "Ada", "skill": "stealth", "target": "Bob"}, [2, 3], [("Ada", ""), ("Bob", "")]),
        ("start_fight", {}, [2, 3], [("Ada", ""), ("Bob", "")]),
    ],
)
def test_what_a_creature_does_is_its_own_and_what_befalls_it_is_not(do, fields, dice, expected):
    table = Table(Ada=TOUGH, Bob=FOE)
    table.do(do, dice=dice, **fields)
    assert thrown(table) == expected


def test_a_save_stored_before_dice_had_causes_keeps_its_face():
    table = Table(Ada={"gear": ["pistol"]}, Bob=FOE | TOUGH)
    table.do("attack", actor="Ada", target="Bob", weapon="pistol", dice=[15, 6, 6, 18])
    record = table.ledger.records[-1]
    purpose = message("cyber.die.of", who=Name("Bob"), roll=message("cyber.field.fortitude"))
    save = Throw(purpose, Die(1, 20), (Face(18),))
    table.ledger.records[-1] = replace(
        record, entry=record.entry.changed({"throws": (*record.entry.throws[:-1], save)})
    )
    table.do("undo")
    assert table.do("redo").throws[-1].faces == (Face(18),)
