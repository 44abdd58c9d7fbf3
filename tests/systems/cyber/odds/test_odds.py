"""The sketch of a fight against the real actions, the tactics that play it, and what a player's odds assume."""

from copy import copy
from dataclasses import replace

import pytest

from paravent.dice.chance import Roller
from paravent.dice.faces import GivenFaces
from paravent.engine.secrets.known_world import KnownWorld
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.systems.cyber.sheet import Creature
from tests.systems.cyber.table import FOE, KNIFE, Table, forecaster, on_a_map

PISTOL = {"gear": ["pistol"]}
HOUSE = {"weapons": {"laser": {"category": "ranged", "damage": "2d6", "energy": True}}}


def sketched(table):
    game, fight = forecaster(table)
    return fight.sketch(game)


def moves(table):
    game, fight = forecaster(table)
    return list(fight.moves(game))


def dice(faces):
    return Roller(GivenFaces.typed(faces))


@pytest.mark.parametrize(
    ("ada", "bob", "faces", "hp"),
    [
        (PISTOL, {"hp": 30, "fortitude": 20}, [15, 6, 6, 1], -1),  # a natural 1 fails the save
        (PISTOL, {"hp": 30, "fortitude": -20}, [15, 6, 6, 20], 18),
        (PISTOL, {"hp": 12}, [15, 6, 6, 2], -1),  # the save is made even at 0
        (PISTOL, {"reduction": 5}, [15, 1, 1], 10),
        ({"gear": ["laser"]}, {"reduction": 5}, [15, 1, 1], 8),
        (PISTOL, {"hp": 3, "constitution": 0}, [15, 1, 1], 1),
        (PISTOL, {"hp": 30, "constitution": 0}, [20, 3, 3], 24),  # no roll to confirm
        (PISTOL | {"base_attack": 6}, {"hp": 5}, [15, 3, 3, 15, 2, 2], -1),  # the second shot is for Cyd
    ],
)
def test_on_the_same_faces_a_sketch_and_a_real_shot_agree(ada, bob, faces, hp):
    table = Table(HOUSE, Ada=ada, Bob=FOE | KNIFE | bob, Cyd=FOE | KNIFE).fight("Ada", "Cyd", "Bob")
    sketch, before = sketched(table)
    table.do("attack", actor="Ada", target="Bob", full=True, dice=faces[:3] if "base_attack" in ada else faces)
    if "base_attack" in ada:
        table.do("attack", actor="Ada", target="Cyd", dice=faces[3:])
    after, _, _ = sketch.step(dice(faces), before)
    real = sketched(table)[1]
    assert table["Bob"]["hp"] == hp
    assert after == replace(real, flat_footed=after.flat_footed)  # a sketch lifts that as the next turn is played


def test_in_a_sketch_a_shot_that_armour_stops_does_not_reopen_a_wound():
    table = Table(Ada=PISTOL, Bob=FOE | KNIFE | {"hp": -3, "reduction": 5})
    table.do("wait", hours=1, rounds=1, dice=[1, 1])  # he stabilises alone, then wakes
    table.do("end_state", target="Bob", state="untended")
    sketch, before = sketched(table.fight("Ada", "Bob"))
    after, losses, _ = sketch.step(dice([15, 1, 1]), copy(before))
    assert (losses, after.fates) == ((), before.fates)


def test_in_a_sketch_whoever_is_dying_stops_bleeding_on_becoming_a_diehard():
    table = Table(Ada=PISTOL, Bob=FOE | KNIFE, Cyd=FOE | KNIFE).fight("Ada", "Bob", "Cyd")
    table.do("edit", target="Bob", values={"hp": -3})
    table.do("edit", target="Bob", values={"traits": ["diehard"]})
    sketch, now = sketched(table)
    now, _, _ = sketch.step(dice([1]), now)  # Ada misses
    table.do("attack", actor="Ada", target="Cyd", full=True, dice=[1])
    assert (now.hp[1], now.fates[1]) == (table["Bob"]["hp"], table["Bob"]["fate"]) == (-3, "disabled")


def test_a_sketch_covers_someone_who_came_in_dying():
    table = Table(Ada=PISTOL, Bob=FOE | KNIFE | {"hp": -3}, Cyd=FOE | KNIFE).fight("Ada", "Bob", "Cyd")
    assert sketched(table)
    table.do("end_turn", actor="Ada", dice=[50])
    assert (table["fight"]["turn"], table["Bob"]["hp"]) == ("Cyd", -4)


def test_the_tactics_take_the_weapon_that_one_arm_can_hold():
    table = Table(Ada={"gear": ["assault_rifle", "pistol"], "implants": ["arm"]}, Bob=FOE)
    table.do("put_away", actor="Ada")  # so that she drops nothing
    table.do("switch_off", target="Ada", implant="arm")
    assert moves(table.fight("Ada", "Bob"))[0].weapon == "pistol"


@pytest.mark.parametrize(("faces", "first"), [([10, 12], "Ada"), ([10, 13], "Ada"), ([10, 14], "Bob")])
def test_a_sketch_rolls_initiative_as_a_real_fight_does(faces, first):
    def begun(faces):
        table = Table(Ada=KNIFE | {"initiative": 3}, Bob=FOE | KNIFE)
        table.do("start_fight", dice=faces)
        return table

    (sketch, state), real = sketched(begun([1, 20])), begun(faces)
    anew, expected = sketch.reordered(dice(faces), state), sketched(real)[1]
    assert real["fight"]["turn"] == first
    assert (anew.turn, anew.order) == (expected.turn, expected.order)


