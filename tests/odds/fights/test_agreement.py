"""Each sketch against the real actions, so that the two cannot drift."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from paravent.dice.chance import Roller
from paravent.dice.faces import RandomFaces
from paravent.engine.forecast.sketches import ENDLESS
from paravent.odds.counting.sampling import Drawing
from paravent.odds.fights.endings import outlooks
from paravent.odds.fights.playouts import play_move, play_out, sketch_out
from tests.odds.fights.casts import CASTS, ask, question

CASTS_TRIED, GAMES_EACH = 40, 4


def dice(seed):
    return Roller(RandomFaces(Random(seed)))


@pytest.mark.parametrize("name", CASTS)
def test_on_the_same_faces_a_sketch_and_the_real_actions_end_alike(name):
    compared, endings = 0, set()
    for cast in range(CASTS_TRIED):
        asked = question(name, cast)
        for seed in range(GAMES_EACH):
            game, forecaster = asked.begin({}, dice(seed))
            for _ in range(2 * seed):  # from the start, and from the thick of it
                if not forecaster.winner(game):
                    play_move(game, forecaster)
            if forecaster.winner(game) or not (sketched := forecaster.sketch(game)):
                continue
            lost, game.dice = forecaster.losses(game), dice(cast)
            winner, rounds, losses, _ = sketch_out(dice(cast), *sketched, 1)
            real_winner, real_rounds, real_losses, _ = play_out(game, forecaster, forecaster.round(game))
            assert (winner, sorted(lost + losses)) == (real_winner, sorted(real_losses)), (cast, seed)
            assert rounds == real_rounds or winner == ENDLESS, (cast, seed)
            compared += 1
            endings.add((winner, rounds))
    assert compared > CASTS_TRIED * GAMES_EACH / 3
    assert len(endings) > 8


DUELS = {
    "epsilon": {"character": {"A": {"hp": 6, "gear": ["knife"]}, "B": {"hp": 9}, "C": {"hp": 4, "gear": ["taser"]}}},
    "gumshoe": {
        "character": {name: {"ratings": {"shooting": 4, "health": 3}, "gear": ["light_pistol"]} for name in "AB"}
    },
    "cyber": {"character": {"A": {"hp": 5, "initiative": 6, "gear": ["pistol"]}, "B": {"hp": 7, "gear": ["knife"]}}},
    "extranet": {
        "character": {"P": {"conditions": ["amphetamine"]}},
        "ship": {"A": {"pilot": "P", "extras": 2}, "B": {"extras": 3}},
    },
}


@pytest.mark.parametrize("system", [*DUELS, "chase"])
def test_the_odds_are_those_of_games_played_with_the_real_actions(system):
    """Initiative included, which the test above leaves out."""
    asked, games = question("chase", 3) if system == "chase" else ask(system, DUELS[system], spend=1), 400
    *_, outlook = outlooks(asked)
    assert outlook.method == ("model" if system == "extranet" else "exact")  # its ties of initiative never end
    faces, won, lost, rounds = Drawing(7), Counter(), Counter(), Counter()
    for _ in range(games):
        game, forecaster = asked.begin({}, faces)
        winner, length, losses, _ = play_out(game, forecaster, 1)
        won[winner] += 1
        rounds[length] += 1
        lost.update(losses)
    chances = [(chance, won[name]) for name, chance in outlook.winners.outcomes.items()]
    chances += [(chance, rounds[length]) for length, chance in outlook.rounds.items()]
    for place, tolls in enumerate(outlook.tolls.values()):
        chances += [(chance, lost[2 * place + rank]) for rank, chance in enumerate(tolls.values())]
    assert sum(outlook.winners.outcomes.values()) == pytest.approx(1)
    for chance, count in chances:
        assert abs(count - chance * games) <= 3.5 * sqrt(games * chance * (1 - chance) + 1e-9) + 1
