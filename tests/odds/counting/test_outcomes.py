from fractions import Fraction

import pytest

from paravent.dice.faces import Die
from paravent.dice.notation import parse
from paravent.odds.counting.outcomes import odds_of_formula, simulate
from paravent.text.message import Refusal, message


def test_small_rolls_get_exact_fractions():
    odds = odds_of_formula(parse("2d6"))
    assert odds.outcomes == {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}
    assert (odds.unresolved, odds.samples, odds.margin) == (0, 0, 0)


@pytest.mark.parametrize("text", ["5000d2", "100d500"])
def test_fractions_too_long_to_print_become_floats(text):
    odds = odds_of_formula(parse(text))
    assert not odds.samples
    assert all(isinstance(chance, float) for chance in odds.outcomes.values())
    assert sum(odds.outcomes.values()) == pytest.approx(1)


def test_a_heavy_roll_is_simulated_within_its_margin():
    odds = odds_of_formula(parse("ceil((1d10000+1d10000)/10000)"))
    assert odds.samples
    assert odds.outcomes == pytest.approx({1: 0.49995, 2: 0.50005}, abs=odds.margin)


def test_a_roll_too_heavy_to_simulate_is_refused():
    with pytest.raises(Refusal, match=r"odds\.too-heavy"):
        odds_of_formula(parse("10000@(1d6*" + "9" * 900 + ")"))


def test_a_simulation_always_gives_the_same_answer():
    def play(faces):
        return faces.draw(message("dice.free-roll"), Die(1, 20), 1)[0].value

    assert simulate(play, 100) == simulate(play, 100)
    assert simulate(play, 100).margin == pytest.approx(1.96 * 0.5 / 10)
