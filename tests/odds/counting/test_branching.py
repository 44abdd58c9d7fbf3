from collections import Counter
from itertools import product
from math import comb

import pytest
from icepool import d

from paravent.dice.chance import Roller, Tray, chance
from paravent.dice.distribution import Budget, OverBudget
from paravent.dice.faces import Die, GivenFaces
from paravent.dice.notation import parse
from paravent.odds.counting.branching import clear_caches, paths
from paravent.text.message import message

TRAY = Tray(message("dice.free-roll"))


def odds(function, budget=10_000):
    found = Counter()
    for result, probability in paths(function, Budget(budget)):
        found[result] += probability
    return found


def like(die):
    return pytest.approx({value: float(die.probability(value)) for value in die})


@chance
def rolled(dice, text, tray):
    return dice.roll(parse(text), tray)


def test_a_function_without_dice_has_one_path():
    assert list(paths(lambda dice: "done", Budget(1))) == [("done", 1)]


def test_a_sum_is_one_choice_and_is_rounded_down():
    assert odds(lambda dice: dice.roll(parse("10d6/4-9"), TRAY), budget=14) == like(10 @ d(6) // 4 - 9)


def test_later_rolls_may_depend_on_earlier_ones():
    def attack(dice):
        return rolled(dice, "2d4", TRAY) if rolled(dice, "1d20", TRAY) > 12 else 0

    assert odds(attack) == like((d(20) > 12).if_else(2 @ d(4), 0))


def test_faces_come_lowest_first():
    hands = Counter(tuple(sorted(faces)) for faces in product(range(1, 5), repeat=3))
    assert odds(lambda dice: dice.faces(3, Die(1, 4), TRAY)) == pytest.approx({h: n / 64 for h, n in hands.items()})


def test_a_large_hand_does_not_overflow():
    assert odds(lambda dice: dice.faces(300, Die(1, 2), TRAY).count(1))[150] == pytest.approx(comb(300, 150) / 2**300)


@pytest.mark.parametrize("count", [0, 1, 2, 7, 101])
def test_repeat_sums_independent_calls(count):
    assert odds(lambda dice: dice.repeat(count, rolled, "1d3", TRAY)) == like(count @ d(3))


@pytest.mark.parametrize(("count", "total"), [(-1, 0), (2_000, 4_000)])
def test_repeat_takes_any_count_that_play_takes(count, total):
    assert Roller(GivenFaces([])).repeat(count, rolled, "2", TRAY) == total
    assert odds(lambda dice: dice.repeat(count, rolled, "2", TRAY)) == {total: 1}


def test_one_rule_gives_the_same_odds_counted_and_played():
    def rule(dice):
        low, high = dice.faces(2, Die(1, 3), TRAY)
        lucky = dice.judge(lambda total: total > low, rolled, "1d3", TRAY)
        return high + dice.repeat(2 if lucky else 1, rolled, "1d3", TRAY)

    played = Counter(rule(Roller(GivenFaces.typed(faces))) for faces in product([1, 2, 3], repeat=5))
    assert odds(rule) == pytest.approx({total: count / 3**5 for total, count in played.items()})


def test_a_chance_function_is_counted_once_whoever_rolls_and_never_cached_in_play():
    calls = []

    @chance
    def coin(dice, tray):
        calls.append(tray)
        return dice.roll(parse("1d2"), tray)

    def twice(dice):
        return coin(dice, Tray(message("Ada"))), coin(dice, Tray(message("Bruno")))

    assert odds(twice) == dict.fromkeys(product([1, 2], repeat=2), 0.25)
    assert len(calls) == 2
    clear_caches()
    odds(twice)
    assert len(calls) == 4
    assert twice(Roller(GivenFaces.typed([2, 1]))) == (2, 1)


def test_a_tie_rerolled_for_ever_is_cut_when_negligible():
    def break_tie(dice):
        while (face := dice.roll(parse("1d3"), TRAY)) == 3:
            pass
        return face

    assert odds(break_tie) == pytest.approx({1: 0.5, 2: 0.5}, abs=1e-12)


@pytest.mark.parametrize(
    "function",
    [
        lambda dice: [dice.roll(parse("1d6"), TRAY) for _ in range(10)][-1],
        lambda dice: dice.roll(parse("10000d10000"), TRAY),
        lambda dice: dice.faces(20, Die(1, 20), TRAY),
        lambda dice: dice.repeat(2, rolled, "1d1000", TRAY),
    ],
)
def test_too_much_work_is_reported_so_that_the_caller_simulates(function):
    with pytest.raises(OverBudget):
        odds(function, budget=100)
