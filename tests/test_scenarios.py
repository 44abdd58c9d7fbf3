"""Every game's scenario files, in tests/systems/<game>/, and its demo."""

import json
import re
from pathlib import Path

import pytest

from paravent.engine.forecast.forecasters import Tactics
from paravent.engine.model.seats import GAME_MASTER
from paravent.engine.secrets.viewpoint import lines_for
from paravent.odds.fights.endings import outlooks
from paravent.scenario.endings import question_of
from paravent.scenario.forecast import odds_of_field
from paravent.scenario.playing import play
from paravent.scenario.reading import read_file
from paravent.story.outcomes import tell
from paravent.system import load_system, system_ids
from paravent.text.spans import plain

SYSTEMS = Path(__file__).with_name("systems")
FILES = {game: [*sorted((SYSTEMS / game).glob("*/*.toml")), load_system(game).demo] for game in system_ids()}
ODDS = [
    pytest.param(file.with_name(f"{name}.toml"), question, expected, id=f"{name} {question}")
    for file in sorted(SYSTEMS.glob("*/examples/odds.json"))
    for name, questions in json.loads(file.read_text(encoding="utf-8")).items()
    for question, expected in questions.items()
]
# Who wins an opposed roll shows only in the journal: see systems/epsilon/test_checks.py.
SHOWS_ON_NO_SHEET = {"epsilon.opposed"}


@pytest.mark.parametrize(
    ("game", "file"), [pytest.param(game, file, id=f"{game}-{file.stem}") for game in FILES for file in FILES[game]]
)
def test_scenario_holds_and_reads_in_both_languages(game, file):
    _, records = play(read_file(file))
    entries = [lines_for(GAME_MASTER, record.entry) for record in records]
    tellings = [tell(load_system(game).outcomes, lines) for lines in entries]
    assert [bool(told.sentences) for told in tellings] == list(map(bool, entries))
    for line in (line for told in tellings for line in (*told.sentences, *told.arithmetic)):
        for language in ("en", "fr"):
            assert not re.search(rf"{game}\.\w|[{{}}]", plain(line.message, language))


@pytest.mark.parametrize(("file", "question", "expected"), ODDS)
def test_odds_of_an_example(file, question, expected):
    if question == "--to-end":
        odds = next(outlooks(question_of(read_file(file), Tactics()))).winners
    else:
        odds = odds_of_field(read_file(file), question.removeprefix("--of "))
    found = {json.dumps(value).strip('"'): chance for value, chance in odds.outcomes.items()}
    assert found == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("game", FILES)
def test_a_scenario_carries_every_rule(game):
    carried = {rule for file in FILES[game] for step in read_file(file).steps for rule in step.directions.rules}
    assert {rule.id for rule in load_system(game).rules} - carried <= SHOWS_ON_NO_SHEET
