"""Only what is in hand threatens, and drawing the rest takes time."""

import pytest

from paravent.systems.cyber.sheet import Creature
from tests.systems.cyber.table import FOE, Table, on_a_map, prompts, refusal

KIT = {"gear": ["pistol", "knife", "grenade"], "hp": 30}


def duel(**ada):
    return Table(Ada=KIT | ada, Bob=FOE | {"hp": 50}).fight("Ada", "Bob")


def in_hand(table, name="Ada", seat="Bob"):
    return list(table.shown_of(seat, table.id(name))["in_hand"])


def price(table, do, **fields):
    return [cost.of.key.removeprefix("cyber.cost.") for cost in table.offer("Ada", do, actor="Ada", **fields).price]


@pytest.mark.parametrize(
    ("bob", "threatens"),
    [
        ({"gear": ["knife", "pistol"]}, True),
        ({"gear": ["assault_rifle", "knife"]}, False),
        ({"gear": ["assault_rifle"], "implants": ["blades"]}, True),
    ],
)
def test_only_a_weapon_at_hand_makes_an_attack_of_opportunity(bob, threatens):
    table = on_a_map(Ada=("A1", {}), Bob=("B1", FOE | bob)).fight("Bob", "Ada")
    table.pass_turns(1)
    table.do("move", actor="Ada", to="A4")
    assert bool(prompts(table)) == threatens


def test_attacking_with_another_weapon_takes_the_move_action_too():
    table = duel()
    assert price(table, "attack", target="Bob", weapon="pistol") == ["standard"]
    assert price(table, "attack", target="Bob", weapon="knife") == ["standard", "draw-move"]
    assert refusal(table, "attack", actor="Ada", target="Bob", weapon="knife", full=True) == "no-time-to-draw"
    table.do("attack", actor="Ada", target="Bob", weapon="knife", dice=[2])
    assert (in_hand(table), table["fight"]["turn"]) == (["knife"], "Bob")


@pytest.mark.parametrize("do", ["attack", "charge"])
def test_from_base_attack_one_the_draw_is_free_with_a_move(do):
    slow, quick = duel(base_attack=0), duel(base_attack=1)
    for table in (slow, quick) if do == "attack" else ():
        table.do("move", actor="Ada")
    assert refusal(slow, do, actor="Ada", target="Bob", weapon="knife") == "no-time-to-draw"
    assert price(quick, do, target="Bob", weapon="knife")[1:] == ["draw-free"]
    quick.do(do, actor="Ada", target="Bob", weapon="knife", dice=[2])
    assert in_hand(quick) == ["knife"]


def test_one_move_draws_one_weapon_and_a_step_none():
    table = duel(base_attack=1)
    table.do("move", actor="Ada")
    table.do("draw_weapon", actor="Ada", weapon="knife")
    assert refusal(table, "attack", actor="Ada", target="Bob", weapon="pistol") == "no-time-to-draw"
    table = duel(base_attack=1)
    table.do("step", actor="Ada")
    assert price(table, "draw_weapon", weapon="knife") == ["draw-move"]


def test_an_implant_or_a_throw_leaves_the_held_weapon_in_hand():
    table = duel(implants=["blades"])
    table.do("attack", actor="Ada", target="Bob", weapon="blades", full=True, dice=[2])
    table.pass_turns(1)
    table.do("throw", actor="Ada", weapon="grenade", targets=["Bob"], dice=[1, 1, 1, 1, 2])
    assert (in_hand(table), table["fight"]["turn"]) == (["pistol"], "Bob")


def test_drawing_and_putting_away_each_take_a_move_action():
    table = duel()
    assert refusal(table, "draw_weapon", actor="Ada", weapon="pistol") == "in-hand"
    table.do("put_away", actor="Ada")
    assert in_hand(table) == []
    assert refusal(table, "put_away", actor="Ada") == "empty-handed"
    assert refusal(table, "draw_weapon", actor="Ada", weapon="pistol", off_hand="knife") == "no-time-to-draw"
    table.do("draw_weapon", actor="Ada", weapon="knife")
    assert (in_hand(table), table["fight"]["turn"]) == (["knife"], "Bob")


def test_others_know_what_is_in_hand_and_nothing_else_that_is_carried():
    table = Table(Ada={}, Bob=FOE | KIT | {"implants": ["blades"]})
    game = table.game("Ada")
    known = game.get(Creature, table.id("Bob")).as_known_by(game.seat, game)
    assert known.weapons(game.house) == ["pistol", "fists"]
