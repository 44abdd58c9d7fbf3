"""What the network and a downtime refuse, and what is tidied when a character is removed."""

import pytest

from paravent.text.message import Refusal
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    hunter = {"skills": ["bounty_hunter"]}
    return Table(
        {"house": {"points_needed": 0, "failures_noticed": 1}, "sector": {"Mines": {}}},
        Ada={"credits": 500, "influence": 3, "skills": ["geology"], "augmentations": ["neural_port"]},
        Nyx={"skills": ["hacking"], "programs": {"spy": 1}, "contacts": ["Ada"], "scan_code": "NYX"},
        Rex=hunter | {"contact_code": "REX", "contacts": ["Ada"]},
        Sam=hunter,
    )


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


def test_a_contact_is_added_once(table):
    table.act("Ada", "add_contact", code="REX")
    assert key_of(table, "add_contact", actor="Ada", code="REX") == "already-contact"


def test_a_payment_is_refunded_once(table):
    table.act("Ada", "add_contact", code="REX")
    table.act("Ada", "transfer", to="Rex", amount=10)
    refund = table.action("refund", payment="last")
    table.send(refund)
    with pytest.raises(Refusal, match="refunded"):
        table.send(refund)
    assert table["Ada"]["credits"] == 500


def test_a_geologist_asks_once_and_alone_sees_the_excavator(table):
    table.do("open_event")
    for do, fields in (("start_excavator", {"ore": "iron"}), ("recall_excavator", {})):
        table.act("Ada", do, **fields)
        assert key_of(table, do, by="Ada", actor="Ada", **fields) == "already-asked"
        id = table.sees("Ada", "excavator")[0]["id"]
        assert table.viewpoint("Rex").get(id) is None
        table.do("answer", dice=[21, 1, 1, 1] if do == "recall_excavator" else [])


def test_a_failed_hack_adds_to_the_bounty_already_on_the_hacker(table):
    table.do("post_bounty", target="Nyx", reward=100, reason="Vol")
    table.act("Nyx", "hack", target="Ada", dice=[1])
    table.do("answer", consequence="bounty", amount=50)
    table.act("Rex", "claim_bounty", code="NYX")
    assert [len(table.sees(name, "claim")) for name in ("Rex", "Sam")] == [1, 0]
    table.do("answer")
    table.do("wait", seconds=61)
    assert table["Rex"]["credits"] == 150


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


def test_a_roll_called_for_is_replaced_by_another_and_lapses_with_its_danger(table):
    table.do("open_scene", name="Arène", participants=["Ada", "Nyx"], origin="virtual_reality")
    table.do("raise_danger", scene="Arène", name="Piège")
    table.do("resolve_danger", danger="Piège")
    table.do("resolve_danger", danger="Piège", roller="Nyx")
    assert len(table.sees("GM", "prompt")) == 1
    assert table.odds("Nyx", "answer", actor="Nyx")["success"] == pytest.approx(0.5)  # 6 or more
    table.do("resolve_danger", danger="Piège", level="success")
    assert table.sees("GM", "prompt") == []


def test_a_player_can_name_only_their_own_characters_and_contacts(table):
    kind = table.system.entities["character"]
    assert kind.within_reach(table.viewpoint("Nyx").game) == {table.id("Nyx"), table.id("Ada")}
    assert kind.within_reach(table.viewpoint("GM").game) is None
