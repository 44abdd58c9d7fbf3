"""The events of a campaign."""

from tests.systems.extranet.table import Table


def test_everyone_is_told_of_each_event_by_its_number():
    table = Table(Ada={})
    for do, number in (("open_event", "1"), ("close_event", "1"), ("open_event", "2")):
        table.do(do)
        assert [number in line for line in table.read("Ada")] == [True]


def test_the_time_at_which_a_timer_fired_is_not_shown_to_players(event):
    event.do("wait", seconds=1)
    assert event.sees("Ugo", "clock") == []
