"""A danger: who faces it, and who rolls."""

from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of, knock_out
from tests.systems.extranet.table import Table

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def test_a_danger_needs_someone_to_face_it():
    table = Table(Ada={})
    table.do("open_scene", name="Arène", participants=["Ada"], origin="virtual_reality")
    table.do("remove", target="Ada")
    assert key_of(table, "raise_danger", scene="Arène", name="Piège") == "input.field"


def test_the_conscious_roll_for_a_danger(table):
    knock_out(table, "Ada")
    table.do("raise_danger", scene="Convoi", name="Mines")
    table.do("resolve_danger", danger="Mines")
    table.act("Nyx", "answer", dice=[6])
    assert table["Mines"]["level"] == "success"


def test_a_danger_left_by_those_who_faced_it_needs_another_roller(table):
    table.do("raise_danger", scene="Convoi", name="Mines", exposed=["Nyx"])
    table.do("recast", scene="Convoi", participants=["Ada"])
    assert key_of(table, "resolve_danger", danger="Mines") == "input.field"
    table.do("resolve_danger", danger="Mines", roller="Ada")
    table.act("Ada", "answer", dice=[5])
    assert table["Mines"]["level"] == "failure"
