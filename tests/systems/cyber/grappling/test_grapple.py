"""Ada has +5 in a grapple and Bob +1, so she wins with a die that is no more than 4 under his."""

import pytest

from paravent.systems.cyber.ground.holds import Hold
from paravent.systems.cyber.sheet import Creature
from tests.systems.cyber.table import Table, on_a_map, refusal

ADA = {"melee": 5, "base_attack": 2, "strength": 16, "hp": 30, "gear": ["pistol", "katana"]}
BOB = {"npc": True, "hp": 30, "ac": 18, "strength": 12, "dexterity": 14}
WINS, LOSES = [20, 1], [1, 20]


def holds(table):
    names = {each.id: each.name for each in table.game().find(Creature)}
    found = table.game().find(Hold)
    return [(names[each.holder], "pins" if each.pins else "holds", names[each.held]) for each in found]


def states(table, name):
    return set(table[name]["states"]) - {"flat_footed"}


def grab(table):
    table.do("grapple", actor="Ada", target="Bob", dice=[10, *WINS, 1])
    return table


def mapless(ada=None, bob=None, **others):
    return Table(Ada=ADA | (ada or {}), Bob=BOB | (bob or {}), **others)


def mapped(ada=None, bob=None, **others):
    return on_a_map(Ada=("C3", ADA | (ada or {})), Bob=("D3", BOB | (bob or {})), **others)


def test_a_grappler_strikes_within_the_grapple_at_minus_four():
    table = grab(mapless(Cyd={}))
    assert refusal(table, "attack", actor="Ada", target="Bob", weapon="katana") == "too-close"
    assert refusal(table, "attack", actor="Ada", target="Cyd") == "outside-grapple"
    assert refusal(table, "move", actor="Ada") == "while-grappling"
    assert table.odds("GM", "attack", actor="Ada", target="Bob", weapon="fists")["hit"] == pytest.approx(0.2)
    assert table.odds("GM", "attack", actor="Ada", target="Bob", weapon="pistol")["hit"] == pytest.approx(0.05)


def test_a_grappler_is_an_easy_shot_and_the_pinned_an_easier_one():
    table = grab(mapped(ada={"gear": ["knife"]}, bob={"gear": ["knife"]}, Cyd=("H3", {"gear": ["pistol"]})))
    assert table.odds("GM", "attack", actor="Cyd", target="Bob")["hit"] == pytest.approx(0.25)
    table.do("pin", actor="Ada", target="Bob", dice=WINS)
    assert table.odds("GM", "attack", actor="Cyd", target="Bob")["hit"] == pytest.approx(0.45)
    assert refusal(table, "coup_de_grace", actor="Cyd", target="Bob") == "no-coup"
    assert refusal(table, "attack", actor="Ada", target="Bob", weapon="knife") == "while-pinning"
    assert refusal(table, "attack", actor="Bob", target="Ada") == "while-pinned"


def pinned(*order):
    table = grab(mapless(Cyd={"npc": True}))
    table.fight(*order).pass_turns(order.index("Ada"))
    table.do("pin", actor="Ada", target="Bob", dice=WINS)
    table.pass_turns(len(order))
    return table


@pytest.mark.parametrize("order", [("Ada", "Bob"), ("Bob", "Ada")])
def test_a_pin_ends_with_its_holders_next_turn(order):
    table = pinned(*order)
    assert states(table, "Bob") == {"grappling", "pinned"}
    table.pass_turns(1)
    assert (states(table, "Bob"), holds(table)) == ({"grappling"}, [("Ada", "holds", "Bob")])


def test_a_handcuffed_guard_is_out_of_the_fight_until_freed():
    alone, seconded = pinned("Ada", "Bob"), pinned("Ada", "Bob", "Cyd")
    for table in (alone, seconded):
        table.do("handcuff", actor="Ada", target="Bob")
        assert (states(table, "Ada"), states(table, "Bob")) == (set(), {"handcuffed"})
    assert (alone["fight"]["over"], seconded["fight"]["turn"]) == (True, "Cyd")
    seconded.do("uncuff", actor="Cyd", target="Bob")
    seconded.pass_turns(1)
    assert seconded["fight"]["turn"] == "Bob"
    alone.do("capture", targets=["Bob"], dice=[1])
    assert states(alone, "Bob") == {"captive", "sedated"}


