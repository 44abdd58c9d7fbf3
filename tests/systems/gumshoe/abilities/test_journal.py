"""What tests and investigation write in the journal, and for whom."""

import pytest

from tests.systems.gumshoe.audiences import told, told_only
from tests.systems.gumshoe.moments import ada, do, edit, named, played


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([do("test", 2, actor="Ada", ability="filch")], "roll fails disaster"),
        ([do("demand_test", targets=["Ada"], ability="cover")], "must-test-at"),
        ([do("demand_test", targets=["Ada"], ability="cover", hidden_difficulty=True)], "must-test"),
        ([ada("piggyback", leader="Bob", ability="athletics")], "follows"),
        ([ada("cooperate", leader="Bob", ability="athletics", spend=1, narration="A push")], "cooperates edge"),
        ([ada("contest", target="Guard", ability="athletics")], "contest"),
        ([ada("investigate", ability="law", reason="The deed")], "attempts investigates"),
        ([edit("Ada", pools={"stability": -2}), ada("investigate", 1, ability="law")], "falters investigates"),
        ([ada("recall", memory="city", name="Lyon")], "recalls"),
    ],
    ids=named,
)
def test_a_teammate_is_told(steps, lines):
    assert set(lines.split()) <= told(played(*steps), "Bob")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([ada("test", 6, ability="cover", spend=1)], "pool"),
        ([ada("test", 1, ability="cover"), do("demand_test", targets=["Ada"], ability="cover", retry=True)], "retry"),
        (
            [ada("test", 1, ability="filch"), do("demand_test", targets=["Ada"], ability="filch", retry=True)],
            "cannot-retry",
        ),
    ],
    ids=named,
)
def test_only_the_agent_is_told(steps, lines):
    assert set(lines.split()) <= told_only(played(*steps), "Ada", and_not="Bob")