@pytest.mark.parametrize(("weapon", "covered"), [("pistol", False), ("knife", True)])
def test_a_sketch_counts_one_magazine_each(weapon, covered):
    table = Table(Ada={"gear": [weapon] * 2}, Bob=FOE | KNIFE).fight("Ada", "Bob")
    assert (sketched(table) is not None) == covered


def test_the_tactics_end_the_turn_once_they_have_attacked():
    table = Table(Ada=PISTOL, Bob=FOE).fight("Ada", "Bob")
    table.do("attack", actor="Ada", target="Bob", dice=[1])
    assert [move.do for move in moves(table)] == ["end_turn"]


def test_the_tactics_do_not_close_in_on_someone_off_the_map():
    table = on_a_map(Ada=("A1", KNIFE), Bob=("", FOE)).fight("Ada", "Bob")
    table.do("place", target="Bob")
    assert [move.do for move in moves(table)] == ["attack", "end_turn"]


def test_the_tactics_stop_short_of_a_friend_in_a_corridor():
    table = on_a_map(Ada=("A1", KNIFE), Cyd=("I1", {}), Bob=("J1", FOE))
    table.do("draw", layer="walls", start="A2", end="T2")
    table.fight("Ada", "Bob")
    assert [move.to for move in moves(table) if move.do == "move"] == ["H1"]


def known(table, name):
    return KnownWorld(table.viewpoint("Ada")).get(table.id(name))


def test_a_players_odds_take_a_stable_stranger_to_be_at_minus_1():
    assert known(Table(Ada={}, Bob=FOE | {"hp": -7, "implants": ["nanites"]}), "Bob").hp == -1


def test_a_players_odds_add_nothing_to_an_open_sheet():
    drone = known(Table(Ada={}, Drone={"constitution": 0}), "Drone")
    assert (drone.rampart, drone.extra_wounds, drone.wounds_lost) == (0, 0, 0)


def test_the_odds_of_a_closed_sheet_rest_on_the_stand_ins():
    table = Table(Ada={}, Boss={"npc": True, "hp": 90, "ac": 30, "fortitude": 12, "constitution": 20})
    view = table.viewpoint("Ada")
    known = KnownWorld(view).get(table.id("Boss"))
    assert (known.hp, known.ac, known.fortitude, known.reflex, known.threshold(unfiltered(view).house)) == (
        13,
        14,
        2,
        2,
        12,
    )


@pytest.mark.parametrize(
    ("fields", "sketched"),
    [({}, True), ({"gear": ["gel_pistol"]}, False), ({"gear": []}, False), ({"nonlethal": 1}, False)],
)
def test_a_sketch_declines_what_it_does_not_cover(fields, sketched):
    table = Table(Ada={"gear": ["pistol"]} | fields, Bob={"npc": True, "gear": ["knife"]})
    table.do("start_fight", dice=[20, 1])
    game, fight = forecaster(table)
    assert bool(fight.sketch(game)) == sketched


@pytest.mark.parametrize("vitality", [False, True])
def test_a_players_odds_know_the_threshold_or_the_wounds_of_an_open_sheet(vitality):
    boss = {"npc": True, "open_sheet": True, "constitution": 14, "rampart": 4, "extra_wounds": 3, "wounds_lost": 5}
    table = Table({"vitality": vitality}, Ada={}, Boss=boss)
    view = table.viewpoint("Ada")
    known, house = KnownWorld(view).get(table.id("Boss")), unfiltered(view).house
    assert isinstance(known, Creature)
    assert (known.wounds(house) if vitality else known.threshold(house)) == (12 if vitality else 18)  # 14+3-5; 14+4


@pytest.mark.parametrize(("fields", "hit"), [({}, 0.35), ({"nonlethal": 20}, 0.6)])
def test_a_players_odds_know_that_an_unconscious_foe_is_helpless(fields, hit):
    table = Table(Ada={"gear": ["pistol"]}, Guard={"npc": True} | fields)
    assert table.odds("Ada", "attack", actor="Ada", target="Guard")["hit"] == pytest.approx(hit)  # AC 14, or 9


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("set_house", {"values": {"vitality": True}}),
        ("create", {"kind": "site", "values": {"name": "L", "category": "sensitive"}}),
    ],
)
def test_a_sketch_covers_neither_wounds_nor_a_site_with_drones(do, fields):
    table = Table(Ada=KNIFE, Bob=FOE | KNIFE)
    table.do(do, **fields)
    table.do("start_fight", dice=[20, 1])
    game, fight = forecaster(table)
    assert fight.sketch(game) is None


def test_the_odds_of_dropping_a_foe():
    table = Table(Ada=KNIFE | {"melee": 20}, Bob={"hp": 1, "helmet": True}, Cyd={"hp": 30})
    odds = [table.odds("GM", "attack", actor="Ada", target=name).get("drop", 0) for name in ("Bob", "Cyd")]
    # 2 or more on 1d4, or any critical: a threat (19-20) confirmed twice.
    assert odds == [pytest.approx(0.95 * 0.75 + 0.1 * 0.95**2 * 0.25), 0]
