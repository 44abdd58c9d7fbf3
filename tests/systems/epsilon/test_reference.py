import re

import pytest

from paravent.system import load_system

RULES = {rule.id.removeprefix("epsilon."): rule for rule in load_system("epsilon").rules}
# Where the book is silent, the reference must say whose reading it is.
OURS = {
    "ruling": "check loose passive opposed initiative riposte attack combat-loose damage precision dual-wield dodge "
    "who-rolls prerolled-defence wounds weapons strength area stun ammunition scope",
    "option": "passive strength",
    "house": "wounds stun creation",
    "ours": "weapons creation",
}


@pytest.mark.parametrize("kind", OURS)
def test_what_is_ours_is_marked(kind):
    marked = {name for name, rule in RULES.items() if kind in [note.kind for note in rule.worded("fr").notes]}
    assert marked == set(OURS[kind].split())


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_rule_is_worded(language):
    for rule in RULES.values():
        worded = rule.worded(language)
        for words in (worded.chapter, worded.title, worded.text, *(note.text for note in worded.notes)):
            assert not re.match(r"epsilon\.", words)
