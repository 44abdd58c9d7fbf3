"""What care writes in the journal, and for whom."""

import pytest

from tests.systems.gumshoe.audiences import told
from tests.systems.gumshoe.moments import ada, do, named, played


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([do("electricity", targets=["Bob"]), ada("first_aid", target="Bob")], "treats"),
        ([do("drowning", targets=["Bob"], breath="none"), do("wait", rounds=2), ada("rescue", target="Bob")], "treats"),
    ],
    ids=named,
)
def test_a_teammate_is_told(steps, lines):
    assert set(lines.split()) <= told(played(*steps), "Bob")
