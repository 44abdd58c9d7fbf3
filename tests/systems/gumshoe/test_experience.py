"""gumshoe.pools: each session played is paid for, once."""

import pytest

from tests.systems.gumshoe.moments import ada, ailing, answer, do, edit, played, said

SESSION, OPERATION = do("end_session"), do("end_operation")
TEST = ada("test", 4, ability="cover")
NEWCOMER = do("create", kind="character", values={"name": "Cy"})
DEMANDED = [do("demand_test", targets=["Ada"], ability="cover"), answer(4, actor="Ada")]


@pytest.mark.parametrize(
    ("steps", "sessions"),
    [
        ([], 1),
        ([TEST], 1),
        ([TEST, SESSION], 1),
        ([SESSION, do("end_scene"), do("wait", days=3), edit("Ada", armour=1)], 1),
        ([SESSION, NEWCOMER], 1),
        ([SESSION, NEWCOMER, do("test", 4, actor="Cy", ability="cover")], 2),
        ([SESSION, TEST], 2),
        ([SESSION, *DEMANDED], 2),
        ([SESSION, ada("investigate", ability="law")], 2),
        ([SESSION, SESSION, TEST], 3),
        ([OPERATION], 1),
        ([OPERATION, SESSION], 1),
        ([OPERATION, SESSION, TEST], 2),
        ([OPERATION, TEST, SESSION], 2),
    ],
)
def test_the_end_of_an_operation_pays_for_every_session(steps, sessions):
    assert played(*steps, OPERATION)["Bob"]["experience"] == 2 * sessions


def test_the_journal_says_whether_the_evening_counts():
    assert said(played(OPERATION), "Bob")["session-counts"] == {"count": 2}
    assert "no-session" in said(played(SESSION, OPERATION), "Bob")
    assert "session-already-paid" in said(played(OPERATION, SESSION), "Bob")


def test_an_obsession_takes_its_point_of_that_session_too():
    agent = played(edit("Ada", ratings={"obsession": 6}), ailing("phobia"), OPERATION)["Ada"]
    assert (agent["experience"], agent["ratings"]["obsession"]) == (1, 7)
