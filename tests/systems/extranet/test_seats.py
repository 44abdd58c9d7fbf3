"""What players may do and see of the network, excavators and bounties."""

import pytest

from paravent.text.spans import plain
from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    table = Table(
        Geo={"credits": 100, "skills": ["geology"], "contacts": ["Rex", "Ugo"]},
        Rex={"skills": ["bounty_hunter"]},
        Ugo={},
        Corbeau={"npc": True},
    )
    table.do("open_event")
    return table


def test_a_character_knows_only_the_names_of_their_contacts(table):
    """extranet.contacts"""
    assert [view["name"] for view in table.sees("Ugo", "character")] == ["Ugo"]
    assert [set(view) for view in table.sees("Geo", "character")[1:]] == [{"id", "name"}] * 2


def test_a_statement_shows_the_memo_and_only_ones_own_balance(table):
    """extranet.bank"""
    table.act("Geo", "transfer", to="Rex", amount=30, memo="Loyer")
    (line,) = table.sees("Rex", "payment")
    assert (line["payer_name"], line["memo"], line["payee_balance"]) == ("Geo", "Loyer", 30)
    assert "payer_balance" not in line
    assert table.sees("Ugo", "payment") == []


def test_each_reader_has_their_own_read_mark(table):
    """extranet.mail"""

    def unread():
        return [table.sees(name, "delivery")[0]["unread"] for name in ("Geo", "Rex", "Ugo")]

    table.act("Geo", "send_mail", to="Rex", cc="Ugo", subject="Plan", body="?")
    assert [(mail["to"], mail["cc"]) for mail in table.sees("Ugo", "mail")] == [(("Rex",), ("Ugo",))]
    table.act("Rex", "read_mail", thread="Plan")
    assert unread() == [False, False, True]
    table.act("Ugo", "reply", thread="Plan", body="!")
    assert unread() == [True, True, False]


def test_a_players_excavator_leaves_and_returns_when_staff_confirm(table):
    """extranet.excavator-start"""
    table.act("Geo", "start_excavator", ore="iron")
    table.refusal("answer", by="Geo")
    table.do("wait", minutes=7)
    assert table["Geo"]["credits"] == 100
    table.do("answer")
    table.do("wait", minutes=10)
    table.act("Geo", "recall_excavator")
    assert (table["Geo"]["credits"], table["Geo"]["ores"]) == (50, {})
    table.do("answer", dice=[21, 1, 1, 1])
    assert table["Geo"]["ores"] == {"iron": 10}


@pytest.mark.parametrize("do", ["cancel_prompt", "close_event"])
def test_an_excavator_that_never_left_costs_nothing(table, do):
    table.act("Geo", "start_excavator", ore="iron")
    table.do(do)
    assert (table["Geo"]["credits"], table.sees("GM", "excavator"), table.sees("GM", "prompt")) == (100, [], [])


def test_only_hunters_see_the_board(table):
    """extranet.bounty-board"""
    table.do("post_bounty", target="Corbeau", reward=50, reason="Vol", clues="Boite")
    (bounty,) = table.sees("Rex", "bounty")
    assert (bounty["reason"], bounty["clues"], plain(bounty["prize"], "en")) == ("Vol", "Boite", "50 credits")
    assert table.sees("Ugo", "bounty") == table.read("Ugo") == []


@pytest.mark.parametrize("named", [False, True])
def test_a_wanted_player_is_told_the_value_and_named_only_if_staff_choose(table, named):
    """extranet.bounty-on-player"""
    table.do("post_bounty", target="Ugo", reward=50, reason="Vol", clues="Boite", name_player=named)
    assert "50 credits" in plain(table.sees("Ugo", "mail")[0]["body"], "en")
    assert "Boite" not in repr(table.received("Ugo"))
    assert ("Ugo" in repr(table.received("Rex"))) == named
    assert table.id("Ugo") not in repr(table.received("Rex"))


def test_whoever_plays_an_npc_is_woken_by_a_bounty_on_it(table):
    table.do("post_bounty", target="Corbeau", reward=50, reason="Vol")
    assert table.read("Corbeau") == ["A bounty is set on Corbeau."]


def test_the_time_at_which_a_timer_fired_is_not_shown_to_players(table):
    table.do("wait", seconds=1)
    assert table.sees("Ugo", "clock") == []


@pytest.mark.parametrize("values", [{"credits": 10**9 + 1}, {"debt": 10**9 + 1}, {"ores": {"iron": 10**9 + 1}}])
def test_staff_cannot_type_a_sum_that_leaves_no_room_to_grow(table, values):
    assert table.refusal("edit", target="Rex", values=values).field in values


def test_a_sheet_at_every_limit_is_still_read_back_once_it_has_gained_more(table):
    most = {"credits": 10**9, "influence": 10**6, "ores": {"titanium": 10**9}}
    for name in ("Geo", "Rex"):
        table.do("edit", target=name, values=most)
    table.act("Geo", "transfer", to="Rex", amount=10**9)
    table.act("Geo", "give", to="Rex", ores=most["ores"])
    table.do("close_event")
    table.do("open_downtime")
    table.act("Rex", "install", augmentation="voice_of_silk")
    table.publish()
    table.do("edit", by="Rex", target="Rex", values={"notes": "Riche"})
    rex = table.ledger.get(table.id("Rex"))
    assert table.system.load(table.system.dump(rex)) == rex
