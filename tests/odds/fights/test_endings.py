"""Whole fights and chases, against figures worked out by hand."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from typer.testing import CliRunner

from paravent.cli.app import app
from paravent.dice.distribution import Budget
from paravent.engine.forecast.forecasters import Tactics
from paravent.odds.counting.sampling import Drawing
from paravent.odds.fights import endings
from paravent.odds.fights.attrition_solver import solve_attrition
from paravent.odds.fights.duel_solver import solve_duel
from paravent.odds.fights.general_solver import solve
from paravent.odds.fights.outlook import Opening, Tally
from paravent.odds.fights.playouts import play_move, sketch_out
from paravent.odds.fights.what_if import WhatIf, varied
from paravent.odds.fights.wording import chance_in_words
from paravent.scenario.endings import question_of
from paravent.scenario.reading import read_file
from tests.odds.fights.casts import ask

SYSTEMS = Path(__file__).parents[2] / "systems"


def outlook(asked):
    *_, last = endings.outlooks(asked)
    return last


def ships(**fleet):
    return {"ship": {name: {"extras": 1} | sheet for name, sheet in fleet.items()}}


def test_a_duel_of_one_shot_each_is_a_geometric_series():
    # Each destroys the other on a 6 or more, and A shoots first: 1/2 + 1/8 + ... = 2/3. A round ends it 3 times in 4.
    fleet = ships(A={"hit": ["cockpit"]}, B={"hit": ["cockpit"]})
    found = outlook(ask("extranet", fleet, {"do": "start_fight", "dice": [9, 2]}))
    assert found.winners.outcomes == pytest.approx({"A": 2 / 3, "B": 1 / 3})
    assert found.tolls == {"A": {"wrecked": pytest.approx(1 / 3)}, "B": {"wrecked": pytest.approx(2 / 3)}}
    assert (found.rounds[1], found.rounds[2], found.mean_rounds) == pytest.approx((3 / 4, 3 / 16, 4 / 3))
    # With initiative still to be rolled, it is even.
    assert outlook(ask("extranet", fleet)).winners.outcomes == pytest.approx({"A": 0.5, "B": 0.5})


def test_house_rules_count():
    # Hitting on a 10 alone: A wins 0.1 / (1 − 0.81).
    fleet = ships(A={"hit": ["cockpit"]}, B={"hit": ["cockpit"]}) | {"house": {"success_from": 10}}
    found = outlook(ask("extranet", fleet, {"do": "start_fight", "dice": [9, 2]}))
    assert found.winners.outcomes["A"] == pytest.approx(0.1 / 0.19)


def test_a_side_named_like_the_unnamed_one_is_still_another():
    cast = {"A": {"hp": 1, "reaction": 1}, "B": {"hp": 1, "npc": True, "side": "players"}}
    assert outlook(ask("epsilon", {"character": cast})).winners.outcomes.keys() == {"A", "players"}


def test_a_fight_that_cannot_end_is_reported_as_such():
    assert outlook(ask("extranet", ships(A={"armed": False}, B={"armed": False}))).winners.outcomes == {
        "endless": pytest.approx(1)
    }
    feathers = {"weapon": {"feather": {"skill": "melee", "damage": "0"}}}
    cast = {"character": {"A": {"gear": ["feather"], "reaction": 1}, "B": {"gear": ["feather"]}}}
    # A double adds 1d6 whatever the weapon, so even this ends.
    assert "endless" not in outlook(ask("epsilon", feathers | cast)).winners.outcomes


def test_so_is_one_simulated_with_the_real_rules():
    plated = {"ac": 30, "reduction": 50, "constitution": 0, "gear": ["knife"]}
    cast = {"character": {"A": plated, "B": plated | {"gear": ["taser"]}}}
    found = next(endings.outlooks(ask("cyber", cast)))
    assert (found.method, found.winners.outcomes, found.mean_rounds) == ("rules", {"endless": 1}, None)


@pytest.mark.parametrize("fire", ["focus", "spread"])
def test_the_matrix_and_the_general_solver_agree(fire):
    sheets = {"A": ("red", 7, 4), "B": ("blue", 5, 3), "C": ("red", 3, 2), "D": ("blue", 6, 1)}
    cast = {
        name: {"side": side, "hp": hp, "reaction": reaction, "gear": ["shotgun"]}
        for name, (side, hp, reaction) in sheets.items()
    }
    game, forecaster = ask("epsilon", {"character": cast}, fire=fire).begin({}, Drawing())
    sketch, state = forecaster.sketch(game)
    found = agree(sketch, state, lambda opening, *rest: solve_attrition(sketch.attrition(state), [opening], *rest))
    assert found.losses[1] > 0.001  # somebody dies


def agree(sketch, state, quicker):
    one, other, opening = Tally(), Tally(), Opening(state, 1.0, 1)
    solve(sketch, [opening], one, Budget(10**6))
    quicker(opening, other, Budget(10**6))
    for figures in ("winners", "rounds", "losses"):
        ours, theirs = getattr(one, figures), getattr(other, figures)
        assert all(ours[key] == pytest.approx(theirs[key], abs=1e-9) for key in {*ours, *theirs})
    return one


@pytest.mark.parametrize("moves", range(5))
def test_they_agree_on_stuns_even_those_under_way(moves):
    sheets = {"A": ("red", 4, "taser"), "B": ("blue", 3, "taser"), "C": ("red", 2, "knife")}
    cast = {
        name: {"side": side, "hp": 11, "reaction": reaction, "gear": [gun], "skills": {"firearms": 4}}
        for name, (side, reaction, gun) in sheets.items()
    }
    cast["C"]["stunned"] = True
    game, forecaster = ask("epsilon", {"character": cast, "house": {"stun_seconds": 12}}).begin({}, Drawing(2))
    for _ in range(moves):
        play_move(game, forecaster)
    sketch, state = forecaster.sketch(game)
    agree(sketch, state, lambda opening, *rest: solve_attrition(sketch.attrition(state), [opening], *rest))


@pytest.mark.parametrize("turn", [0, 1])
def test_so_does_the_solver_of_duels(turn):
    cast = {"A": {"hp": 30, "reaction": 2, "gear": ["shotgun"]}, "B": {"hp": 11, "gear": ["assault_rifle"]}}
    game, forecaster = ask("epsilon", {"character": cast}).begin({}, Drawing())
    sketch, state = forecaster.sketch(game)
    state = replace(state, turn=turn)
    agree(sketch, state, partial(solve_duel, sketch.attrition(state)))


def test_a_long_fight_is_not_an_endless_one():
    giant = {"hp": 9999, "gear": ["light_pistol"]}
    asked = ask("epsilon", {"character": {"A": giant, "B": giant}})
    found = outlook(asked)
    assert (found.method, found.winners.outcomes) == ("exact", pytest.approx({"A": 0.5, "B": 0.5}))  # they are alike
    game, forecaster = asked.begin({}, Drawing())
    winner, rounds, *_ = sketch_out(Drawing(), *forecaster.sketch(game), 1)
    assert winner in "AB"
    assert rounds == pytest.approx(found.mean_rounds, rel=0.1)


def test_what_a_simulation_never_saw_is_not_called_impossible():
    # 0.97 ** 100 is just under 1 in 20.
    shown = [chance_in_words(*asked, "en") for asked in ((0, 100), (1, 100), (0.5, 100), (0, 9604), (0, 0), (1, 0))]
    assert [each.replace("\u00a0", "") for each in shown] == ["<3%", ">97%", "50%", "<1%", "0%", "100%"]


def test_one_more_ship_has_a_crew_of_its_own_and_flies_with_the_first():
    fleet = {"A": {"pilot": "P", "hit": ["cockpit"]}, "B": {"extras": 1, "hit": ["cockpit"]}}
    asked = ask("extranet", {"character": {"P": {}}, "ship": fleet}, {"do": "start_fight", "dice": [9, 2]})
    forecaster = asked.example()
    found = outlook(varied(asked, forecaster, WhatIf(more=forecaster.cast[0].id)))
    # A, B, then the newcomer, each destroying on 1 in 2. B is left against the newcomer, who shoots first, 1 time in
    # 4, and the round begins again 1 time in 8: B wins (1/4 × 1/3) / (7/8).
    assert found.winners.outcomes == pytest.approx({"A": 19 / 21, "B": 2 / 21})


def test_what_lasts_a_round_is_played_by_the_real_rules_and_the_answer_stays_exact():
    cast = {"character": {name: {"ratings": {"athletics": 6, "health": 6}} for name in "AB"}}
    there_and_back = [{"do": "chase_round", "dice": dice} for dice in ([5, 4], [4, 5])]
    steps = [{"do": "start_chase", "runner": "A", "pursuer": "B", "maximum": 4}, *there_and_back]
    plain = outlook(ask("gumshoe", cast, *steps))
    swerving = outlook(ask("gumshoe", cast, *steps, {"do": "swerve", "actor": "A"}))
    # From 2 out of 4, any doubled change ends it: the runner needs at least the pursuer's die, 21 times in 36.
    assert (swerving.method, swerving.winners.outcomes["escaped"]) == ("exact", pytest.approx(21 / 36))
    assert swerving.rounds == {1: pytest.approx(1)} != plain.rounds


def test_a_simulation_says_so_and_reports_its_progress(monkeypatch):
    monkeypatch.setattr(endings, "_REAL_MOVES", 300)
    cast = {"character": {"A": {"hp": 3}, "B": {"hp": 3}}}  # fists do no lethal damage, which the sketch declines
    *early, last = endings.outlooks(ask("cyber", cast))
    assert 0 < early[0].progress < early[-1].progress < last.progress == 1
    assert (last.method, last.winners.margin) == ("rules", pytest.approx(0.98 / last.winners.samples**0.5))


def test_steps_that_may_leave_nobody_to_fight():
    found = outlook(question_of(read_file(SYSTEMS / "extranet" / "examples" / "space-broadside.toml"), Tactics()))
    assert found.winners.outcomes["no_fight"] == pytest.approx(0.125, abs=found.winners.margin + 1e-9)


def test_the_command_takes_tactics():
    def run(*options):
        return CliRunner().invoke(app, ["odds", str(SYSTEMS / "gumshoe/examples/gumshoe-chase.toml"), *options])

    idle, eager = (json.loads(run("--to-end", "--json", *more).stdout) for more in ([], ["--spend", "2"]))
    assert eager["outcomes"]["escaped"] > idle["outcomes"]["escaped"] + 0.1
    assert eager["tactics"] == {"spend": 2, "rival_spend": 0}
    assert "The runner escapes 74.4%" in " ".join(run("--to-end").stdout.split())
    assert (run("--spend", "2").exit_code, run("--to-end", "--of", "Max.pools").exit_code) == (2, 2)
