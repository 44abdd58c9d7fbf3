import pytest

from paravent.engine.builtin.edit_conflicts import both_versions, left_after_correction
from tests.engine.toy import told


def test_an_edit_made_on_a_text_that_has_changed_since_is_refused(table):
    table.edit(table.ann, notes="theirs")
    refusal = table.refusal("edit", target=table.ann, values={"notes": "mine"}, seen={"notes": ""})
    assert refusal.values["cause"].key == "input.changed-meanwhile"
    table.do("edit", target=table.ann, values={"notes": "mine"}, seen={"notes": "theirs"})
    assert table.ledger.get(table.ann).notes == "mine"


def test_two_people_may_change_different_fields(table):
    table.edit(table.ann, points=3)
    table.do("edit", target=table.ann, values={"notes": "mine"}, seen={"notes": ""})
    assert table.points(table.ann) == 3


def test_house_rules_are_guarded_too(table):
    table.do("set_house", values={"out_at": 2})
    assert table.refusal("set_house", values={"out_at": 3}, seen={"out_at": 0})
    table.do("set_row", table="tools", key="rope", values={"price": 4})
    assert table.refusal("set_row", table="tools", key="rope", values={"price": 5}, seen={"price": 3})


@pytest.mark.parametrize(
    ("theirs", "mine", "both"),
    [
        ("a\nb\ntheirs", "a\nb\nmine", "a\nb\ntheirs\nmine"),
        ("A\nb", "a\nB", "A\nB"),
        ("b", "a\nb\nmine", "b\nmine"),
        ("a\nb 1", "a\nb 2", "a\nb 1\nb 2"),
    ],
)
def test_two_versions_of_a_text_keep_what_each_wrote(theirs, mine, both):
    assert both_versions("a\nb", theirs, mine) == both


@pytest.mark.parametrize(
    ("left", "maximum", "corrected", "now"),
    [(6, 6, 12, 12), (5, 8, 10, 7), (10, 10, 4, 4), (7, 10, 5, 2), (2, 10, 4, 1), (-3, 10, 4, -3), (-3, 6, 12, 3)],
)
def test_a_corrected_maximum_keeps_what_was_lost_and_fells_nobody(left, maximum, corrected, now):
    assert left_after_correction(left, maximum, corrected) == now


def test_the_journal_lists_only_the_items_that_changed(table):
    table.edit(table.ann, tools=["rope"])
    ((added,),) = (
        each.items for each in told(table.edit(table.ann, tools=["rope", "lamp"]), "sheet.edited", "changes")
    )
    assert (added.key, len(added.values["items"].items)) == ("value.added", 1)
