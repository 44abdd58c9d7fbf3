"""A space fight played out for its odds, by the real actions or by their sketch."""

import pytest

from paravent.dice.chance import Roller
from paravent.dice.faces import GivenFaces
from paravent.engine.forecast.forecasters import Tactics
from paravent.engine.play.game import Game
from paravent.engine.play.ledger import MemoryLedger
from paravent.odds.fights.playouts import play_move, play_out, sketch_out
from paravent.odds.fights.questions import FORESIGHT
from paravent.systems.extranet.space.forecaster import SpaceForecaster
from tests.systems.extranet import flights
from tests.systems.extranet.table import Table

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def faces(dice):
    return Roller(GivenFaces.typed(dice))


def foresee(table, dice=()):
    """On the part of the campaign that the page of odds takes."""
    world = MemoryLedger(SpaceForecaster.world(table.game()))
    game = Game(table.system, world, FORESIGHT, faces(dice))
    return game, SpaceForecaster(game, table.id("fight"), Tactics())


def sketch_of(table):
    game, forecaster = foresee(table)
    return forecaster.sketch(game)


def test_the_odds_take_the_crews_and_the_scenes_and_leave_the_rest_of_the_campaign(fight):
    for name in ("Eve", "Zed"):
        fight.do("create", kind="character", values={"name": name})
    fight.do("recast", scene="Convoi", participants=["Ada", "Eve"])
    world = SpaceForecaster.world(fight.game())
    assert sorted(each.name for each in world if each.kind == "character") == ["Ada", "Bao", "Dov", "Eve", "Nyx"]


def test_the_only_equipment_worth_trying_is_what_helps_a_shot(fight):
    game, forecaster = foresee(fight)
    assert [key for key, row in game.house.equipment.items() if forecaster.is_arm(row)] == ["targeting_computer"]


def test_those_who_have_not_acted_fire_and_then_the_turn_ends(fight):
    fight.act("Ada", "fire", target="Cargo", dice=[2])
    game, forecaster = foresee(fight)
    moves = [(move.do, move.actor) for move in forecaster.moves(game)]
    assert moves == [("fire", fight.id("Bao")), ("fire", fight.id("Nyx")), ("end_turn", "")]


@pytest.mark.parametrize("cost", [{"gear": {"missile": 1}}, {"skill": "computing"}])
def test_nobody_fires_a_shot_that_would_spend_something(fight, cost):
    fight.do("set_row", table="ship_actions", key="fire", values=cost)
    game, forecaster = foresee(fight)
    assert [move.do for move in forecaster.moves(game)] == ["end_turn"]


def test_an_open_question_on_a_crews_harm_gets_its_default_answer_first(fight):
    fight.act("Ada", "fire", target="Cargo", dice=[6])
    game, forecaster = foresee(fight)
    play_move(game, forecaster)
    assert game.changes[fight.id("Dov")].damage == 1


@pytest.mark.parametrize("answer", [{"bane": "hinder_self"}, {"bane": "lose_actions", "lost": 3}])
def test_what_a_critical_leaves_for_a_later_turn_is_left_to_the_real_rules(fight, answer):
    assert sketch_of(fight)
    fight.act("Ada", "fire", target="Cargo", dice=[1])
    fight.do("answer", **answer)
    fight.do("end_turn", ship="Faucon")
    assert sketch_of(fight) is None


def test_a_turn_given_back_whole_by_a_free_action_is_left_to_the_real_rules(fight):
    """The sketch would end an evasion made in that turn before anyone had fired."""
    fight.act("Ada", "crew_action", action="evade", dice=[10])
    fight.do("answer", boon="free_action")
    assert sketch_of(fight) is None


# The second shot has a disadvantage, and so misses on 6 and 2, unless the first one has ended the evasion.
@pytest.mark.parametrize(("heading", "dice", "rounds"), [(0, [6, 6, 6, 2, 2, 6], 2), (180, [6, 6, 6], 1)])
def test_an_evasion_lasts_until_the_ships_turn_or_a_shot_in_the_thrusters(heading, dice, rounds):
    table = Table({"ship": {"Proie": {"extras": 1}, "Chasseur": {"extras": 2}}})
    table.do("start_fight", dice=[9, 2])
    table.do("place_ship", ship="Proie", x=125, y=100, heading=heading)
    table.do("crew_action", ship="Proie", action="evade", dice=[6])
    table.do("end_turn", ship="Proie")
    ending = ("Chasseur", rounds)
    assert sketch_out(faces(dice), *sketch_of(table), 1)[:2] == play_out(*foresee(table, dice), 1)[:2] == ending


QUICK = {
    "Amphetamine": ({"conditions": ["amphetamine"]}, {}),
    "Computing": ({"skills": ["computing"]}, {"computing": ["Ada"]}),
}


@pytest.mark.parametrize("advantage", QUICK)
@pytest.mark.parametrize(
    ("dice", "order"),
    [
        ([2, 7, 5, 9], "CAB"),  # the better of A's two dice is 7
        ([2, 7, 7, 3, 1, 4, 8], "BAC"),  # A and B tie at 7, then roll 4 and 8
    ],
)
def test_the_sketch_rolls_initiative_as_the_rules_do(advantage, dice, order):
    ada, start = QUICK[advantage]
    table = Table({"ship": {"A": {"pilot": "Ada"}, "B": {"extras": 1}, "C": {"extras": 1}}}, Ada=ada)
    table.do("start_fight", dice=dice, **start)
    assert table["fight"]["order"] == list(order)
    sketch, state = sketch_of(table)
    assert sketch.reordered(faces(dice), state) == state


def dogfight(table, fire="focus"):
    game = table.game()
    return game, SpaceForecaster(game, table.id("fight"), Tactics(fire=fire))


def test_a_sketch_begins_only_at_the_start_of_a_turn(awaiting):
    sketched = []
    for do, fields in (("answer", {"dice": [9, 2]}), ("fire", {"target": "Cargo", "dice": [2]}), (None, {})):
        game, forecaster = dogfight(awaiting)
        sketched.append(bool(forecaster.sketch(game)))
        if do:
            awaiting.do(do, actor="Nyx", **fields)
    assert sketched == [False, True, False]


@pytest.mark.parametrize(("fire", "target"), [("focus", "Faucon"), ("spread", "Cargo")])
def test_fire_goes_to_the_oldest_enemy_or_to_the_opposite_number(table, fire, target):
    for ship, side in (("Faucon", "A"), ("Cargo", "A"), ("Milan", "B"), ("Busard", "B")):
        table.do("edit", target=ship, values={"side": side})
    table.do("start_fight", computing=["Nyx"], dice=[1, 1, 2, 3, 9])
    game, forecaster = dogfight(table, fire)
    assert next(forecaster.moves(game)).target == table.id(target)


def test_the_odds_that_a_shield_comes_back(fight):
    fight.do("edit", target="Faucon", values={"shield": True, "shield_counter": 1})
    assert fight.odds("Ada", "end_turn", ship="Faucon")["shield"] == pytest.approx(0.5)  # 6 or more


def test_players_are_shown_the_odds_of_the_house_rules(fight):
    fight.do("set_house", values={"success_from": 8})
    assert fight.odds("Ada", "fire", actor="Ada", target="Cargo")["hit"] == pytest.approx(0.3)  # 8, 9 or 10
