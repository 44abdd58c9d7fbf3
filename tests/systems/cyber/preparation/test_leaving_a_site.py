"""cyber.alert, cyber.lockdown: what becomes of guards and of a fight, once the team has gone or the alert is over."""

import pytest

from tests.systems.cyber.table import FOE, Table, on_a_map, timers

GUARD = FOE | {"traits": ["guard"]}
LEAVING = [
    ("leave_site", {}, [4]),
    ("end_operation", {}, [4]),
    ("enter_site", {"site": "Tour"}, [4]),
    ("end_alert", {}, [4]),
]


def with_a_dying_guard(named):
    table = Table(Ada={"gear": ["knife"]}, Bob=GUARD).site(guards=["Bob"] * named, squad=0).site("Tour")
    table.do("edit", target="Bob", values={"hp": -9})
    return table


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(("do", "fields", "dice"), LEAVING)
def test_a_guard_who_dies_of_his_wounds_afterwards_starts_nothing(named, do, fields, dice):
    table = with_a_dying_guard(named)
    table.do("lockdown", dice=[6, 6, 6])
    table.do(do, dice=dice, **fields)
    table.do("wait", hours=4, dice=[100])
    assert (table["Bob"]["condition"], table["Labo"]["state"], table["Tour"]["state"]) == ("dead", "calm", "calm")
    assert timers(table) == []


@pytest.mark.parametrize(("target", "here"), [("Labo", False), ("Tour", True)])
def test_nor_does_he_when_the_team_is_moved_by_a_correction(target, here):
    table = with_a_dying_guard(named=True)
    table.do("edit", target=target, values={"here": here})
    table.do("wait", rounds=1, dice=[100])
    assert (table["Bob"]["condition"], table["Labo"]["state"]) == ("dead", "calm")


def test_a_guard_who_bleeds_out_while_the_team_is_inside_still_counts():
    table = with_a_dying_guard(named=False)
    table.do("wait", rounds=1, dice=[100, 6, 6, 6])
    assert table["Labo"]["state"] == "lockdown"


@pytest.mark.parametrize("by_correction", [False, True])
@pytest.mark.parametrize(("named", "site"), [(True, "Labo"), (False, "Labo"), (False, "Tour")])
def test_a_guard_who_pulled_through_counts_again_on_the_next_visit(named, site, by_correction):
    table = with_a_dying_guard(named)
    table.do("leave_site")
    table.do("edit", target="Bob", values={"hp": 1, "hidden": False})
    if by_correction:
        table.do("edit", target=site, values={"here": True})
    else:
        table.do("enter_site", site=site)
    table.do("fall", targets=["Bob"], metres=6, dice=[6, 6, 1, 1, 1])
    assert table[site]["state"] == "lockdown"


@pytest.mark.parametrize(("do", "fields"), [("leave_site", {}), ("enter_site", {"site": "Tour"})])
def test_a_guard_who_gave_chase_and_is_killed_outside_starts_nothing(do, fields):
    table = Table(Ada={}, Bob=GUARD | {"hp": 1}).site(guards=["Bob"], squad=0).site("Tour").fight("Ada", "Bob")
    table.do(do, **fields)
    table.do("fall", targets=["Bob"], metres=6, dice=[6, 6])
    assert (table["Bob"]["condition"], table["Labo"]["state"], table["Tour"]["state"]) == ("dead", "calm", "calm")


def test_only_the_sites_own_people_stay_behind_and_the_hidden_are_not_named():
    table = Table(
        Ada={"side": "team"},
        Bob=GUARD,
        Cyd=GUARD | {"hidden": True},
        Dan=FOE,
        Eve=GUARD | {"side": "team"},
        Fay=GUARD,
        Gus=GUARD,
    ).site()
    table.site("Tour", guards=["Fay"]).do("capture", targets=["Gus"], dice=[1])
    table.do("leave_site")
    assert table.read("Ada") == ["The team leaves Labo.", "The team leaves behind Bob."]
    assert [name for name in ("Bob", "Dan", "Eve", "Fay", "Gus") if table[name]["hidden"]] == ["Bob"]


def test_a_fight_goes_on_outside_and_no_longer_holds_up_the_calm():
    table = on_a_map(Ada=("A1", {}), Bob=("C1", GUARD)).site().fight("Ada", "Bob")
    table.do("alarm", dice=[1])
    table.do("leave_site", dice=[1])
    assert (table["fight"]["site"], table["Bob"]["hidden"], table["Ada"]["at"]) == ("", False, "A1")
    table.do("wait", hours=1)
    assert table["Labo"]["state"] == "calm"


def test_a_guard_whose_sheet_was_removed_does_not_keep_the_team_from_coming_back():
    table = with_a_dying_guard(named=False)
    table.do("alarm", dice=[6])
    table.do("leave_site", dice=[4])
    table.do("remove", target="Bob")
    table.do("enter_site", site="Labo")
    assert table.read("Ada") == ["The team enters Labo."]
