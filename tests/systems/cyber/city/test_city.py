"""What each seat reads of implants, captivity and fever."""

import pytest

from paravent.text.message import Refusal
from tests.systems.cyber.table import Table


def test_a_tracker_changes_nothing_that_its_bearer_reads():
    def released(tracker):
        table = Table(Ada={})
        table.do("capture", targets=["Ada"], dice=[1])
        table.do("release", target="Ada", tracker=tracker)
        return table

    clean, tracked = released(False), released(True)
    assert tracked.read("Ada") == clean.read("Ada")
    assert "Ada leaves with a tracker." in tracked.read()


def test_soul_is_lost_in_private():
    table = Table(Ada={"soul": 5.1}, Bob={})
    table.do("measure", targets=["Ada"], dice=[2])
    assert {"Ada: Soul 5.1 → 4.9.", "Ada gains 1 Crack."} <= set(table.read("Ada"))
    assert table.read("Bob") == ["The machine measures Ada for 1 day."]


def test_a_pulse_shows_only_the_visible_implants_of_a_closed_sheet():
    table = Table(Ada={}, Guard={"npc": True, "implants": ["legs", "reflexes"]})
    table.do("emp", targets=["Guard"], dice=[3])
    assert [sum("out of action." in line for line in table.read(seat)) for seat in ("Ada", "GM")] == [1, 2]


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("emp", {"dice": [1]}),
        ("capture", {"dice": [1]}),
        ("fall", {"metres": 3, "dice": [1]}),
        ("fire", {"dice": [2, 1]}),
        ("collapse", {"dice": [2, 1, 1, 1, 1]}),
        ("seine", {"dice": [2, 1]}),
    ],
)
def test_what_befalls_a_hidden_creature_does_not_name_it(do, fields):
    table = Table(Ada={}, Lurker={"npc": True, "hidden": True, "implants": ["eyes"]})
    table.do(do, targets=["Lurker"], **fields)
    assert "Lurker" not in " ".join(table.read("Ada"))


def test_a_player_cannot_restart_their_own_implant():
    table = Table(Ada={"implants": ["eyes"]})
    table.do("switch_off", target="Ada", implant="eyes")
    with pytest.raises(Refusal):
        table.do("restart", by="Ada", target="Ada", implant="eyes")


def test_a_capture_with_nothing_to_take_lists_nothing():
    table = Table(Ada={})
    table.do("capture", targets=["Ada"], dice=[1])
    assert "locker" not in " ".join(table.read())


def test_soul_is_kept_in_exact_tenths():
    table = Table(Ada={"soul": 4.3}, Sol={"soul": 4.3, "traits": ["steel_soul"]})
    table.do("measure", targets=["Ada", "Sol"], days=3, dice=[1, 2, 4])
    assert (table["Ada"]["soul"], table["Sol"]["soul"]) == (3.6, 4.3)


def test_a_tracker_costs_soul_once_found_and_a_reinstalled_implant_none():
    table = Table(Ada={"money": 400, "implants": ["blades"]})
    table.do("capture", targets=["Ada"], dice=[1])
    table.do("release", target="Ada", tracker=True)
    table.do("find_locker", targets=["Ada"])
    table.do("reinstall", actor="Ada", implant="blades")
    assert table["Ada"]["soul"] == 6
    table.do("discover_tracker", target="Ada")
    assert table["Ada"]["soul"] == 5.9
