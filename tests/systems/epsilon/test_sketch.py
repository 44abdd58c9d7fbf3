"""The odds of a whole fight: what the sketch declines, and the quick solver against the turn-by-turn one."""

from copy import copy

import pytest

from paravent.dice.distribution import Budget
from paravent.engine.forecast.forecasters import Tactics
from paravent.engine.forecast.sketches import fall
from paravent.odds.counting.sampling import Drawing
from paravent.odds.fights.attrition_solver import solve_attrition
from paravent.odds.fights.general_solver import solve
from paravent.odds.fights.outlook import Opening, Tally
from paravent.systems.epsilon.fight_odds import EpsilonForecaster
from tests.odds.fights.casts import ask
from tests.systems.epsilon.table import Table


def fight(house=None, **ada):
    """Ada, the guard and Bruno play in that order, and each hit takes one point."""
    sheet = {"hp": 1, "gear": ["dart_pistol"]}
    table = Table(
        {"stun_seconds": 12} | (house or {}),
        Ada=sheet | {"reaction": 2} | ada,
        Guard=sheet | {"reaction": 1, "npc": True, "hp": 2},
        Bruno=sheet,
    )
    table.do("start_fight")
    return table


def sketch_of(table):
    game = table.game()
    return EpsilonForecaster(game, table.id("fight"), Tactics()).sketch(game)


def test_one_dodge_is_enough_to_leave_a_fight_to_the_real_rules():
    table = fight()
    assert sketch_of(table)
    table.do("dodge", actor="Ada")
    assert sketch_of(table) is None


def test_so_is_one_fighter_with_nothing_to_strike_with():
    natural = [key for key, row in fight().system.house().weapons.items() if row.natural]
    assert sketch_of(fight({"weapons": {key: {"natural": False} for key in natural}}, gear=[])) is None


@pytest.mark.parametrize(("removed", "losses"), [("Guard", ()), ("Ada", (fall(0),))])
def test_someone_removed_once_the_fight_has_ended_is_left_out_of_its_ending(removed, losses):
    table = fight()
    id = table.id("fight")
    table.do("edit", target="Guard", values={"hp": 0})
    table.do("remove", target=removed)
    forecaster = EpsilonForecaster(game := table.game(), id, Tactics())
    assert (forecaster.winner(game), forecaster.losses(game)) == ("players", losses)


def assert_solved_alike(sketch, state):
    quick, slow, openings = Tally(), Tally(), [Opening(state, 1, 1)]
    solve_attrition(sketch.attrition(state), openings, quick, Budget(10**6))
    solve(sketch, openings, slow, Budget(10**6))
    assert quick.winners == pytest.approx(slow.winners, abs=1e-8)
    assert [quick.rounds[each] for each in range(1, 5)] == pytest.approx([slow.rounds[each] for each in range(1, 5)])


@pytest.mark.parametrize("victim", ["Ada", "Guard", "Bruno"])
@pytest.mark.parametrize("later", range(3))
def test_a_stun_under_way_costs_the_same_turns_in_both_solvers(victim, later):
    """Begun in the guard's turn: the victim plays before it, in it or after it."""
    table = fight(hp=3)
    table.do("end_turn", actor="Ada")
    table.do("edit", target=victim, values={"stunned": True})
    sketch, state = sketch_of(table)
    for _ in range(later):
        state = next(s for seed in range(99) if not isinstance(s := sketch.step(Drawing(seed), copy(state))[0], str))
    assert_solved_alike(sketch, state)


def test_the_stun_of_someone_who_has_fallen_keeps_no_side_in_the_fight():
    table = fight()
    table.do("edit", target="Bruno", values={"stunned": True, "hp": 0})
    assert_solved_alike(*sketch_of(table))


@pytest.mark.parametrize(
    ("others", "duel", "attrition"),
    [
        ({"B": {}}, True, True),
        ({"B": {"gear": ["taser"]}}, False, True),
        ({"B": {"bleeding": True}}, False, False),
        ({"B": {}, "C": {"reaction": 1}}, False, False),  # three camps
    ],
)
def test_the_quick_solvers_take_only_the_fights_that_they_cover(others, duel, attrition):
    game, forecaster = ask("epsilon", {"character": {"A": {"reaction": 2}} | others}).begin({}, Drawing())
    sketch, state = forecaster.sketch(game)
    found = sketch.attrition(state)
    assert (bool(found and found.is_duel(state)), bool(found)) == (duel, attrition)


def test_a_dodge_is_left_to_the_real_rules():
    asked = ask("epsilon", {"character": {"A": {"reaction": 2}, "B": {}}}, {"do": "dodge", "actor": "B"})
    game, forecaster = asked.begin(asked.draw(Drawing()), Drawing())
    assert forecaster.sketch(game) is None
