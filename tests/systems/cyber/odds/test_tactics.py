"""What a fight played for its odds does by itself, and what a player's odds know."""

import pytest

from paravent.engine.secrets.known_world import KnownWorld
from paravent.odds.counting.sampling import Drawing
from paravent.odds.fights.playouts import play_move
from paravent.systems.cyber.sheet import Creature
from tests.odds.fights.casts import ask
from tests.systems.cyber.table import Table, forecaster, on_a_map


def begun(ada, *steps):
    cast = {"Ada": {"initiative": 30, "gear": ["knife"]} | ada, "Guard": {"npc": True, "gear": ["knife"]}}
    asked = ask("cyber", {"character": cast}, *steps)
    return asked.begin(asked.draw(Drawing()), Drawing())


@pytest.mark.parametrize(
    ("ada", "sketched"),
    [
        ({}, True),
        ({"gear": []}, False),
        ({"gear": ["taser"]}, False),
        ({"nonlethal": 1}, False),
        ({"dexterity": 0}, False),
    ],
    ids=str,
)
def test_a_sketch_declines_a_fighter_that_it_does_not_cover(ada, sketched):
    game, forecaster = begun(ada)
    assert (forecaster.sketch(game) is not None) == sketched


@pytest.mark.parametrize(("speed", "reached"), [(6, 8), (3, 6), (0, 0)])
def test_whoever_can_reach_nobody_closes_in_by_two_moves_at_most(speed, reached):
    places = [{"do": "place", "target": name, "at": at} for name, at in (("Ada", "A1"), ("Guard", "A10"))]
    game, forecaster = begun({"speed": speed}, {"do": "set_map", "width": 10, "height": 10}, *places)
    play_move(game, forecaster)
    ada = next(each for each in game.find(Creature) if each.name == "Ada")
    assert ada.at[1:] == str(1 + reached)


@pytest.mark.parametrize("hp", [0, -1, -10])
def test_a_players_odds_take_a_closed_sheet_to_be_as_hurt_as_it_looks(hp):
    table = Table(Ada={}, Guard={"npc": True, "hp": hp, "max_hp": 40})
    assert KnownWorld(table.viewpoint("Ada")).get(table.id("Guard")).hp == hp


def test_a_players_odds_know_nothing_of_their_own_tracker_or_record():
    table = Table(Ada={"tracker": True, "on_record": True})
    known = KnownWorld(table.viewpoint("Ada")).get(table.id("Ada"))
    assert (known.tracker, known.on_record) == (False, False)


def test_a_coup_de_grace_spends_a_round_and_gives_the_killer_away():
    table = Table(Ada={"npc": True, "hidden": True, "gear": ["pistol"]}, Guard={"hp": -9, "max_hp": 10})
    before = table["Ada"]["loaded"]["pistol"]
    table.do("coup_de_grace", actor="Ada", target="Guard", weapon="pistol", distance=1, dice=[1, 1, 1, 1])
    assert (table["Ada"]["loaded"]["pistol"], table["Ada"]["hidden"]) == (before - 1, False)


@pytest.mark.parametrize(
    ("step", "line"),
    [
        ({"do": "charge", "actor": "Ada", "target": "Guard", "distance": 2, "dice": [1]}, "Ada charges."),
        ({"do": "seine", "targets": ["Ada"], "dice": [20]}, "Ada swallows a mouthful of the Seine."),
        (
            {
                "do": "attack",
                "actor": "Ada",
                "target": "Guard",
                "weapon": "assault_rifle",
                "mode": "burst",
                "dice": [1],
            },
            "Ada lacks Burst Fire: the burst counts as a single shot.",
        ),
    ],
    ids=["charge", "seine", "burst"],
)
def test_the_journal_says_what_was_done(step, line):
    table = Table(Ada={"gear": ["knife", "assault_rifle"]}, Guard={"npc": True})
    table.do(**step)
    assert line in table.read("Ada")


def test_tokens_go_with_the_map():
    table = Table(Ada={})
    table.do("set_map")
    table.do("place", target="Ada", at="B2")
    table.do("remove_map")
    assert table["Ada"]["at"] == ""


def test_a_correction_may_decide_a_fight():
    table = Table(Ada={}, Guard={"npc": True})
    table.do("start_fight", dice=[15, 5])
    table.do("edit", target="Guard", values={"hp": -10})
    assert not table.ledger.find("fight", "running")


def test_the_tactics_close_in_next_to_the_foe_and_throw_nothing():
    table = on_a_map(Ada=("A1", {"gear": ["knife"]}), Bob=("K1", {"npc": True}))
    table.do("start_fight", dice=[20, 1])
    game, fight = forecaster(table)
    assert [move.to for move in fight.moves(game) if move.do == "move"] == ["J1"]  # two moves of 6
    assert [fight.is_arm(game.house.weapons[key]) for key in ("pistol", "grenade")] == [True, False]
