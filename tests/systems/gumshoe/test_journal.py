"""What the end of a session or an operation writes in the journal, and for whom."""

import pytest

from tests.systems.gumshoe.audiences import told, told_only
from tests.systems.gumshoe.moments import ada, ailing, do, edit, named, played


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([do("refresh", targets=["Ada"], abilities=["law"])], "refreshes"),
        ([do("end_session")], "session-ends"),
        ([do("end_operation")], "scene-ends operation-ends"),
        ([edit("Ada", experience=2), ada("advance", ability="athletics", points=2)], "abilities-change"),
    ],
    ids=named,
)
def test_a_teammate_is_told(steps, lines):
    assert set(lines.split()) <= told(played(*steps), "Bob")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([edit("Bob", npc=True), do("end_session"), do("end_operation")], "experience"),
        ([edit("Ada", experience=1), ada("advance", ability="law")], "advances"),
        ([ailing("dissociation"), edit("Ada", experience=1), ada("advance", ability="law")], "advances"),
    ],
    ids=named,
)
def test_only_the_agent_is_told(steps, lines):
    assert set(lines.split()) <= told_only(played(*steps), "Ada", and_not="Bob")


def test_a_change_of_ratings_that_does_not_show_is_not_told():
    assert told(played(edit("Ada", experience=1), ada("advance", ability="law")), "Bob") == set()