def test_only_the_pinned_or_the_helpless_are_handcuffed():
    table = grab(mapless(Cyd={"nonlethal": 11}))
    assert refusal(table, "handcuff", actor="Ada", target="Bob") == "not-subdued"
    table.do("let_go", actor="Ada")
    table.do("handcuff", actor="Ada", target="Cyd")
    table.do("release", target="Cyd")
    assert not states(table, "Cyd")


def test_whoever_is_held_cannot_just_let_go():
    table = grab(mapless())
    assert refusal(table, "let_go", actor="Bob") == "holds-nobody"
    table.do("grapple_damage", actor="Bob", target="Ada", dice=[*WINS, 1])
    table.do("let_go", actor="Ada")
    assert holds(table) == [("Bob", "holds", "Ada")]


@pytest.mark.parametrize(("size", "squares"), [("medium", ("G3", "G3")), ("large", ("G3", "G3"))])
def test_a_grapple_moves_at_half_speed(size, squares):
    table = grab(mapped(bob={"size": size}))
    assert (table["Ada"]["at"], refusal(table, "drag", actor="Ada", to="H3")) == ("D3", "out-of-reach")
    table.do("drag", actor="Ada", to="G3", dice=LOSES)
    assert table["Bob"]["at"] == "D3"
    table.do("drag", actor="Ada", to="G3", dice=WINS)
    assert ((table["Ada"]["at"], table["Bob"]["at"]), len(holds(table))) == (squares, 1)


def test_a_large_grappler_covers_its_target():
    table = on_a_map(Ada=("B3", ADA | {"size": "large"}), Bob=("E3", BOB))
    assert grab(table)["Ada"]["at"] in ("D2", "D3")
    assert states(table, "Bob") == {"grappling"}


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("escape", {"actor": "Bob", "dice": WINS}),
        ("let_go", {"actor": "Ada"}),
        ("damage", {"targets": ["Ada"], "points": 50}),
        ("damage", {"targets": ["Bob"], "points": 50}),
        ("afflict", {"targets": ["Ada"], "state": "stunned", "rounds": 1}),
        ("afflict", {"targets": ["Bob"], "state": "unconscious"}),
        ("capture", {"targets": ["Bob"], "dice": [1]}),
        ("place", {"target": "Bob", "at": "H5"}),
        ("place", {"target": "Bob", "at": "D3", "in_secret": True}),
        ("place", {"target": "Ada"}),
        ("end_state", {"target": "Ada", "state": "grappling"}),
    ],
)
def test_it_ends_with_nobody_stuck_or_stacked(do, fields):
    table = grab(mapped())
    table.do(do, **fields)
    assert not holds(table)
    assert "grappling" not in states(table, "Ada") | states(table, "Bob")
    assert table["Ada"]["at"] != table["Bob"]["at"]


def test_it_ends_with_the_fight_or_with_a_sheet_and_comes_back_with_an_undo():
    table = grab(mapped().fight("Ada", "Bob"))
    ended = table.do("end_fight")
    assert (holds(table), table["Ada"]["at"] == table["Bob"]["at"]) == ([], False)
    table.do("undo", entry=ended.id)
    assert holds(table) == [("Ada", "holds", "Bob")]
    table.do("remove", target="Bob")
    assert not states(table, "Ada")


def test_a_grappler_threatens_nobody():
    table = grab(mapped(bob={"gear": ["knife"]}, Cyd=("E3", {}))).fight("Bob", "Cyd", "Ada")
    table.pass_turns(1)
    table.do("move", actor="Cyd", to="H3")
    assert table["Cyd"]["at"] == "H3"


def test_a_gun_can_be_wrested_from_the_pinned():
    table = grab(mapless(bob={"gear": ["pistol"]}, Cyd={"gear": ["pistol"]}))
    assert refusal(table, "disarm", actor="Ada", target="Cyd") == "outside-grapple"
    table.do("pin", actor="Ada", target="Bob", dice=WINS)
    table.do("disarm", actor="Ada", target="Bob", dice=WINS)
    assert not table["Bob"]["gear"]


def test_a_player_struggles_in_the_dark_under_the_fog():
    table = grab(mapped())
    table.do("set_map", fog="own")
    table.do("blackout")
    table.do("pin", by="Ada", actor="Ada", target="Bob", dice=WINS)
    table.do("handcuff", by="Ada", actor="Ada", target="Bob")
    assert states(table, "Bob") == {"handcuffed"}


def test_showing_a_map_parts_those_who_are_not_together_on_it():
    table = grab(mapless(ada={"npc": True}))
    table.do("set_map", width=20)
    table.do("place", target="Bob", at="D3")
    table.do("show_map")
    assert not holds(table)
