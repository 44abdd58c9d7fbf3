"""What wounds and hazards write in the journal, and for whom."""

import pytest

from tests.systems.gumshoe.audiences import told, told_only
from tests.systems.gumshoe.moments import answer, do, edit, named, played

STUNG = do("electricity", targets=["Ada"], current="moderate")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([do("fall", targets=["Guard"], height="storey")], "damage"),
        ([do("fire", 1, 1, 1, targets=["Ada"], napalm=True)], "napalm"),
        ([do("acid", 1, targets=["Ada"])], "corrodes damage"),
        ([do("fire", 1, 1, 1, targets=["Ada"], napalm=True), do("fire", targets=["Ada"])], "state"),
        ([do("toxin", 6, 6, targets=["Guard"], toxin="nerve_gas")], "damage"),
        ([STUNG, answer(actor="Ada", spend=3)], "shakes-off"),
    ],
    ids=named,
)
def test_a_teammate_is_told(steps, lines):
    assert set(lines.split()) <= told(played(*steps), "Bob")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([STUNG], "shake-off"),
        ([STUNG, answer(actor="Ada")], "waits-it-out"),
    ],
    ids=named,
)
def test_only_the_agent_is_told(steps, lines):
    assert set(lines.split()) <= told_only(played(*steps), "Ada", and_not="Bob")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([do("toxin", targets=["Ada"], toxin="venom")], "dosed"),
        ([do("toxin", targets=["Ada"], toxin="tear_gas")], "takes-effect"),
    ],
    ids=named,
)
def test_only_the_game_master_is_told(steps, lines):
    assert set(lines.split()) <= told_only(played(*steps), "GM", and_not="Ada")


def test_the_consciousness_roll_of_a_closed_sheet_does_not_give_its_wound_away():
    table = played(edit("Guard", pools={"health": -2}, chooses_spends=True), do("electricity", targets=["Guard"]))
    assert {"must-test", "must-test-at"} & told(table, "Ada") == {"must-test"}
