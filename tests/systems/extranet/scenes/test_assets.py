"""The skills and other assets that are declared for a roll."""

import pytest

from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import keys_read

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def test_a_skill_that_would_add_nothing_must_still_be_held_and_is_said_to_be_kept(table):
    table.do("edit", target="Faucon", values={"equipment": ["targeting_computer"]})
    assert key_of(table, "fire", actor="Ada", target="Cargo", aided=True) == "skill"
    table.do("fire", actor="Nyx", target="Cargo", aided=True, dice=[2, 2])
    assert "idle-skill" in keys_read(table, "Nyx")


def test_a_declaration_in_a_fight_is_read_by_all_unless_it_is_secret(fight):
    fight.act("Nyx", "declare", skills=["computing", "hacking"])
    assert [line for line in fight.read("Dov") if "declares" in line] == ["Nyx declares: Computing."]
    assert "Nyx declares: Simple hacking." in fight.read("Nyx")


@pytest.mark.parametrize(("equipment", "used"), [([], {"computing": 1}), (["targeting_computer"], {})])
def test_a_skill_is_spent_only_for_an_advantage_that_is_missing(table, equipment, used):
    table.do("edit", target="Faucon", values={"equipment": equipment, "shield": True})
    table.do("fire", actor="Nyx", target="Cargo", surface="port", aided=True, dice=[2, 6])
    assert (table["Cargo"]["hit"], table["Nyx"]["used"]) == (["port"], used)


def test_a_hacking_skill_that_aids_an_action_is_not_named(fight):
    fight.do("set_row", table="ship_actions", key="fire", values={"aid": "hacking"})
    fight.act("Nyx", "fire", target="Cargo", aided=True, dice=[2, 3])
    assert "hacking" not in " ".join(fight.read("Dov") + fight.read("Ada"))


def test_a_secret_asset_against_a_danger_is_one_line_for_each_reader(table):
    table.do("raise_danger", scene="Convoi", name="Mines")
    before = {name: len(table.sees(name, "passage")) for name in ("GM", "Nyx", "Ada")}
    table.act("Nyx", "declare", scene="Convoi", skills=["hacking"])
    assert table.read("Nyx") == table.read("GM") == ["Nyx declares: Simple hacking."]
    assert ["hacking" in line for line in table.read("Ada")] == [False]
    assert all(len(table.sees(name, "passage")) == count + 1 for name, count in before.items())
