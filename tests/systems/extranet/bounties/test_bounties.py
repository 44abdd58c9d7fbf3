"""extranet.bounty, extranet.bounty-claim"""

import pytest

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
