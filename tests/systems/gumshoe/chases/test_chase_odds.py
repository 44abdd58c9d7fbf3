"""The advice on a spend, and the world on which a chase's ending is foretold."""

import pytest

from paravent.dice.chance import Roller
from paravent.dice.faces import GivenFaces
from paravent.engine.forecast.forecasters import Tactics
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.play.prompts import FollowUp
from paravent.odds.fights.playouts import play_move
from paravent.systems.gumshoe.chases.chase_odds import ChaseForecaster, spending
from paravent.systems.gumshoe.chases.lead import Chase
from paravent.systems.gumshoe.chases.sealed_spends import Sealed
from paravent.systems.gumshoe.views import ChaseView
from tests.systems.gumshoe.moments import FIGHT, ada, answer, asked, chase_round, do, drive, health, named, played

FASTER = drive(faster="runner", maximum=20, lead=8)
SWERVING = [FASTER, *chase_round(6, 6), *chase_round(6, 6), ada("swerve")]  # at 8 + 1 + 1
STALKED = [do("surprise", 6, actor="Guard", targets=["Ada"]), answer(1, actor="Ada")]
PACK = [drive(), do("add_pursuer", target="Thug")]


def dilemma(table, player="GM"):
    viewpoint = table.viewpoint(player)
    return spending(viewpoint, viewpoint.find(ChaseView)[0].id, table.id("Ada"), 0, rival_known=player == "GM")


def pursuit(table, **tactics):
    game = Game(table.system, table.ledger, Occasion(), Roller(GivenFaces(())))
    return game, ChaseForecaster(game, game.find(Chase)[0].id, Tactics(**tactics))


@pytest.mark.parametrize(
    ("steps", "faces", "now", "later"),
    [
        ([FASTER], (3, 3), 2, 2),  # 3 + 1 for speed passes
        (SWERVING, (3, 4), -2 * 2, 1),  # no bonus for speed, and doubled
        ([drive(), do("flashback", target="Ada")], (2, 3), 2, -1),  # 2 + 2 passes once
        ([drive(), ada("attack", 1, target="Guard")], (4, 3), 1, 2),  # 4 misses 4 + 1, by as much as 3 misses 4
        ([drive(), do("piggyback", actor="Thug", leader="Ada", ability="driving")], (5, 4), -2, 1),  # 5 misses 4 + 2
        ([*STALKED, drive()], (5, 4), -2, 1),  # likewise
    ],
    ids=["speed", "swerve", "bonus", "attack", "burden", "surprise"],
)
def test_advice_counts_what_is_of_this_round_in_this_round_alone(steps, faces, now, later):
    choice = dilemma(played(*steps))
    leads = [choice.step(Roller(GivenFaces.typed(faces)), choice.state, 0, first).lead for first in (True, False)]
    assert [lead - choice.state.lead for lead in leads] == [now, later]


def test_a_players_advice_gives_a_closed_sheet_4_points_of_the_chase_ability():
    assert [dilemma(played(drive()), player).state.pools for player in ("Ada", "GM")] == [(6, 4), (6, 6)]


@pytest.mark.parametrize(
    ("steps", "covered"),
    [
        (PACK, True),
        ([drive(), ada("attack", 1, target="Guard")], False),
        ([*PACK, health("Thug", -6)], False),
        ([*STALKED, drive()], False),
    ],
    ids=named,
)
def test_the_sketch_declines_a_round_unlike_the_next(steps, covered):
    game, forecaster = pursuit(played(*steps))
    assert (forecaster.sketch(game) is not None) is covered


def test_tactics_spend_what_another_chase_has_left():
    table = played(drive(), drive(pursuer="Thug", name="Other"), ada("chase_spend", chase="Other", spend=4))
    game, forecaster = pursuit(table, spend=3)
    play_move(game, forecaster)
    assert [each.spend for each in game.find(Sealed, f"in:{forecaster.id}")] == [6 - 4]


@pytest.mark.parametrize(
    ("steps", "names"), [([drive()], ["Guard"]), ([drive(pursuer="Bob")], []), ([drive(), health("Guard", -6)], [])]
)
def test_only_an_npc_still_in_pursuit_may_be_doubled(steps, names):
    game, forecaster = pursuit(played(*steps))
    assert [each.name for each in forecaster.doubled(game)] == names


def test_a_chase_is_foretold_from_the_start_of_its_round_with_all_else_kept():
    table = played(FIGHT, do("shock", targets=["Bob"]), drive(), ada("chase_spend", spend=3))
    assert asked(table) == ["face_shock", "seal_spend"]
    table.ledger = MemoryLedger(ChaseForecaster.world(table.game()))
    game = table.game()
    assert (asked(table), game.find(Sealed)) == (["face_shock"], [])
    assert [each.action.do for each in game.find(FollowUp)] == ["reassess"]


def test_a_chase_that_has_just_begun_is_in_its_first_round():
    game, forecaster = pursuit(played(drive()))
    assert forecaster.round(game) == 1


@pytest.mark.parametrize(
    ("steps", "stakes"),
    [
        ([drive(lead=7), *chase_round(4, 4), ada("sudden_escape")], {"success": 2 / 6, "escaped": 2 / 6}),  # 4 + 1
        ([drive(), ada("chase_spend")], {"success": 3 / 6}),  # 4
        ([drive(lead=1), do("jump", actor="Guard")], {"success": 2 / 6, "caught": 2 / 6}),  # 5
        ([ada("attack", target="Guard", called_shot="held")], {"hit": 1 / 6, "disarm": 1 / 6}),  # 3 + 3
        ([ada("attack", target="Guard")], {"hit": 4 / 6, "drop": 4 / 6 * 1 / 6}),  # from 0, only a 6 reaches -6
    ],
    ids=named,
)
def test_what_is_at_stake(steps, stakes):
    fields = {name: value for name, value in steps[-1].items() if name != "dice"}
    odds = played(*steps[:-1]).odds("GM", **fields)
    assert {name: odds[name] for name in stakes} == pytest.approx(stakes)
