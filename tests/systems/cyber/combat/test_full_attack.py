"""The attacks of one turn, and what else a turn counts across its actions."""

import pytest

from paravent.systems.cyber.views import PlayedView
from tests.systems.cyber.table import BLEEDS, FOE, Table, on_a_map, refusal

ADA = {"base_attack": 11, "gear": ["pistol", "knife"], "hp": 30}
SOLID = FOE | {"hp": 50}


def three(**ada):
    return Table(Ada=ADA | ada, Bob=FOE | {"hp": 3}, Dan=SOLID).fight("Ada", "Bob", "Dan")


def left(table):
    return table.viewpoint("Ada").get(PlayedView, table.id("Ada")).attacks_left


def attack(table, target, *dice, **fields):
    table.do("attack", actor="Ada", target=target, dice=dice, **fields)


def test_what_is_left_when_a_target_falls_is_kept_at_its_penalty():
    table = three()
    attack(table, "Bob", 10, 2, 2, full=True)
    assert left(table) == [-5, -10]
    assert refusal(table, "move", actor="Ada") == "no-action-left"
    attack(table, "Dan", 14)
    table.do("undo")
    attack(table, "Dan", 15, 1, 1, 19, BLEEDS, full=True)
    assert (table["Dan"]["hp"], table["Ada"]["fired"], table["fight"]["turn"]) == (48, {"pistol": 3}, "Dan")


def test_after_one_attack_it_is_either_the_others_or_a_move():
    table = three()
    attack(table, "Dan", 2)
    attack(table, "Bob", 2)
    assert "cyber.full-attack" in table.entry.rules
    assert refusal(table, "move", actor="Ada") == "no-action-left"
    table.do("undo")
    table.do("move", actor="Ada")
    assert table["fight"]["turn"] == "Bob"


@pytest.mark.parametrize(("base_attack", "penalties"), [(5, []), (6, [-5]), (16, [-5, -10, -15])])
def test_further_attacks_come_with_the_base_attack(base_attack, penalties):
    table = three(base_attack=base_attack)
    attack(table, "Dan", 2)
    assert left(table) == penalties


def test_a_step_fits_between_two_attacks_and_a_draw_does_not():
    table = on_a_map(Ada=("B1", ADA | {"gear": ["knife", "pistol"]}), Bob=("A1", SOLID), Dan=("D1", SOLID))
    attack(table.fight("Ada", "Bob", "Dan"), "Bob", 10, 1)
    assert refusal(table, "attack", actor="Ada", target="Dan", weapon="pistol") == "no-time-to-draw"
    table.do("step", actor="Ada", to="C1")
    attack(table, "Dan", 15, 2)
    assert (table["Bob"]["hp"], table["Dan"]["hp"], left(table)) == (49, 48, [-10])


def test_two_weapons_are_declared_first_and_then_strike_in_any_order():
    table = three(base_attack=6, traits=["two_weapons"])
    attack(table, "Dan", 2)
    assert refusal(table, "attack", actor="Ada", target="Dan", off_hand="knife") == "declare-first"
    table.do("draw_weapon", actor="Ada", weapon="pistol", off_hand="knife")
    table.pass_turns(2)
    attack(table, "Dan", 11, off_hand="knife", one_by_one=True)
    assert left(table) == [-7, -2]
    attack(table, "Dan", 12, 3, weapon="knife")
    assert refusal(table, "attack", actor="Ada", target="Dan", weapon="knife") == "no-attack-left"
    attack(table, "Dan", 17, 1, 1)
    assert (table["Dan"]["hp"], table["fight"]["turn"]) == (45, "Bob")


def test_each_attack_may_be_a_burst():
    table = three(base_attack=6, gear=["submachine_gun"], traits=["burst_fire"])
    attack(table, "Dan", 2)
    attack(table, "Dan", 19, 1, 1, 1, 1, mode="burst")  # 19 - 5 - 4
    assert (table["Dan"]["hp"], table["Ada"]["fired"]) == (46, {"submachine_gun": 6})


@pytest.mark.parametrize(("first", "far", "too_far"), [("B2", "E5", "F6"), ("C3", "G7", "H8")])
def test_diagonals_are_counted_across_the_moves_of_a_turn(first, far, too_far):
    """After one diagonal, three more cost 5 and four 6; after two, four cost 6 as well. Her speed tells them apart."""
    table = on_a_map(Ada=("A1", {"speed": 5 if first == "B2" else 6}), Bob=("T1", FOE)).fight("Ada", "Bob")
    table.do("move", actor="Ada", to=first)
    costs = {at.name: n for at, n in table.viewpoint("Ada").get(PlayedView, table.id("Ada")).squares_in_reach.items()}
    assert costs[far] == (5 if first == "B2" else 6)
    assert refusal(table, "move", actor="Ada", to=too_far) == "no-action-left"


def test_a_new_turn_counts_its_diagonals_afresh():
    table = on_a_map(Ada=("A1", {}), Bob=("T1", FOE)).fight("Ada", "Bob")
    table.do("move", actor="Ada", to="B2")
    assert table.offer("Ada", "move", actor="Ada", to="C3").outlook.facts[0].values["count"] == 2
    table.pass_turns(2)
    assert table.offer("Ada", "move", actor="Ada", to="C3").outlook.facts[0].values["count"] == 1


@pytest.mark.parametrize(("strafe", "caught"), [("none", ["Bob", "Eve"]), ("east", ["Bob", "Cyd"]), ("south", ["Bob"])])
def test_strafing_takes_a_line_of_four_squares(strafe, caught):
    gunner = {"gear": ["submachine_gun"], "traits": ["strafe", "automatic_fire"]}
    foes = {name: (at, FOE) for name, at in {"Bob": "D3", "Cyd": "G3", "Dan": "H3", "Eve": "E4"}.items()}
    table = on_a_map(Ada=("A1", gunner), **foes)
    outlook = table.offer("Ada", "autofire", actor="Ada", at="D3", strafe=strafe).outlook
    assert (len(outlook.squares), set(outlook.caught)) == (4, set(map(table.id, caught)))
    table.do("autofire", actor="Ada", at="D3", strafe=strafe, dice=[10, 1, 1, *[2] * len(caught)])
    assert [name for name in foes if table[name]["hp"] == 8] == caught


def test_strafing_needs_its_feat():
    table = on_a_map(Ada=("A1", {"gear": ["submachine_gun"]}))
    assert refusal(table, "autofire", actor="Ada", at="D3", strafe="east") == "no-feat"
