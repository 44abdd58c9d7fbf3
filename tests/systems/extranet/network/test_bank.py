"""extranet.bank: what a statement says, and the staff's record of the credits in play."""

import pytest

from paravent.systems.extranet.network.bank import audit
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
    assert list(audit(table.viewpoint("GM").game)) == []
