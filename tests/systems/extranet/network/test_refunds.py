"""extranet.bank: a refund takes back what the payment bought, or is refused."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.systems.extranet.network.bank import audit
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table

ORES = {"iron": 50, "titanium": 50}


def new_table():
    ada = {"credits": 1_000, "debt": 300, "ores": ORES, "skills": ["geology", "hacking"], "contacts": ["Bob"]}
    bob = {"credits": 500, "debt": 100, "ores": ORES, "skills": ["geology"], "contacts": ["Ada"]}
    return Table({"house": {"points_needed": 0, "excavator_cost": 50, "complication_cap": 0}}, Ada=ada, Bob=bob)


@pytest.fixture
def table():
    return new_table()


def payments(table):
    return table.sees("GM", "payment")


def refund(table, payment, **fields):
    table.send(table.system.commands["refund"].read({"payment": payment["id"], **fields}))


def test_a_refunded_debt_payment_is_owed_again(table):
    table.act("Ada", "pay_debt", amount=120)
    table.do("refund", payment="last")
    assert (table["Ada"]["credits"], table["Ada"]["debt"]) == (1_000, 300)
    assert table.told("Ada") == ["received", "owes-again"]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("do", "fields"), [("craft", {"recipe": "medkit"}), ("install", {"augmentation": "reinforced_bones"})]
)
def test_a_refunded_order_is_withdrawn_and_makes_nothing(table, do, fields, closed):
    table.do("open_downtime")
    table.act("Ada", do, **fields)
    if closed:
        table.do("close_downtime")
    table.do("refund", payment="last")
    if not closed:
        table.do("close_downtime")
    table.do("publish_downtime")
    ada = table["Ada"]
    assert (ada["credits"], ada["ores"], ada["gear"], ada["augmentations"]) == (1_000, ORES, {}, [])


def test_of_two_like_orders_only_the_refunded_one_is_withdrawn(table):
    table.do("open_downtime")
    for _ in range(2):
        table.act("Ada", "craft", recipe="medkit")
    table.do("refund", payment="last")
    table.publish()
    assert (table["Ada"]["credits"], table["Ada"]["gear"]) == (980, {"medkit": 1})


def test_an_order_that_was_withdrawn_has_been_refunded_already(table):
    table.do("open_downtime")
    table.act("Ada", "craft", recipe="medkit")
    price = payments(table)[-1]
    table.do("withdraw_order", order="last")
    with pytest.raises(Refusal, match="refunded"):
        refund(table, price)


def test_an_order_that_was_carried_out_is_not_refunded(table):
    table.do("open_downtime")
    table.act("Ada", "craft", recipe="medkit")
    table.publish()
    assert key_of(table, "refund", payment="last") == "no-order-to-refund"


def test_a_refunded_excavator_comes_back_with_nothing(table):
    table.do("open_event")
    table.do("start_excavator", actor="Ada", ore="iron")
    table.do("wait", hours=2)
    table.act("Ada", "recall_excavator")
    table.do("refund", payment="last")
    assert (table.sees("GM", "excavator"), table.sees("GM", "prompt")) == ([], [])
    assert (table["Ada"]["credits"], table["Ada"]["ores"]) == (1_000, ORES)


def test_an_excavator_that_has_come_back_is_not_refunded(table):
    table.do("open_event")
    table.do("start_excavator", actor="Ada", ore="iron")
    table.do("recall_excavator", actor="Ada", dice=[21, 1, 1, 1])
    assert key_of(table, "refund", payment="last") == "no-excavator-to-refund"


def test_a_sum_that_was_taken_back_is_not_refunded_in_its_turn(table):
    table.act("Ada", "transfer", to="Bob", amount=40)
    table.do("refund", payment="last", take_back=True)
    with pytest.raises(Refusal, match="taken-back"):
        refund(table, payments(table)[-2])


def test_nothing_is_taken_back_from_a_character_who_was_removed(table):
    table.act("Ada", "transfer", to="Bob", amount=40)
    transfer = payments(table)[-1]
    table.do("remove", target="Bob")
    with pytest.raises(Refusal, match="cannot-take-back"):
        refund(table, transfer, take_back=True)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_refusal_of_a_take_back_gives_neither_the_hacker_nor_their_balance(table, language):
    table.do("hack", actor="Ada", target="Bob", dice=[100])
    theft = payments(table)[-1]
    table.do("adjust_credits", target="Ada", amount=7 - table["Ada"]["credits"], memo="Amende")
    with pytest.raises(Refusal) as refused:
        refund(table, theft, take_back=True)
    assert not {"Ada", "7"} & set(plain(refused.value.message, language).split())


def worth(table):
    """What the characters hold, less what they owe, with all that they bought at what it cost."""
    held = Counter()
    for sheet in (table["Ada"], table["Bob"]):
        kits, bones = sheet["gear"].get("medkit", 0), len(sheet["augmentations"])
        held.update(sheet["ores"])
        held.update(credits=sheet["credits"] - sheet["debt"] + 20 * kits + 300 * bones)
        held.update(iron=5 * kits, titanium=8 * bones)
    for order in table.sees("GM", "order"):
        held.update({"credits": 20, "iron": 5} if order["what"] == "craft" else {"credits": 300, "titanium": 8})
    return held


def step(table, what, actor, number):
    other, orders = "Bob" if actor == "Ada" else "Ada", table.sees("GM", "order")
    match what:
        case "transfer":
            table.act(actor, what, to=other, amount=number)
        case "pay_debt":
            table.act(actor, what, amount=number % 100 + 1)
        case "craft":
            table.act(actor, what, recipe="medkit")
        case "install":
            table.act(actor, what, augmentation="reinforced_bones")
        case "hack":
            table.do(what, actor="Ada", target="Bob", dice=[100])
        case "withdraw_order" if orders:
            table.send(table.system.commands[what].read({"order": orders[number % len(orders)]["id"]}))
        case "publish":
            table.publish()
            table.do("open_downtime")
        case "refund":
            paid = [payment for payment in payments(table) if payment["payer"]] or payments(table)
            refund(table, paid[number % len(paid)], take_back=True)


STEPS = ["transfer", "pay_debt", "craft", "install", "hack", "withdraw_order", "publish", *["refund"] * 4]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.sampled_from(["Ada", "Bob"]), st.integers(1, 900)), min_size=8))
def test_payments_and_refunds_in_any_order_make_and_destroy_nothing(steps):
    table = new_table()
    table.do("open_downtime")
    for each in steps:
        with suppress(Refusal):
            step(table, *each)
        assert worth(table) == {"credits": 1_000 - 300 + 500 - 100, "iron": 100, "titanium": 100}
    assert list(audit(table.game())) == []
