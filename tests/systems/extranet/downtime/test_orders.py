"""Giving a downtime's orders, closing them and reopening them."""

import pytest

from tests.systems.extranet.flights import key_of


@pytest.mark.parametrize(
    ("do", "fields", "key"),
    [
        ("install", {"actor": "Ada", "augmentation": "neural_port"}, "already-installed"),
        ("practise", {"actor": "Ada", "skill": "geology"}, "no-yield"),
        ("assist", {"actor": "Ada", "to": "Nyx", "order": "conquer", "influence": 1}, "input.field"),
        ("assist", {"actor": "Ada", "to": "Nyx", "order": "operation", "influence": 1}, "input.field"),
        ("judge_order", {"order": "last", "cost": 1}, "nothing-to-judge"),
        ("open_scene", {"name": "Coffre", "order": "last"}, "not-an-operation"),
        ("open_scene", {"name": "Coffre"}, "input.field"),
        ("adjust_credits", {"target": "Ada", "amount": 0, "memo": "Rien"}, "sheet.unchanged"),
        ("withdraw_bounty", {"target": "Ada"}, "engine.not-found"),
        ("announce", {"subject": "Avis", "body": "."}, "input.field"),
        ("reward", {"targets": ["Ada"]}, "nothing-chosen"),
        ("hack", {"actor": "Nyx", "target": "Ada", "programs": ["spy"]}, "no-help"),
        ("set_house", {"values": {"manoeuvre": "fire"}}, "not-a-manoeuvre"),
    ],
)
def test_refused_in_a_downtime(table, do, fields, key):
    table.do("open_downtime")
    table.act("Ada", "defend_sector", sector="Mines", influence=3)
    assert key_of(table, do, **fields) == key


def test_orders_do_not_close_on_influence_that_staff_have_taken_away(table):
    table.do("open_downtime")
    table.act("Ada", "defend_sector", sector="Mines", influence=3)
    table.do("edit", target="Ada", values={"influence": 2})
    assert key_of(table, "close_downtime") == "influence"


def test_reopening_drops_the_preview(table):
    table.do("open_downtime")
    table.do("close_downtime")
    assert len(table.sees("GM", "fate")) == 1
    table.do("reopen_downtime")
    assert table.sees("GM", "fate") == []
