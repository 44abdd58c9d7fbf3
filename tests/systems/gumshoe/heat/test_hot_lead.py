"""The lead of agents on the run."""

from tests.systems.gumshoe.moments import do, edit, health, played


def test_a_hidden_agents_wound_does_not_show_on_the_hot_lead():
    table = played(edit("Bob", hidden=True), do("go_on_the_run"), health("Bob", 0))
    assert table["team"]["hot_lead"] == 7 - 1


def test_hiding_for_a_new_face_is_not_running(table):
    table.do("go_on_the_run")
    table.do("new_face", actor="Ada")
    table.do("wait", days=1)
    assert (table["Ada"]["pools"]["stability"], table["Bob"]["pools"]["stability"]) == (6, 5)
