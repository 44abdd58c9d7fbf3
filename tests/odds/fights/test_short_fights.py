"""Sketches against the real actions, in fights so short that bleeding, stuns and dying decide them."""

import pytest

from paravent.odds.fights.playouts import play_out, sketch_out
from tests.odds.fights.casts import ask
from tests.odds.fights.test_agreement import dice


def fighters(**sheets):
    return {name: {"side": name[0]} | sheet for name, sheet in sheets.items()}


def epsilon(house, **sheets):
    ranked = {name: {"reaction": 3 - place} | sheet for place, (name, sheet) in enumerate(sheets.items())}
    return "epsilon", {"house": house, "character": fighters(**ranked)}


def cyber(**sheets):
    armed = {name: {"ranged": 4, "gear": ["pistol"]} | sheet for name, sheet in sheets.items()}
    return "cyber", {"character": fighters(**armed)}


BLEEDS, TASER = {"bleeding": True}, {"gear": ["taser"], "skills": {"firearms": 3}}
FIGHTS = {
    "bleeding out": epsilon({"dead_at": -2}, A={"hp": 6}, B1={"hp": 1} | BLEEDS, B2={"hp": 6}),
    "two bleed": epsilon({"dead_at": -3}, A1={"hp": 3} | BLEEDS, B={"hp": 8}, A2={"hp": 4} | BLEEDS),
    "death at zero": epsilon({"dead_at": 0}, A={"hp": 4} | BLEEDS, B1={"hp": 2}, B2={"hp": 1}),
    "short stuns": epsilon({"stun_seconds": 12}, A={"hp": 5} | TASER, B1={"hp": 3} | BLEEDS, B2={"hp": 5} | TASER),
    "stunned at first": epsilon({"stun_seconds": 7}, A={"hp": 4, "stunned": True}, B={"hp": 4}),
    "dying": cyber(A={"hp": 20}, B1={"hp": 1}, B2={"hp": 12}),
    "diehard": cyber(A={"hp": 14, "reduction": 2}, B1={"hp": 4, "traits": ["diehard"]}, B2={"hp": 5}),
    "nanites": cyber(A={"hp": 16}, B1={"hp": 2, "implants": ["nanites"]}, B2={"hp": 7, "constitution": 0}),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", FIGHTS, ids=lambda name: f"{FIGHTS[name][0]} {name}")
def test_they_end_alike_on_the_same_faces(name, seed):
    game, forecaster = ask(*FIGHTS[name]).begin({}, dice(seed))
    winner, rounds, losses, _ = sketch_out(dice(seed), *forecaster.sketch(game), 1)
    game.dice = dice(seed)
    real_winner, real_rounds, real_losses, _ = play_out(game, forecaster, forecaster.round(game))
    assert (winner, rounds, sorted(losses)) == (real_winner, real_rounds, sorted(real_losses))
