import pytest

from paravent.engine.forecast.forecasters import Tactics
from paravent.library import Table
from paravent.scenario import playing
from paravent.scenario.endings import question_of
from paravent.scenario.reading import read_text
from tests.scenario.files import SWORD, cause, file, final_state, odds, refusal

CLONE = 'do = "clone", target = "Bruno", copies = 20'
HEAVY = {
    "dice": 'do = "roll", formula = "10000d10000"',
    "no dice": 'do = "roll", formula = "9000 @ 1"',
    "refused once rolled": 'do = "roll", formula = "9999d6 / 0", refused = true',
    "clones": CLONE,
}
READERS = {
    "play": final_state,
    "library": Table.from_text,
    "odds": lambda text: odds(text, "Ada.hp"),
    "ending": lambda text: question_of(read_text(text), Tactics()),
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("step", HEAVY)
def test_dice_and_clones_count_as_work(monkeypatch, step, reader):
    monkeypatch.setattr(playing, "MAX_WORK", 4_000)
    assert cause(refusal(READERS[reader], file(*[HEAVY[step]] * 8))) == "scenario.too-heavy"


def test_a_few_large_rolls_and_a_crowd_are_played():
    assert len(final_state(file(*[HEAVY["dice"]] * 3, *[CLONE] * 10))) == 202


def test_the_odds_of_a_scenario_with_clones_are_still_exact():
    alone, crowded = odds(file(SWORD), "Bruno.hp"), odds(file(*[CLONE] * 3, SWORD, CLONE), "Bruno 62.hp")
    assert (crowded.outcomes, crowded.margin) == (pytest.approx(alone.outcomes), 0)
