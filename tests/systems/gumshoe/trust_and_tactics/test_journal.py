"""What trust and tactics write in the journal, and for whom."""

import pytest

from tests.systems.gumshoe.audiences import figures, told, told_only
from tests.systems.gumshoe.moments import TRUSTED, ada, ailing, do, named, played

POOL = ada("fact_finding", ability="law", advantage="team_pool", abilities=["cover"])


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([POOL], "team-pool"),
        ([POOL, ada("test", 6, ability="cover", spend=1)], "team-pays"),
        ([ada("fact_finding", ability="law", advantage="drain", targets=["Guard"], abilities=["shooting"])], "drained"),
        ([do("progress", targets=["Ada"], ability="law")], "progress"),
        ([TRUSTED], "trusts"),
        ([TRUSTED, ada("use_trust", teammate="Bob")], "spends-trust"),
        (
            [ada("give_trust", teammate="Bob"), ada("give_trust", teammate="Guard", points=2), ailing("paranoia")],
            "distrusts",
        ),
    ],
    ids=named,
)
def test_a_teammate_is_told(steps, lines):
    assert set(lines.split()) <= told(played(*steps), "Bob")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([do("flashback", target="Ada")], "edge"),
        ([TRUSTED, ada("betray", teammate="Bob")], "turns-trust"),
    ],
    ids=named,
)
def test_only_the_agent_is_told(steps, lines):
    assert set(lines.split()) <= told_only(played(*steps), "Ada", and_not="Bob")


@pytest.mark.parametrize(
    ("steps", "line", "values"),
    [
        ([POOL, ada("test", 6, ability="cover", spend=1)], "team-pays", {"count": 1, "left": 1}),
    ],
    ids=named,
)
def test_a_line_gives_the_right_figures(steps, line, values):
    assert values.items() <= figures(played(*steps), line)
