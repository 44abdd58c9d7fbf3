"""extranet.bounty, extranet.bounty-claim"""

import pytest

from paravent.engine.model.seats import Seat
from paravent.engine.secrets.viewpoint import Viewpoint, lines_for
from paravent.text.spans import plain
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table


def paid_once(npc):
    table = Table(Rex={"skills": ["bounty_hunter"]}, Corbeau={"npc": npc, "scan_code": "K74"})
    table.do("post_bounty", target="Corbeau", reward=300, reason="Vol")
    table.act("Rex", "claim_bounty", code="K74")
    if not npc:
        table.do("answer")
    table.do("wait", seconds=61)
    return table


def test_an_npcs_code_pays_once_and_staff_alone_read_the_new_one():
    table = paid_once(npc=True)
    assert [table["Corbeau"]["scan_code"] in "".join(table.read(name)) for name in ("GM", "Rex")] == [True, False]
    table.do("post_bounty", target="Corbeau", reward=900, reason="Évasion")
    assert key_of(table, "claim_bounty", by="Rex", actor="Rex", code="K74") == "scan-code"
    table.act("Rex", "claim_bounty", code=table["Corbeau"]["scan_code"])
    table.do("wait", seconds=61)
    assert table["Rex"]["credits"] == 1_200  # 300 + 900


def test_a_player_keeps_their_code_since_staff_confirm_each_claim():
    table = paid_once(npc=False)
    assert (table["Rex"]["credits"], table["Corbeau"]["scan_code"]) == (300, "K74")


@pytest.fixture
def noticed():
    house = {"points_needed": 0, "failures_noticed": 1}
    table = Table({"house": house}, Nyx={"skills": ["hacking"], "contacts": ["Rex"]}, Rex={"skills": ["bounty_hunter"]})
    table.act("Nyx", "hack", target="Rex", dice=[1])
    return table


def test_a_new_bounty_on_a_hacker_gives_hunters_its_reason_and_its_clues(noticed):
    assert noticed.refusal("answer", consequence="bounty", amount=350).field == "text"
    noticed.do("answer", consequence="bounty", amount=350, text="Fraude", clues="Manteau gris")
    assert [(each["reason"], each["clues"]) for each in noticed.sees("Rex", "bounty")] == [("Fraude", "Manteau gris")]


def test_a_bounty_that_is_raised_keeps_its_reason_and_gains_clues(noticed):
    noticed.do("post_bounty", target="Nyx", reward=100, reason="Vol", clues="Manteau gris")
    noticed.do("answer", consequence="bounty", amount=50, clues="Boite")
    assert [(each["reason"], each["clues"]) for each in noticed.sees("Rex", "bounty")] == [
        ("Vol", "Manteau gris\nBoite")
    ]


def test_a_minute_lengthened_after_the_claim_is_waited_out():
    table = Table(Rex={"skills": ["bounty_hunter"]}, Corbeau={"npc": True, "scan_code": "CRB"})
    table.do("post_bounty", target="Corbeau", reward=90, reason="Vol")
    table.act("Rex", "claim_bounty", code="CRB")
    table.do("set_house", values={"claim_seconds": 120})
    for seconds, credits in ((120, 0), (1, 90)):
        table.do("wait", seconds=seconds)
        assert table["Rex"]["credits"] == credits


def test_one_hunter_among_a_players_characters_opens_the_board():
    table = Table(Rex={"skills": ["bounty_hunter"]}, Ada={}, Corbeau={"npc": True})
    table.do("post_bounty", target="Corbeau", reward=10, reason="Vol")
    both = Viewpoint(table.system, table.ledger, Seat(characters=frozenset(map(table.id, ("Rex", "Ada")))))
    assert [bounty.shown["reason"] for bounty in both.all_shown(table.system.entities["bounty"])] == ["Vol"]


def test_a_character_bears_one_bounty_at_a_time():
    table = Table(Corbeau={"npc": True})
    table.do("post_bounty", target="Corbeau", reward=10, reason="Vol")
    assert key_of(table, "post_bounty", target="Corbeau", reward=10, reason="Vol") == "already-wanted"


