"""What Heat and the hot lead write in the journal, and for whom."""

import pytest

from tests.systems.gumshoe.audiences import figures, told, told_only
from tests.systems.gumshoe.moments import ada, do, named, played


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([do("set_heat", heat=4), ada("sell", 4, goods="A rifle")], "heat-eluded"),
        ([do("deed", deed="burglary")], "heat"),
        ([do("hot_city", hot=True)], "city-hot"),
        ([do("hot_city")], "city-calm"),
        ([do("cross_border")], "border"),
        ([do("cross_border", spotted=True)], "border-spotted"),
        ([ada("buy", goods="A rifle")], "buys"),
        ([ada("sell", 4, goods="A rifle")], "heat-eluded"),
        ([do("set_heat", heat=5), ada("sell", 4, goods="A rifle")], "heat-drawn hunters-arrive"),
        ([do("set_heat", heat=7), do("go_on_the_run")], "hot-lead fierce-attack"),
        ([do("go_on_the_run"), *[do("cross_border", remoteness=0, lead_gained=2)] * 2], "clear"),
    ],
    ids=named,
)
def test_a_teammate_is_told(steps, lines):
    assert set(lines.split()) <= told(played(*steps), "Bob")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([do("set_heat", heat=3), ada("buy", goods="A rifle")], "fair-deal"),  # rated 2, and 1 spent
        ([do("set_heat", heat=4), ada("buy", goods="A rifle")], "double-game"),
    ],
    ids=named,
)
def test_only_the_game_master_is_told(steps, lines):
    assert set(lines.split()) <= told_only(played(*steps), "GM", and_not="Ada")


@pytest.mark.parametrize(
    ("steps", "line", "values"),
    [
        ([do("go_on_the_run")], "hot-lead", {"old": "—", "new": 6}),
    ],
    ids=named,
)
def test_a_line_gives_the_right_figures(steps, line, values):
    assert values.items() <= figures(played(*steps), line)
