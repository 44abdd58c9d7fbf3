import re
from pathlib import Path

from paravent.engine.model.fields import describe
from paravent.engine.play.actions import Question
from paravent.scenario.playing import play
from paravent.scenario.reading import read_text
from paravent.systems.gumshoe import SYSTEM

PAGE = (Path(__file__).parents[3] / "docs" / "fields" / "gumshoe.md").read_text(encoding="utf-8")


def test_the_manual_names_every_action_field_and_row():
    commands = [kind for kind in SYSTEM.own_actions if kind.do in SYSTEM.commands]
    tables = SYSTEM.house.tables()
    forms = (*commands, *SYSTEM.sheets.values(), SYSTEM.house, *tables.values())
    names = {name for kind in forms for name in describe(kind)} | {kind.do for kind in commands}
    names |= {name for kind in SYSTEM.own_actions if issubclass(kind, Question) for name in kind.replies()}
    names |= {key for table in tables for key in SYSTEM.house().rows(table)}
    assert names - set(re.findall(r"`(\w+)`", PAGE)) == set()


def test_the_manual_s_scenario_plays():
    play(read_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]))
