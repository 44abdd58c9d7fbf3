import pytest

from paravent.text.numbers import percent


@pytest.mark.parametrize(
    ("probability", "decimals", "words"),
    [
        (0, 0, "0%"),
        (-1e-17, 0, "0%"),
        (1e-30, 0, "< 1%"),
        (0.004, 0, "< 1%"),
        (0.005, 0, "1%"),
        (1 / 8, 0, "13%"),
        (0.994, 0, "99%"),
        (0.996, 0, "> 99%"),
        (1 - 2e-12, 0, "100%"),  # certain, but for what was cut from exploding dice
        (1 + 1e-15, 0, "100%"),
        (1 / 32, 2, "3.13%"),
        (0.0001, 2, "0.01%"),
        (0.00001, 2, "< 0.01%"),
        (0.99999, 2, "> 99.99%"),
    ],
)
def test_percent(probability, decimals, words):
    assert percent(probability, "en", decimals) == words.replace(" ", "\u00a0")


def test_percent_in_french():
    assert percent(1 / 36, "fr", 2) == "2,78\u00a0%"
