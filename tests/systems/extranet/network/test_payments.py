"""A payment and its refund."""

import pytest

from paravent.text.message import Refusal


def test_a_payment_is_refunded_once(table):
    table.act("Ada", "add_contact", code="REX")
    table.act("Ada", "transfer", to="Rex", amount=10)
    refund = table.action("refund", payment="last")
    table.send(refund)
    with pytest.raises(Refusal, match="refunded"):
        table.send(refund)
    assert table["Ada"]["credits"] == 500
