"""Distributions against two oracles: icepool, and the real roller given every sequence of faces."""

import math
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from paravent.dice.chance import FREE_ROLL, Roller
from paravent.dice.counting import distribution
from paravent.dice.distribution import OverBudget
from paravent.dice.faces import FacesNeeded, GivenFaces
from paravent.dice.notation import parse
from paravent.text.message import Refusal

FUDGE = icepool.Die([-1, 0, 1])


def chances(text):
    counted = distribution(parse(text))
    return {value: Fraction(weight, counted.denominator) for value, weight in counted.weights.items()}


def brute_force(text, most_dice):
    """The chances of the rolls that end within so many dice."""
    found, pending = Counter(), [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            found[Roller(GivenFaces.typed(faces)).show(parse(text), FREE_ROLL)[0]] += chance
        except FacesNeeded as needed:
            if len(faces) + needed.count <= most_dice:
                pending += [((*faces, face), chance / len(needed.die.faces)) for face in needed.die.faces]
    return found


ICEPOOL = {
    "60d6": lambda: 60 @ d(6),
    "7d1": lambda: 7 @ d(1),
    "d%-3d8": lambda: d(100) - 3 @ d(8),
    "4dF": lambda: 4 @ FUDGE,
    "4dFkl2": lambda: FUDGE.lowest(4, 2),
    "20d10kh5": lambda: d(10).highest(20, 5),
    "12d6kl4": lambda: d(6).lowest(12, 4),
    "12d6dl1": lambda: d(6).highest(12, 11),
    "7d8dh2dl2": lambda: d(8).middle(7, 3),
    "9d6ro<3": lambda: 9 @ d(6).reroll([1, 2], depth=1),
    "9d6rr2rr5": lambda: 9 @ d(6).reroll([2, 5], depth="inf"),
    "6d6ro1kh3": lambda: d(6).reroll([1], depth=1).highest(6, 3),
    "8d6min3": lambda: 8 @ d(6).clip(3),
    "30d10cs>=8": lambda: 30 @ (d(10) >= 8).if_else(1, 0),
    "(1d6)@(1d6+2)": lambda: d(6) @ (d(6) + 2),
    "floor(3d6/1d4)": lambda: 3 @ d(6) // d(4),
    "5@(1d4/3-1)": lambda: (5 @ d(4)).map(lambda total: Fraction(total, 3) - 5),
    "2d6*1d6": lambda: (2 @ d(6)) * d(6),
}


@pytest.mark.parametrize("text", ICEPOOL)
def test_agrees_with_icepool(text):
    die = ICEPOOL[text]()
    assert chances(text) == {value: Fraction(weight, die.denominator()) for value, weight in die.items() if weight}


EXPLODING = {
    "1d6!": lambda: d(6).explode(depth=20),
    "5d10!": lambda: 5 @ d(10).explode(depth=15),
    "2d6ro1!": lambda: 2 @ d(6).reroll([1], depth=1).explode(depth=20),
    "3d6!kh2": lambda: d(6).explode_to_pool(3, depth=16).highest(2).sum(),
    "2d6!dl1": lambda: d(6).explode_to_pool(2, depth=16).lowest(drop=1).sum(),
    "2d10!cs>=8": lambda: d(10).explode_to_pool(2, depth=13).keep_outcomes([8, 9, 10]).size(),
}


@pytest.mark.parametrize("text", EXPLODING)
def test_exploding_dice_agree_with_icepool_and_report_what_was_cut(text):
    die, ours, cut = EXPLODING[text](), chances(text), distribution(parse(text)).unresolved
    assert 0 < cut < 1e-12
    assert sum(ours.values()) + cut == 1
    assert all(abs(ours.get(value, 0) - die.probability(value)) < 2e-12 for value in {*ours, *die})


def pools(dice, before):
    optional = [before, ["min2"], ["kh1", "kl1", "k2", "dh1", "dl1", "dl1dh1", "k0", "kh5"], ["cs>=2", "cs=1", "cs<2"]]
    parts = [st.sampled_from(dice), *(st.just("") | st.sampled_from(choices) for choices in optional)]
    return st.tuples(*parts).map("".join)


SMALL = pools(["0d2", "d3", "2d2", "dF"], ["ro1"]) | st.sampled_from(["2", "0,5"])
FINITE = pools(["3d3", "4d2", "3dF"], ["ro1", "ro>1"]) | st.builds(
    str.format,
    st.sampled_from(["{}+{}", "{}-{}", "{}*-{}", "{}/({}+3)", "ceil({}/2)+{}", "(d2)@({})+0*{}"]),
    SMALL,
    SMALL,
)


@given(FINITE)
def test_agrees_with_every_roll_of_the_real_roller(text):
    assert chances(text) == brute_force(text, math.inf)
    assert distribution(parse(text)).unresolved == 0


@settings(max_examples=60)
@given(pools(["d3", "2d3", "2d2"], ["!", "rr1", "ro1!", "ro1rr2", "rr3!", "ro3!"]))
def test_rolls_that_may_go_on_are_bounded_by_the_real_roller(text):
    found, ours = brute_force(text, most_dice=7), chances(text)
    unfinished = 1 - sum(found.values())
    assert all(-1e-12 <= ours.get(value, 0) - found[value] <= unfinished for value in {*ours, *found})


@pytest.mark.parametrize("text", ["1d6/(1d6-1)", "(1d6-2)@1d6", "(1d3)@5000d2"])
def test_a_roll_that_can_fail_has_no_odds(text):
    with pytest.raises(Refusal):
        distribution(parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "10000d10000",
        "50d10000",
        "9999d10000kh1",
        "3000d3!kh2000",
        "1d2000*2000+1d1900",
        "1d10000*" + "9" * 900 + "+1d300",
        "2@(1/(" + "9" * 900 + "+1d10000))",
        "1d10000*2305843009213693951+1",  # every value has the same hash
    ],
    ids=lambda text: text[:20],
)
def test_counting_gives_up_on_too_much_work(text):
    with pytest.raises(OverBudget):
        distribution(parse(text))
