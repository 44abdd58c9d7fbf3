"""Evenings are numbered and titled, and one is always under way."""

import pytest

from paravent.engine.play.journal import Record
from paravent.story.evenings.draft import draft_of
from paravent.story.evenings.evening import Evening, evenings, stretches
from paravent.text.message import Refusal
from tests.table import Table


class Evenings(Table):
    def __init__(self, system="epsilon"):
        self.system_id = system
        super().__init__(Ada={}, Bob={})

    @property
    def listed(self):
        return [(each.number, each.title) for each in evenings(self.game("Ada"))]

    def edit(self, who, armour):
        return self.do("edit", target=who, values={"armour": armour}).id

    def entries_of(self, number):
        return self.ledger.story_order(*stretches(self.game())[number])


@pytest.mark.parametrize("system", ["epsilon", "gumshoe", "cyber"])
def test_ending_an_evening_begins_the_next_and_can_be_undone(system):
    table = Evenings(system)
    table.do("title_evening", name="Le quai")
    table.do("end_session")
    table.do("title_evening", name="La banque")
    assert table.listed == [(1, "Le quai"), (2, "La banque")]
    table.do("undo")
    assert table.listed == [(1, "Le quai")]
    table.do("redo")
    assert table.listed == [(1, "Le quai"), (2, "La banque")]


def test_a_second_tap_or_a_second_game_master_ends_nothing_and_pays_nothing():
    table = Evenings("gumshoe")
    table.do("end_session", evening=1)
    for meant, cause in ((1, "already-ended"), (2, "just-begun"), (3, "unknown")):
        with pytest.raises(Refusal, match=cause):
            table.do("end_session", evening=meant)
    assert table["Ada"]["earned"] == 2
    assert table.offer("GM", "end_session").dangers


def test_an_evening_that_the_end_of_an_operation_has_paid_still_ends():
    table = Evenings("gumshoe")
    table.do("end_operation")
    assert table.listed == [(1, "")]
    table.do("end_session", evening=1)
    assert (table.listed, table["Ada"]["experience"], table["Ada"]["earned"]) == ([(1, ""), (2, "")], 2, 0)


def test_numbers_count_on_from_the_one_given():
    table = Evenings()
    table.do("title_evening", number=12)
    table.do("end_session", evening=12)
    assert table.listed == [(12, ""), (13, "")]
    with pytest.raises(Refusal, match="number-too-low"):
        table.do("title_evening", number=12)
    with pytest.raises(Refusal, match="gm-only"):
        table.do("title_evening", by="Ada", name="Mine")


def test_a_replay_counts_where_its_first_version_stood():
    table = Evenings()
    first, second, end = table.edit("Ada", 1), table.edit("Bob", 1), table.do("end_session").id
    table.do("undo", entry=end)
    later = table.edit("Bob", 2)
    end = table.do("redo", entry=end).id
    table.do("undo", entry=first)
    assert table.entries_of(1)[-2:] == [second, end]
    again = table.do("redo", entry=first).id
    assert (table.entries_of(1)[-3:], table.entries_of(2)) == ([again, second, end], [later])


def test_an_end_is_not_played_again_once_another_has_taken_its_place():
    table = Evenings()
    end = table.do("end_session").id
    table.do("undo")
    table.do("end_session")
    with pytest.raises(Refusal, match="ended-since"):
        table.do("redo", entry=end)


def test_striking_out_an_end_joins_two_evenings_and_leaves_later_titles_in_place():
    table = Evenings("gumshoe")
    table.do("title_evening", name="Le quai")
    mistake = table.do("end_session").id
    table.do("end_session")
    table.do("title_evening", name="La banque")
    table.do("correct", entry=mistake, strike_out=True)
    assert (table.listed, table["Ada"]["earned"]) == ([(1, "Le quai"), (2, "La banque")], 2)


def test_an_end_from_an_earlier_format_makes_no_evening_and_the_first_recap_begins_after_it():
    table = Evenings("gumshoe")
    table.do("set_heat", heat=4)
    table.do("end_session")
    end = table.ledger.records.pop()
    table.ledger.apply({change.entity.id: change.before for change in end.changes})
    table.ledger.append(Record(end.entry, tuple(each for each in end.changes if not isinstance(each.entity, Evening))))
    assert draft_of(table.game(), evenings(table.game())[0]).items == []
    table.do("undo")
    table.do("redo")
    assert (table.listed, table["Ada"]["earned"]) == ([(1, "")], 2)
    assert draft_of(table.game(), evenings(table.game())[0]).items == []
