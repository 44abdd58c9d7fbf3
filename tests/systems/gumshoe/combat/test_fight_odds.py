"""A fight played to its end: what the tactics do, and where its sketch holds."""

from random import Random

import pytest

from paravent.dice.chance import Roller
from paravent.dice.faces import GivenFaces, RandomFaces
from paravent.engine.forecast.forecasters import Tactics
from paravent.engine.forecast.sketches import ENDLESS, death, fall
from paravent.engine.play.game import Game, Occasion
from paravent.odds.fights.playouts import MOST_ROUNDS, play_move, sketch_out
from paravent.systems.gumshoe.combat.fight_odds import GumshoeForecaster
from paravent.systems.gumshoe.core.equipment import empty_guns
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.turn_order import Fight
from tests.systems.gumshoe.moments import FIGHT, ada, do, drive, edit, health, named, played

DUEL = do("start_fight", fighters=["Ada", "Guard"])
TEAM_POOL = ada("fact_finding", ability="law", advantage="team_pool", abilities=["shooting"])


def gunfight(steps, *faces, **tactics):
    table = played(*steps)
    game = Game(table.system, table.ledger, Occasion(), Roller(GivenFaces.typed(faces)))
    return game, GumshoeForecaster(game, game.find(Fight)[0].id, Tactics(**tactics))


def test_tactics_reload_an_empty_gun():
    game, forecaster = gunfight([ada("run_dry"), DUEL], 3)
    play_move(game, forecaster)
    assert empty_guns(game, forecaster.cast[0].id) == ()


def test_tactics_shoot_without_a_spend_rather_than_not_at_all():
    game, forecaster = gunfight([edit("Ada", pools={"shooting": 4}), drive(), DUEL], 1, spend=2)
    play_move(game, forecaster)
    assert game.get(Character, forecaster.cast[0].id).pool("shooting") == 4 - 3  # the cost of shooting in a chase


@pytest.mark.parametrize(
    ("steps", "spend", "covered"),
    [
        ([TEAM_POOL, DUEL], 0, True),
        ([TEAM_POOL, DUEL], 1, False),
        ([DUEL, do("toxin", targets=["Guard"], toxin="sedative"), do("wait", rounds=1, fight="fight")], 0, False),
        ([FIGHT | {"holstered": ["Thug"]}], 0, False),  # he has nothing to draw
        ([DUEL | {"holstered": ["Ada", "Guard"]}, ada("attack", 1, target="Guard", weapon="fists")], 0, False),
    ],
    ids=named,
)
def test_the_sketch_covers_only_a_plain_fight(steps, spend, covered):
    game, forecaster = gunfight(steps, spend=spend)
    assert (forecaster.sketch(game) is not None) is covered


@pytest.mark.parametrize(
    ("steps", "faces", "losses"),
    [
        ([health("Guard", -5), DUEL], (3, 6, 1), (fall(1),)),  # -11
        ([health("Guard", -5), edit("Ada", gear=["heavy_pistol"]), DUEL], (3, 6), (fall(1), death(1))),  # -12
        ([DUEL | {"surprised": ["Ada", "Guard"]}], (4,), ()),  # against 3 + 2
        ([DUEL | {"surprised": ["Ada", "Guard"]}], (5, 6, 1), (fall(1),)),
    ],
)
def test_a_shot_in_the_sketch(steps, faces, losses):
    game, forecaster = gunfight(steps, *faces)
    sketch, state = forecaster.sketch(game)
    assert sketch.step(game.dice, state)[1] == losses


def test_in_the_sketch_the_fuller_pool_goes_first_between_equal_ratings():
    cast = [
        edit("Ada", ratings={"shooting": 4}, pools={"shooting": 3}),
        do("start_fight", fighters=["Ada", "Bob", "Guard"]),
    ]
    game, forecaster = gunfight(cast, 1, 1, 1)
    sketch, state = forecaster.sketch(game)
    for _ in range(3):
        state = sketch.step(game.dice, state)[0]
    assert [forecaster.cast[place].name for place in state.order] == ["Bob", "Ada", "Guard"]


def test_a_long_brawl_is_not_taken_for_an_endless_one():
    giants = [edit(name, ratings={"health": 400}, pools={}, gear=[]) for name in ("Ada", "Guard")]
    game, forecaster = gunfight([*giants, DUEL])
    winner, rounds, *_ = sketch_out(Roller(RandomFaces(Random(0))), *forecaster.sketch(game), 1)
    assert (winner != ENDLESS, rounds > MOST_ROUNDS) == (True, True)


def test_in_the_sketch_a_lone_gun_goes_before_a_higher_rating():
    game, forecaster = gunfight([edit("Ada", gear=[], inhuman=True), DUEL], 1, 1, 1)  # she survives her rush
    sketch, state = forecaster.sketch(game)
    for _ in range(2):
        state = sketch.step(game.dice, state)[0]
    assert [forecaster.cast[place].name for place in state.order] == ["Guard", "Ada"]
