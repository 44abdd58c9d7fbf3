"""What follows when staff write, copy or remove a sheet by hand."""

import pytest

from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    return Table(
        {
            "corporation": {"Orso": {}},
            "ship": {"Faucon": {"pilot": "Ada", "copilot": "Bao", "passengers": ["Cy", "Dov"]}},
        },
        Ada={"number": 1, "credits": 100, "contact_code": "AAA-AAA", "scan_code": "BBB-BBB-BBB", "corporation": "Orso"},
        Bao={"number": 2, "contacts": ["Ada", "Cy"]},
        Cy={},
        Dov={},
    )


def test_codes_left_empty_are_made_up(table):
    assert [len(table["Cy"][field].split("-")) for field in ("contact_code", "scan_code")] == [2, 3]
    assert table["Cy"]["contact_code"] != table["Dov"]["contact_code"]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"number": 1}, "number-taken"),
        ({"contact_code": "aaaaaa"}, "code-taken"),
        ({"scan_code": "AAA-AAA"}, "code-taken"),
        ({"contact_code": "CCC", "scan_code": "CCC"}, "code-taken"),
    ],
)
def test_no_number_or_code_serves_twice(table, values, cause):
    assert key_of(table, "edit", target="Bao", values=values) == cause


def test_a_new_sheet_gives_up_a_number_and_a_code_that_are_taken(table):
    table.do("create", kind="character", values={"name": "Eve", "number": 1, "contact_code": "AAA-AAA"})
    assert table["Eve"]["number"] is None
    assert table["Eve"]["contact_code"] != table["Ada"]["contact_code"] == "AAA-AAA"


@pytest.mark.parametrize("credits", [30, 250])
def test_a_balance_typed_in_is_a_bank_entry(table, credits):
    before = len(table.sees("Ada", "payment"))
    table.do("edit", target="Ada", values={"credits": credits})
    assert (table["Ada"]["credits"], len(table.sees("Ada", "payment"))) == (credits, before + 1)


def test_a_condition_typed_in_wears_off_and_one_rubbed_out_stops_counting(table):
    table.do("set_row", table="conditions", key="stunned", values={"minutes": 12})
    table.do("edit", target="Cy", values={"conditions": ["stunned"]})
    table.do("wait", minutes=6)
    table.do("edit", target="Cy", values={"debt": 1})
    table.do("wait", minutes=6)
    assert table["Cy"]["conditions"] == []
    for conditions in (["stunned"], []):
        table.do("edit", target="Cy", values={"conditions": conditions})
        assert len(table.ledger.find("timer", f"subject:{table.id('Cy')}")) == len(conditions)


def test_contacts_learn_of_a_new_name_and_strangers_do_not(table):
    table.do("edit", target="Ada", values={"name": "Ida"})
    assert (["Ida" in line for line in table.read("Bao")], table.read("Dov")) == ([True], [])
    table.do("edit", target="Ida", values={"debt": 5})
    assert table.read("Bao") == []


def test_a_megacorporation_with_a_member_stays(table):
    assert key_of(table, "remove", target="Orso") == "in-use"


def test_whoever_is_removed_leaves_their_post_and_their_friends_lists(table):
    table.do("remove", target="Cy")
    assert any("Cy" in line for line in table.read("Bao"))
    assert [table["Faucon"][post] for post in ("pilot", "copilot", "passengers")] == ["Ada", "Bao", ["Dov"]]
    assert (table["Bao"]["contacts"], len(table.sees("Bao", "contact"))) == (["Ada"], 1)
    table.do("remove", target="Ada")
    assert (bool(table["Faucon"]["pilot"]), table["Faucon"]["copilot"]) == (False, "Bao")
    assert any("Faucon" in line for line in table.read("Dov"))


def test_a_crew_hears_of_its_ship_but_not_of_the_staffs_notes(table):
    table.do("edit", target="Faucon", values={"gm_notes": "Stolen"})
    assert table.read("Ada") == []
    table.do("edit", target="Faucon", values={"passengers": ["Dov"]})
    assert [len(table.read(reader)) for reader in ("Ada", "Cy", "GM")] == [1, 1, 1]
    assert key_of(table, "edit", target="Faucon", values={"passengers": ["Ada"]}) == "two-posts"
    table.do("remove", target="Faucon")
    assert ["Faucon" in line for line in table.read("Dov")] == [True]


@pytest.mark.parametrize("target", ["Helios", "Vesta", "Mines", "Ada"])
def test_what_is_in_use_cannot_be_removed(target):
    sections = {"corporation": {"Helios": {}, "Vesta": {}}, "sector": {"Mines": {"holder": "Vesta"}}}
    table = Table(sections, Ada={"influence": 1}, Bob={"corporation": "Helios"})
    table.do("open_downtime")
    table.act("Ada", "defend_sector", sector="Mines", influence=1)
    assert key_of(table, "remove", target=target) == "in-use"


@pytest.mark.parametrize(("do", "fields"), [("remove", {}), ("edit", {"values": {"name": "Rio"}})])
def test_staff_and_contacts_are_each_told_once_of_a_sheet(do, fields):
    table = Table(Ada={"contacts": ["Rex"]}, Bao={}, Rex={})
    table.do(do, target="Rex", **fields)
    assert [len(table.read(name)) for name in ("GM", "Ada", "Bao")] == [1, 1, 0]


@pytest.mark.parametrize("values", [{"credits": 10**9 + 1}, {"debt": 10**9 + 1}, {"ores": {"iron": 10**9 + 1}}])
def test_staff_cannot_type_a_sum_that_leaves_no_room_to_grow(event, values):
    assert event.refusal("edit", target="Rex", values=values).field in values


def test_a_sheet_at_every_limit_is_still_read_back_once_it_has_gained_more(event):
    most = {"credits": 10**9, "influence": 10**6, "ores": {"titanium": 10**9}}
    for name in ("Geo", "Rex"):
        event.do("edit", target=name, values=most)
    event.act("Geo", "transfer", to="Rex", amount=10**9)
    event.act("Geo", "give", to="Rex", ores=most["ores"])
    event.do("close_event")
    event.do("open_downtime")
    event.act("Rex", "install", augmentation="voice_of_silk")
    event.publish()
    event.do("edit", by="Rex", target="Rex", values={"notes": "Riche"})
    rex = event.ledger.get(event.id("Rex"))
    assert event.system.load(event.system.dump(rex)) == rex