def test_a_claim_confirmed_at_the_sixtieth_second_leaves_that_second_to_the_others():
    hunter = {"skills": ["bounty_hunter"]}
    table = Table(Rex=hunter, Sam=hunter, Ugo={"scan_code": "UGO"})
    table.do("post_bounty", target="Ugo", reward=90, reason="Fraude")
    for name, seconds in (("Rex", 60), ("Sam", 1)):
        table.do("claim_bounty", actor=name, code="UGO")
        table.do("wait", seconds=seconds)
        table.do("answer")
    assert (table["Rex"]["credits"], table["Sam"]["credits"]) == (45, 45)


@pytest.mark.parametrize(("reject", "key"), [(True, "claim-rejected"), (False, "claim-confirmed")])
def test_a_hunter_is_told_what_staff_made_of_a_claim(reject, key):
    table = Table(Rex={"skills": ["bounty_hunter"]}, Ugo={"scan_code": "UGO"})
    table.do("post_bounty", target="Ugo", reward=90, reason="Fraude")
    table.act("Rex", "claim_bounty", code="UGO")
    entry = table.do("answer", reject=reject)
    assert [line.message.key for line in lines_for(table.seat("Rex"), entry)] == [f"extranet.line.{key}"]


def test_a_removed_character_takes_their_bounty_and_their_vulnerabilities_with_them(table):
    table.do("post_bounty", target="Ada", reward=100, reason="Vol")
    table.act("Nyx", "hack", target="Ada", dice=[50])
    table.do("remove", target="Ada")
    assert table.sees("GM", "bounty") == table.sees("GM", "vulnerability") == []
    assert len(table.read("Nyx")) == 2  # Ada leaves, and the vulnerability with her


def test_the_claim_of_a_removed_hunter_holds_nobody_up(table):
    table.do("post_bounty", target="Nyx", reward=100, reason="Vol")
    table.act("Rex", "claim_bounty", code="NYX")
    table.do("answer")
    table.act("Sam", "claim_bounty", code="NYX")
    table.do("wait", minutes=2)
    table.do("remove", target="Sam")
    assert table["Rex"]["credits"] == 100


def test_hunters_hear_of_a_bounty_and_of_its_end_and_its_target_only_as_its_target():
    """extranet.bounty-board, extranet.bounty-on-player"""
    table = Table(Rex={"skills": ["bounty_hunter"]}, Sam={"skills": ["bounty_hunter"]}, Tia={})

    def keys(name):
        return {line.message.key for line in table.received(name)[0][-1][1]}

    table.do("post_bounty", target="Sam", reward=100, reason="Vol")
    assert ["extranet.line.bounty" in keys(name) for name in ("Rex", "Sam")] == [True, False]
    table.do("withdraw_bounty", target="Sam")
    assert (keys("Rex"), keys("Sam")) == ({"extranet.line.bounty-gone"}, {"extranet.line.no-longer-wanted"})
    assert table.read("Tia") == []


def test_only_hunters_see_the_board(event):
    """extranet.bounty-board"""
    event.do("post_bounty", target="Corbeau", reward=50, reason="Vol", clues="Boite")
    (bounty,) = event.sees("Rex", "bounty")
    assert (bounty["reason"], bounty["clues"], plain(bounty["prize"], "en")) == ("Vol", "Boite", "50 credits")
    assert event.sees("Ugo", "bounty") == event.read("Ugo") == []


@pytest.mark.parametrize("named", [False, True])
def test_a_wanted_player_is_told_the_value_and_named_only_if_staff_choose(event, named):
    """extranet.bounty-on-player"""
    event.do("post_bounty", target="Ugo", reward=50, reason="Vol", clues="Boite", name_player=named)
    assert "50 credits" in plain(event.sees("Ugo", "mail")[0]["body"], "en")
    assert "Boite" not in repr(event.received("Ugo"))
    assert ("Ugo" in repr(event.received("Rex"))) == named
    assert event.id("Ugo") not in repr(event.received("Rex"))


def test_whoever_plays_an_npc_is_woken_by_a_bounty_on_it(event):
    event.do("post_bounty", target="Corbeau", reward=50, reason="Vol")
    assert event.read("Corbeau") == ["A bounty is set on Corbeau."]
