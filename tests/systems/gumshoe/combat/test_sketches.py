"""Where a sketch is easily wrong: on the same faces it must end as the real actions do, or decline."""

from random import Random

import pytest

from paravent.dice.chance import Roller
from paravent.dice.faces import RandomFaces
from paravent.odds.counting.sampling import Drawing
from paravent.odds.fights.playouts import play_out, sketch_out
from tests.odds.fights.casts import ask

GUNMAN = {"ratings": {"shooting": 4, "athletics": 4, "health": 3}, "gear": ["light_pistol"]}
CAST = {"character": {"A": GUNMAN, "B": GUNMAN | {"ratings": {"shooting": 2, "athletics": 5}, "npc": True}}}
CHASE = {"do": "start_chase", "runner": "A", "pursuer": "B"}  # the pursuer, rated higher, rolls first


def dice(seed):
    return Roller(RandomFaces(Random(seed)))


@pytest.mark.parametrize(
    "steps",
    [
        [CHASE],
        [CHASE, {"do": "raise", "actor": "A"}],
        [{"do": "start_fight", "holstered": ["A"]}],
        [{"do": "start_fight", "surprised": ["A"]}],
    ],
    ids=["chase", "raised", "holstered", "surprised"],
)
def test_a_sketch_ends_as_the_real_actions_do(steps):
    assert_same_endings(ask("gumshoe", CAST, *steps, spend=1, rival_spend=2))


BRUTE = {"ratings": {"hand_to_hand": 6, "health": 16}, "npc": True, "inhuman": True}


@pytest.mark.parametrize("brute", [BRUTE, BRUTE | {"inhuman": False}, BRUTE | {"armour": 2, "gear": ["sword"]}])
@pytest.mark.parametrize(
    "steps",
    [
        [{"do": "start_fight"}],
        [{"do": "start_fight", "surprised": ["A"]}],
        [{"do": "start_fight"}, {"do": "attack", "actor": "A", "target": "B", "weapon": "fists", "dice": [1]}],
    ],
    ids=["ready", "surprised", "at-grips"],
)
def test_a_sketch_rushes_a_gun_as_the_real_actions_do(brute, steps):
    assert_same_endings(ask("gumshoe", {"character": {"A": GUNMAN, "B": brute, "C": brute}}, *steps, rival_spend=2))


def test_whoever_must_rush_a_gun_never_wins_against_it():
    """A bullet takes Health to 0, and a tripled one at least 9 further."""
    cast = {"character": {"A": GUNMAN, "B": BRUTE | {"inhuman": False}}}
    asked = ask("gumshoe", cast, {"do": "start_fight"})
    for seed in range(12):
        game, forecaster = asked.begin(asked.draw(Drawing()), dice(seed))
        assert play_out(game, forecaster, 1)[:2] == ("players", 1)


def test_in_a_sketch_too_a_low_die_knocks_out_whoever_has_no_rating_in_health():
    """At -1 any die would do, were a 1 or a 2 not a disaster for the untrained."""
    frail = {"ratings": {"hand_to_hand": 2, "health": 0}}
    cast = {"character": {"A": frail, "B": frail | {"npc": True}}}
    assert_same_endings(ask("gumshoe", cast, {"do": "start_fight"}))


def assert_same_endings(asked):
    for seed in range(12):
        game, forecaster = asked.begin(asked.draw(Drawing()), dice(seed))
        winner, rounds, losses, _ = sketch_out(dice(seed), *forecaster.sketch(game), 1)
        game.dice = dice(seed)
        real_winner, real_rounds, real_losses, _ = play_out(game, forecaster, 1)
        assert (winner, rounds, sorted(losses)) == (real_winner, real_rounds, sorted(real_losses))


@pytest.mark.parametrize(
    "steps",
    [
        [{"do": "start_fight", "holstered": ["A", "B"]}, {"do": "end_turn", "actor": "A"}],
        [{"do": "start_fight"}, {"do": "feint", "actor": "A", "target": "B", "ability": "weapons"}],
        [{"do": "flashback", "target": "A"}, {"do": "start_fight"}],
        [{"do": "flashback", "target": "A"}, CHASE],
    ],
    ids=["undrawn", "feinted", "edge", "edge-in-chase"],
)
def test_a_sketch_declines_what_it_does_not_cover(steps):
    cast = {"character": CAST["character"] | {"A": GUNMAN | {"ratings": {"shooting": 4, "weapons": 2}}}}
    asked = ask("gumshoe", cast, *steps)
    game, forecaster = asked.begin(asked.draw(Drawing()), dice(0))
    assert forecaster.sketch(game) is None


def test_a_fight_with_a_stranglehold_is_played_out_by_the_real_actions():
    cast = {"character": {"A": {"ratings": {"hand_to_hand": 4}}, "B": {"npc": True}}}
    asked = ask("gumshoe", cast, {"do": "start_fight"}, {"do": "strangle", "actor": "A", "target": "B", "dice": [6]})
    game, forecaster = asked.begin(asked.draw(Drawing()), dice(0))
    assert forecaster.sketch(game) is None
    assert play_out(game, forecaster, 1)[0]
