"""Grenades and automatic fire: how far they carry, where they land, and whom they catch."""

import pytest

from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.squares import Square
from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map, prompts, refusal, said

GUNNER = {"gear": ["submachine_gun", "grenade"], "hp": 30, "traits": ["automatic_fire"]}


# Increments of 2 and 10 squares: 5 of them for a throw, 10 for a shot.
@pytest.mark.parametrize(("do", "weapon", "most"), [("throw", "grenade", 10), ("autofire", "submachine_gun", 100)])
def test_the_maximum_range_is_checked_before_anything_is_provoked(do, weapon, most):
    table = Table(Bob=FOE | KNIFE, Ada=GUNNER).fight("Bob", "Ada")
    table.pass_turns(1)
    order = {"actor": "Ada", "weapon": weapon, "targets": ["Bob"], "threatened_by": ["Bob"]}
    assert refusal(table, do, **order, distance=most + 1) == "too-far"
    table.do(do, **order, distance=most)
    assert len(prompts(table)) == 1


@pytest.mark.parametrize(("ranged", "die", "hits"), [(20, 1, False), (-20, 20, True)])
def test_a_sweep_misses_on_a_1_and_hits_on_a_20(ranged, die, hits):
    table = Table(Ada=GUNNER | {"ranged": ranged}, Bob={})
    table.do("autofire", actor="Ada", targets=["Bob"], dice=[die, *[1, 2, 2] * hits])
    assert table["Bob"]["hp"] == 10 - 3 * hits
    assert said(table.entry)[:2] == ["autofire", "roll"]
    assert table.read()[2] == f"Ada {'succeeds' if hits else 'fails'}, against 10."


def test_whoever_dodges_a_sweep_is_not_measured_against_their_threshold():
    table = Table(Ada=GUNNER, Bob={})
    table.do("autofire", actor="Ada", targets=["Bob"], dice=[10, 6, 6, 15])
    assert "takes" not in said(table.entry)
    assert "cyber.threshold" not in table.entry.rules


def test_a_wall_shields_a_square_of_a_sweep():
    table = on_a_map(Ada=("A1", GUNNER), Bob=("E1", {}), Cyd=("E2", {}))
    table.do("draw", layer="walls", start="A2", end="D2")
    table.do("draw", layer="walls", start="F1")
    table.do("place", target="Cyd", at="F2")
    table.do("draw", layer="walls", start="E2")
    table.do("autofire", actor="Ada", at="E1", dice=[10, 1, 2, 2])
    assert (table["Bob"]["hp"], table["Cyd"]["hp"]) == (7, 10)


@pytest.mark.parametrize(
    ("do", "weapon", "caught"), [("autofire", "submachine_gun", {"Bob": 2}), ("throw", "grenade", {"Ada": 0, "Bob": 0})]
)
def test_cover_is_judged_from_the_gun_or_from_where_the_grenade_lands(do, weapon, caught):
    table = on_a_map(cover=["D1"], Ada=("A1", GUNNER), Bob=("E1", {}))
    game = table.viewpoint("GM").game
    order, ada = table.action(do, actor="Ada", weapon=weapon, at="E1"), game.get(Creature, table.id("Ada"))
    found = order.caught(game, game.house.weapons[weapon], Square.named("E1"), ada)
    assert found == {table.id(name): cover for name, cover in caught.items()}


# The d8 counts the neighbours: the same column, then the left one, then the right; in each, level, above, below.
@pytest.mark.parametrize(("face", "square"), list(enumerate(["H4", "H6", "G5", "G4", "G6", "I5", "I4", "I6"], 1)))
def test_each_face_of_the_scatter_die_has_its_square(face, square):
    table = on_a_map(Ada=("A5", {"gear": ["emp_grenade"]}))
    table.do("throw", actor="Ada", at="H5", dice=[2, face])
    assert f"The throw goes wide and lands on {square}." in table.read()


def test_a_thrower_on_the_map_may_name_the_victims_instead_of_a_square():
    table = on_a_map(Ada=("A1", GUNNER), Bob=("T12", {}))
    table.do("throw", actor="Ada", weapon="grenade", targets=["Bob"], dice=[1, 1, 1, 1, 2])
    assert said(table.entry)[0] == "throws"
    assert "Bob takes 4 points of damage." in table.read()


def test_a_blast_does_at_least_1():
    table = Table({"weapons": {"grenade": {"damage": "1d4-3"}}}, Bob={})
    table.do("explosion", weapon="grenade", targets=["Bob"], dice=[1, 2])
    assert table["Bob"]["hp"] == 9


def test_the_odds_of_a_sweep():
    table = Table(Ada=GUNNER, Bob={"hp": 50})
    odds = table.odds("GM", "autofire", actor="Ada", targets=["Bob"])
    hit = 11 / 20 * 14 / 20  # 10 or more to hit, then a save of 14 or less
    assert (odds["hit"], odds["serious"]) == pytest.approx((hit, hit / 36))  # 12 on 2d6


def test_a_blast_that_fells_the_last_foe_ends_the_fight():
    table = Table(Ada={}, Bob=FOE | {"hp": 3}).fight("Ada", "Bob")
    table.do("explosion", weapon="grenade", targets=["Bob"], dice=[1, 1, 1, 1, 2])
    assert table.read()[-1] == "The fight is over. Still standing: Ada."
