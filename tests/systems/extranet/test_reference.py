import re
from pathlib import Path

import pytest

from paravent.engine.model.fields import describe
from paravent.engine.play.actions import Question
from paravent.scenario.playing import play
from paravent.scenario.reading import read_text
from paravent.system import load_system

SYSTEM = load_system("extranet")
RULES = {rule.id.removeprefix("extranet."): rule for rule in SYSTEM.rules}
# Where the book is silent, the reference must say whose reading it is.
OURS = {
    "ruling": "event bank mail contacts orders conquest defence sabotage assistance operation resolution "
    "excavator-start excavator-yield fuel-leak hack-points hack-limit hack-risk hack-failure hack-credits "
    "hack-mail vulnerability bounty bounty-claim bounty-split scene scene-assets scene-danger d10 "
    "criticals ship-initiative ship-move ship-turn ship-surfaces ship-damage ship-shield ship-actions",
    "house": "downtime excavator-yield excavator-complication hack-failure ship-damage",
    "gm": "operation hack-waiver criticals ship-damage",
    "ours": "downtime excavator-yield excavator-complication hack-programs scene-assets ship-action-list",
}
MANUAL = [Path(__file__).parents[3] / "docs" / "fields" / name for name in ("extranet.md", "missions.md")]


@pytest.mark.parametrize("kind", OURS)
def test_what_is_ours_is_marked(kind):
    marked = {name for name, rule in RULES.items() if kind in [note.kind for note in rule.worded("fr").notes]}
    assert marked == set(OURS[kind].split())


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_rule_is_worded_and_only_its_own_chapter_speaks_of_hacking(language):
    for rule in RULES.values():
        worded = rule.worded(language)
        for words in (worded.chapter, worded.title, worded.text, *(note.text for note in worded.notes)):
            assert not re.match(r"extranet\.", words)
            assert rule.chapter.endswith("hacking") or not re.search(r"(?i)hack|pirat|vuln", words)


def test_the_manual_names_every_action_field_and_row_and_its_scenario_plays():
    page = "".join(file.read_text(encoding="utf-8") for file in MANUAL)
    commands = [kind for kind in SYSTEM.own_actions if kind.do in SYSTEM.commands]
    forms = (*commands, *SYSTEM.sheets.values(), SYSTEM.house, *SYSTEM.house.tables().values())
    names = {name for kind in forms for name in describe(kind)} | {kind.do for kind in commands}
    names |= {name for kind in SYSTEM.own_actions if issubclass(kind, Question) for name in kind.replies()}
    names |= {key for table in SYSTEM.house.tables() for key in SYSTEM.house().rows(table)}
    assert names - set(re.findall(r"`(\w+)`", page)) == set()
    for example in re.findall(r"```toml\n(.*?)```", page, re.DOTALL):
        play(read_text(example))
