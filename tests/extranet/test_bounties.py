"""extranet.bounty, extranet.bounty-claim"""

import pytest

from tests.extranet.flights import key_of
from tests.extranet.table import Table


def paid_once(npc):
    table = Table(Rex={"skills": ["bounty_hunter"]}, Corbeau={"npc": npc, "scan_code": "K74"})
    table.do("post_bounty", target="Corbeau", reward=300, reason="Vol")
    table.act("Rex", "claim_bounty", code="K74")
    if not npc:
        table.do("answer")
    table.do("wait", seconds=61)
    return table


def test_staff_are_told_to_change_an_npcs_code_that_has_paid_and_emptying_it_does():
    table = paid_once(npc=True)
    assert ["code-known" in table.told(name) for name in ("GM", "Rex")] == [True, False]
    table.do("edit", target="Corbeau", values={"scan_code": ""})
    table.do("post_bounty", target="Corbeau", reward=900, reason="Évasion")
    assert key_of(table, "claim_bounty", by="Rex", actor="Rex", code="K74") == "scan-code"
    table.act("Rex", "claim_bounty", code=table["Corbeau"]["scan_code"])
    table.do("wait", seconds=61)
    assert table["Rex"]["credits"] == 1_200  # 300 + 900


def test_a_players_code_needs_no_change_since_staff_confirm_each_claim():
    table = paid_once(npc=False)
    assert (table["Rex"]["credits"], "code-known" in table.told("GM")) == (300, False)


@pytest.fixture
def noticed():
    house = {"points_needed": 0, "failures_noticed": 1}
    table = Table({"house": house}, Nyx={"skills": ["hacking"], "contacts": ["Rex"]}, Rex={"skills": ["bounty_hunter"]})
    table.act("Nyx", "hack", target="Rex", dice=[1])
    return table


def test_a_new_bounty_on_a_hacker_gives_hunters_its_reason(noticed):
    assert noticed.refusal("answer", consequence="bounty", amount=350).field == "text"
    noticed.do("answer", consequence="bounty", amount=350, text="Fraude au quai 9")
    assert [bounty["reason"] for bounty in noticed.sees("Rex", "bounty")] == ["Fraude au quai 9"]
