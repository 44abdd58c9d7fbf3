"""extranet.bank: what a statement says, and the staff's record of the credits in play."""

import pytest

from paravent.systems.extranet.network.bank import audit
from paravent.systems.extranet.sheets import Character
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    return Table(Ada={"credits": 100, "contacts": ["Bob"]}, Bob={})


def supply(table):
    return sorted((sample["at"], sample["total"]) for sample in table.sees("GM", "supply"))


def test_the_credits_in_play_are_noted_at_the_last_change_of_each_ten_minutes(table):
    for seconds, amount in ((599, 10), (1, -30), (599, 5), (3_000, 1)):
        table.do("wait", seconds=seconds)
        table.do("adjust_credits", target="Bob" if amount > 0 else "Ada", amount=amount, memo="Erreur")
    # 100 + 10 before second 600; − 30 + 5 before second 1,200; + 1 much later.
    assert supply(table) == [(599, 110), (1_199, 85), (4_199, 86)]
    assert table.sees("Ada", "supply") == []


def test_a_transfer_leaves_the_credits_in_play_as_they_were(table):
    table.do("wait", hours=1)
    table.act("Ada", "transfer", to="Bob", amount=40)
    assert supply(table) == [(0, 100)]


def test_each_party_to_a_transfer_is_told_the_others_name(table):
    table.act("Ada", "transfer", to="Bob", amount=40)
    assert (table.told("Ada"), table.told("Bob")) == (["paid"], ["received", "new-contact"])
    assert "Bob" in table.read("Ada")[0]
    assert "Ada" in table.read("Bob")[0]


@pytest.mark.parametrize(("amount", "bank", "balances"), [(30, "payer", (0, 130)), (-30, "payee", (70, 0))])
def test_the_bank_has_no_name_or_balance_so_its_entry_gives_the_reason(table, amount, bank, balances):
    table.do("adjust_credits", target="Ada", amount=amount, memo="Erreur")
    payment = table.sees("GM", "payment")[-1]
    assert (payment[f"{bank}_name"], (payment["payer_balance"], payment["payee_balance"])) == ("", balances)
    assert ["Bank entry" in line for line in table.read("Ada")] == [True]


def test_a_refund_is_noted_for_staff_alone(table):
    table.act("Ada", "transfer", to="Bob", amount=40)
    table.do("refund", payment="last")
    assert [table.told(name) for name in ("GM", "Ada", "Bob")] == [["received", "refunded"], ["received"], []]


def test_a_removed_characters_credits_go_back_to_the_bank(table):
    table.act("Ada", "transfer", to="Bob", amount=40)
    table.do("remove", target="Bob")
    assert supply(table) == [(0, 60)]  # 100 − 40
    assert list(audit(table.game())) == []


def test_an_npc_who_knows_everyone_still_does_not_pay_itself():
    table = Table(Vox={"npc": True, "credits": 5})
    assert key_of(table, "transfer", actor="Vox", to="Vox", amount=1) == "oneself"


def test_a_balance_typed_on_the_sheet_is_a_bank_entry_for_the_difference():
    table = Table(Ada={"credits": 100})
    table.do("edit", target="Ada", values={"credits": 70})
    assert table["Ada"]["credits"] == 70
    assert [payment["amount"] for payment in table.sees("GM", "payment")] == [100, 30]


def test_the_audit_finds_credits_that_no_payment_made():
    table = Table(Ada={"credits": 100, "contacts": ["Bob"]}, Bob={})
    table.act("Ada", "transfer", to="Bob", amount=10)
    table.do("adjust_credits", target="Ada", amount=-5, memo="Amende")
    game = table.game()
    assert list(audit(game)) == []
    game.update(game.get(Character, table.id("Bob")), credits=11)
    assert [dict(fault.values) for fault in audit(game)] == [{"held": 96, "minted": 95, "supply": 95}]


def test_a_statement_is_closed_to_all_but_its_parties():
    table = Table(Ada={"credits": 100, "contacts": ["Bob"]}, Bob={}, Cyd={})
    table.act("Ada", "transfer", to="Bob", amount=10, memo="Loyer")
    seen = [table.shown_of(name, table.sees("GM", "payment")[-1]["id"]) for name in ("Ada", "Bob", "Cyd")]
    assert [view and view["memo"] for view in seen] == ["Loyer", "Loyer", None]


def test_both_parties_are_told_of_a_transfer():
    table = Table(Ada={"credits": 100, "contacts": ["Bob"]}, Bob={"contacts": ["Ada"]})
    table.act("Ada", "transfer", to="Bob", amount=17)
    assert [["17" in line for line in table.read(name)] for name in ("Ada", "Bob")] == [[True], [True]]


def test_a_statement_shows_the_memo_and_only_ones_own_balance(event):
    """extranet.bank"""
    event.act("Geo", "transfer", to="Rex", amount=30, memo="Loyer")
    (line,) = event.sees("Rex", "payment")
    assert (line["payer_name"], line["memo"], line["payee_balance"]) == ("Geo", "Loyer", 30)
    assert "payer_balance" not in line
    assert event.sees("Ugo", "payment") == []
