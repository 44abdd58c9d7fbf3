"""Grenades and automatic fire: how far they carry, where they land, and whom they catch."""

import pytest

from paravent.maps.squares import Square
from paravent.systems.cyber.ground.areas import Aim, squares_hit
from paravent.systems.cyber.sheet import Creature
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
    game = table.game()
    order, ada = table.action(do, actor="Ada", weapon=weapon, at="E1"), game.get(Creature, table.id("Ada"))
    found = order.caught(game, game.house.weapons[weapon], order.aim(game), ada)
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


@pytest.mark.parametrize(
    ("square", "at", "key"), [("T12", "", "too-far"), ("H1", "", "total-cover"), ("H1", "B1", "not-in-area")]
)
def test_a_player_who_names_a_victim_escapes_neither_range_nor_walls(square, at, key):
    table = on_a_map(Ada=("A1", GUNNER), Bob=(square, FOE))
    table.do("draw_wall", points="4,0 4,12")
    assert refusal(table, "throw", by="Ada", actor="Ada", weapon="grenade", at=at, targets=["Bob"]) == key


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


def test_a_hidden_fighter_in_the_area_is_not_given_away_by_a_refusal():
    lurker = FOE | {"hidden": True, "hp": 30}
    table = on_a_map(Ada=("A1", {"gear": ["grenade"]}), Bob=("H1", lurker), Cy=("T9", {})).fight("Cy", "Bob")
    table.do("throw", by="Ada", actor="Ada", at="H1", dice=[20, 1, 1, 1, 1, 1])
    assert table["Bob"]["hp"] == 26


def test_a_missed_throw_never_lands_in_a_wall():
    table = on_a_map(Ada=("A5", {"gear": ["emp_grenade"] * 8}))
    for row in "46":
        table.do("draw", layer="walls", start=f"G{row}", end=f"I{row}")
    landed = []
    for face in range(1, 9):
        table.do("throw", actor="Ada", at="H5", dice=[2, face])
        landed += [square for square in ("G5", "H5", "I5") if square in str(table.read())]
    assert sorted(landed) == ["G5", *["H5"] * 6, "I5"]


def test_a_thrown_grenade_is_gone_and_the_others_stay():
    table = Table(Ada={"gear": ["knife", "grenade", "grenade", "pistol"]}, Bob={"hp": 30})
    table.do("throw", actor="Ada", weapon="grenade", targets=["Bob"], dice=[1, 1, 1, 1, 2])
    assert (table["Ada"]["gear"], table["Bob"]["hp"]) == (["knife", "grenade", "pistol"], 26)


def test_a_missed_throw_may_land_on_any_of_the_eight_squares_around():
    landed = set()
    for face in range(1, 9):
        table = on_a_map(Ada=("A5", {"gear": ["emp_grenade"]}))
        table.do("throw", actor="Ada", at="H5", dice=[2, face])
        landed |= {square for square in ("G4", "G5", "G6", "H4", "H6", "I4", "I5", "I6") if square in str(table.read())}
    assert len(landed) == 8


@pytest.mark.parametrize(("face", "hp"), [(12, 22), (13, 26)])
def test_cover_on_the_map_adds_2_to_the_save_against_a_blast(face, hp):
    table = on_a_map(cover=["C1"], Bob=("D1", {"hp": 30}))
    table.do("explosion", weapon="grenade", at="A1", dice=[2, 2, 2, 2, face])  # 13 + 2 against DC 15 halves 8
    assert table["Bob"]["hp"] == hp


def test_nothing_explodes_off_the_map():
    assert refusal(on_a_map(), "explosion", weapon="grenade", at="Z1") == "off-map"


def test_a_sweep_covers_the_four_squares_from_its_top_left():
    game = on_a_map().game()
    squares = squares_hit(game, game.house.weapons["submachine_gun"], Aim("map", Square.named("C3")))
    assert sorted(square.name for square in squares) == ["C3", "C4", "D3", "D4"]


def test_a_grenade_does_not_spare_its_thrower_and_a_sweep_does():
    table = Table(Ada={"gear": ["submachine_gun", "grenade"], "hp": 30})
    table.do("autofire", actor="Ada", targets=["Ada"], dice=[19, 1, 1])
    table.do("throw", actor="Ada", weapon="grenade", targets=["Ada"], dice=[1, 1, 1, 1, 2])
    assert table["Ada"]["hp"] == 26


@pytest.mark.parametrize(("traits", "needed"), [([], 14), (["automatic_fire"], 10)])
def test_automatic_fire_is_at_minus_4_without_its_feat(traits, needed):
    table = Table(Ada={"gear": ["submachine_gun"], "traits": traits}, Bob={})
    table.do("autofire", actor="Ada", targets=["Bob"], dice=[needed - 1])
    table.do("autofire", actor="Ada", targets=["Bob"], dice=[needed, 1, 1, 2])
    assert table["Bob"]["hp"] == 8


def test_a_grenade_carries_5_increments():
    table = Table(Ada={"gear": ["grenade"]}, Bob={})
    table.do("throw", actor="Ada", targets=["Bob"], distance=10, dice=[2, 1, 1, 1, 1])  # a miss, which catches nobody
    assert (table["Ada"]["gear"], table["Bob"]["hp"]) == ([], 10)
