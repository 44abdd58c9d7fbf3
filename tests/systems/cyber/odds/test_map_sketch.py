"""The sketch of a fight on a map or on a site, against the real actions."""

from random import Random

import pytest

from paravent.dice.chance import Roller
from paravent.dice.faces import RandomFaces
from paravent.maps.squares import Square
from paravent.odds.fights.playouts import play_move, play_out, sketch_out
from tests.odds.fights.casts import ask, cyber

# Two rooms, with a door and a window between them.
ROOMS = [
    {"do": "set_map", "width": 12, "height": 6},
    {"do": "draw_wall", "points": "6,0 6,6"},
    {"do": "draw_window", "points": "6,5 6,6"},
    {"do": "draw_door", "points": "6,1 6,2"},
    {"do": "draw", "layer": "cover", "start": "C2", "end": "C3"},
    {"do": "draw", "layer": "cover", "start": "J3", "end": "J4"},
    {"do": "draw", "layer": "dark", "start": "K1", "end": "L2"},
    {"do": "draw", "layer": "difficult", "start": "E1", "end": "E3"},
    {"do": "draw", "layer": "high", "start": "H1", "end": "H3"},
]


def dice(seed):
    return Roller(RandomFaces(Random(seed)))


def varied(seed):
    random = Random(seed)
    sections, start = cyber(random)
    cast, steps = sections["character"], []
    start["fighters"] = list(cast)
    for sheet in cast.values():
        npc = sheet["side"] != "a"
        sheet |= {"npc": npc, "hidden": npc and random.random() < 0.2, "traits": sheet["traits"] + ["guard"] * npc}
        if sheet["side"] == "b":
            sheet["side"] = ""
    cast["Idle"] = {"npc": True, "gear": [random.choice(["knife", "pistol"])]}
    if seed % 3:
        sections["site"] = {"Lab": {"guards": ["Idle"] * (random.random() < 0.4), "squad": 1}}
    if seed % 6 != 1:
        squares = random.sample([Square(x, y).name for x in range(12) for y in range(6)], len(cast))
        steps = [*ROOMS, *[{"do": "set_door", "spot": "6,1.5", "state": "open"}] * (random.random() < 0.5)]
        steps += [{"do": "place", "target": name, "at": at} for name, at in zip(cast, squares, strict=True)]
    return ask("cyber", sections, *steps, {"do": "start_fight", **start}, fire=random.choice(["focus", "spread"]))


@pytest.mark.parametrize("seed", range(int(__import__("os").environ.get("N", 6))))
def test_on_the_same_faces_the_sketch_and_the_real_actions_end_alike(seed):
    asked = varied(seed)
    game, forecaster = asked.begin(asked.worlds[0][0], dice(seed))
    for _ in range(seed % 4):
        if not forecaster.winner(game):
            play_move(game, forecaster)
    while not (forecaster.winner(game) or (sketched := forecaster.sketch(game))):
        assert forecaster.round(game) < 3
        play_move(game, forecaster)
    if forecaster.winner(game):
        return
    lost, faces, game.dice = forecaster.losses(game), dice(seed), dice(seed)
    winner, rounds, losses, _ = sketch_out(faces, *sketched, 1)
    real_winner, real_rounds, real_losses, _ = play_out(game, forecaster, forecaster.round(game))
    assert (winner, rounds, sorted(lost + losses)) == (real_winner, real_rounds, sorted(real_losses))
    assert [each.faces for each in faces.throws] == [each.faces for each in game.dice.throws][: len(faces.throws)]
