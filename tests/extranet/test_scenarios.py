import json
import re
from pathlib import Path

import pytest

from paravent.engine.seats import GAME_MASTER
from paravent.engine.system import load_system
from paravent.engine.views import lines_for
from paravent.scenario.forecast import odds_of_field
from paravent.scenario.playing import play
from paravent.scenario.reading import read_file
from paravent.text.spans import plain
from tests.extranet.table import scenario

HERE = Path(__file__).parent
FILES = sorted(HERE.glob("*/*.toml"))
ODDS = json.loads((HERE / "examples" / "odds.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("file", [*FILES, load_system("extranet").demo], ids=lambda file: file.stem)
def test_scenario_holds_and_reads_in_both_languages(file):
    _, records = play(read_file(file))
    for line in (line for record in records for line in lines_for(GAME_MASTER, record.entry)):
        for language in ("en", "fr"):
            assert not re.search(r"extranet\.\w|[{}]", plain(line.message, language))


@pytest.mark.parametrize("name", ODDS)
def test_odds_of_an_example(name):
    for question, expected in ODDS[name].items():
        odds = odds_of_field(read_file(HERE / "examples" / f"{name}.toml"), question.removeprefix("--of "))
        found = {json.dumps(value).strip('"'): p for value, p in odds.outcomes.items()}
        assert found == pytest.approx(expected, abs=1e-8)


def test_odds_of_an_ore_count_the_digs_that_bring_none():
    steps = [{"do": "open_event"}, {"do": "start_excavator", "actor": "Geo", "ore": "iron"}]
    steps += [{"do": "wait", "minutes": 29}, {"do": "close_event"}]
    sections = {"house": {"yield_spread": 0}, "character": {"Geo": {"credits": 50, "skills": ["geology"]}}}
    odds = odds_of_field(scenario(sections | {"step": steps}), "Geo.ores.copper")
    # Each of three loads is of one ore in four.
    assert odds.outcomes[0] == pytest.approx((3 / 4) ** 3)


def test_a_scenario_carries_every_rule():
    carried = {rule for file in FILES for step in read_file(file).steps for rule in step.directions.rules}
    assert carried == {rule.id for rule in load_system("extranet").rules}
