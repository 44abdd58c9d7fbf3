"""extranet.operation: finding an Operation by invitation, and mending a mistyped one."""

import pytest

from paravent.systems.extranet.downtime.attach_order import AttachOrder, likely_meant
from paravent.systems.extranet.downtime.staff_steps import JudgeOrder
from paravent.text.message import Refusal
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table

NAMES = ["Ada", "Bob", "Cy", "Dov"]


def downtime():
    table = Table(**{name: {"influence": 9, "contacts": NAMES} for name in NAMES})
    table.do("open_downtime")
    return table


@pytest.fixture
def table():
    return downtime()


def file(table, actor, do="operation", **fields):
    table.act(actor, do, **fields)
    return table.sees("GM", "order")[-1]["id"]


def invitations(table, name):
    return [(each["leader"], each["title"]) for each in table.sees(name, "invitation")]


def outcomes(table, lead, cost):
    table.send(JudgeOrder(order=lead, cost=cost))
    table.publish()
    return {name: [line.endswith("success.") for line in table.report(name)] for name in NAMES}


def test_a_guest_learns_the_title_and_nothing_else():
    twins = [downtime(), downtime()]
    for table, influence in zip(twins, (1, 5), strict=True):
        table.act("Ada", "operation", name="Nuit", influence=influence, text=f"Plan {influence}", invited=["Bob"])
    assert invitations(twins[0], "Bob") == [(twins[0].id("Ada"), "Nuit")]
    assert twins[0].received("Bob") == twins[1].received("Bob")
    assert (invitations(twins[0], "Cy"), twins[0].told("Cy"), twins[0].sees("Bob", "order")) == ([], [], [])


def test_an_invitation_outlasts_a_change_of_the_order_and_is_made_once(table):
    table.act("Ada", "operation", name="Nuit", influence=1, invited=["Bob", "Bob"])
    table.act("Ada", "operation", name="nuit", influence=2, invited=["Cy"])
    assert table.told("Bob") == []
    assert [len(invitations(table, name)) for name in ("Bob", "Cy")] == [1, 1]


@pytest.mark.parametrize("ending", ["withdrawn", "joins another", "published"])
def test_an_invitation_ends_with_the_operation(table, ending):
    lead = file(table, "Ada", name="Nuit", influence=1, invited=["Bob"])
    if ending == "withdrawn":
        table.do("withdraw_order", by="Ada", order="last")
    elif ending == "joins another":
        table.act("Ada", "operation", name="Nuit", influence=1, leader="Cy")
    else:
        outcomes(table, lead, 1)
    assert invitations(table, "Bob") == []


def test_only_the_leader_invites(table):
    fields = {"actor": "Bob", "name": "Nuit", "influence": 1, "leader": "Ada", "invited": ["Cy"]}
    assert key_of(table, "operation", **fields) == "not-the-leader"


@pytest.mark.parametrize(("cost", "succeeds"), [(1 + 2 + 4 + 8, True), (16, False)])
def test_mistyped_orders_count_once_attached_with_the_loans_made_to_them(table, cost, succeeds):
    lead = file(table, "Ada", name="Nuit noire", influence=1)
    part = file(table, "Bob", name="Nuit noir", influence=2, leader="Ada")
    file(table, "Cy", "assist", to="Bob", order="operation", operation="Nuit noir", influence=4)
    loan = file(table, "Dov", "assist", to="Cy", order="operation", operation="La nuit", influence=8)
    for order in (part, loan):
        table.send(AttachOrder(order=order, to=lead))
    assert all("Nuit noire" in repr(table.sees(name, "order")) for name in ("Bob", "Cy", "Dov"))
    results = outcomes(table, lead, cost)
    assert results["Ada"] == results["Bob"] == [succeeds]
    assert "Nuit noire" in table.report("Bob")[0]


@pytest.mark.parametrize("title", ["Nuit", "La Nuit"])
@pytest.mark.parametrize(("cost", "succeeds"), [(1 + 2 + 4 + 8, True), (16, False)])
def test_two_operations_become_one_even_after_the_close(table, title, cost, succeeds):
    lead = file(table, "Ada", name="Nuit", influence=1)
    double = file(table, "Bob", name=title, influence=2, invited=["Dov"])
    file(table, "Cy", name=title, influence=4, leader="Bob")
    file(table, "Dov", "assist", to="Cy", order="operation", operation=title, influence=8)
    table.do("close_downtime")
    table.send(AttachOrder(order=double, to=lead))
    assert invitations(table, "Dov") == []
    table.send(JudgeOrder(order=lead, cost=cost))
    table.do("publish_downtime")
    assert [table.report(name)[0].endswith("success.") for name in ("Ada", "Bob", "Cy")] == [succeeds] * 3


def test_one_characters_two_orders_for_an_operation_become_one(table):
    lead, double = (file(table, "Ada", name=name, influence=n) for name, n in (("Nuit", 1), ("Nuits", 2)))
    table.send(AttachOrder(order=double, to=lead))
    assert [(order["id"], order["influence"]) for order in table.sees("Ada", "order")] == [(lead, 3)]


def test_an_order_is_attached_once_and_only_to_a_leaders(table):
    lead, part = (
        file(table, "Ada", name="Nuit", influence=1),
        file(table, "Bob", name="Nuit", influence=1, leader="Ada"),
    )
    gathering = file(table, "Cy", "gather", ore="iron")
    for order, to, cause in [
        (part, lead, "already-attached"),
        (lead, lead, "already-attached"),
        (lead, part, "not-an-operation"),
        (gathering, lead, "not-an-operation"),
    ]:
        with pytest.raises(Refusal, match=cause):
            table.send(AttachOrder(order=order, to=to))


@pytest.mark.parametrize(
    ("typed", "leader", "meant"),
    [
        ("Nuit noir", "Ada", ["nuit noire"]),
        ("Opération Nuit-Noire !", "Ada", ["nuit noire"]),
        ("Nuit noire", "Cy", ["nuit noire"]),
        ("Son truc", "Ada", ["nuit noire", "aube"]),
        ("Son truc", "Cy", []),
    ],
)
def test_staff_are_shown_the_operations_that_may_have_been_meant(table, typed, leader, meant):
    operations = [table.ledger.get(file(table, "Ada", name=name, influence=1)) for name in ("Nuit noire", "Aube")]
    stray = table.ledger.get(file(table, "Bob", name=typed, influence=1, leader=leader))
    assert [each.about for each in likely_meant(stray, operations)] == meant


def test_the_bonus_goes_with_the_specialist_who_leaves_an_operation():
    table = Table(Ada={"influence": 1}, Bob={"influence": 1, "speciality": "Pègre", "contacts": ["Ada"]})
    table.do("open_downtime")
    table.act("Ada", "operation", name="Nuit", influence=1)
    verdict = table.action("judge_order", order="last", cost=3, speciality=True)
    table.act("Bob", "operation", name="Nuit", influence=1, leader="Ada")
    table.send(verdict)
    table.do("withdraw_order", order="last")
    assert [(order["judged"], order["speciality"]) for order in table.sees("GM", "order")] == [(False, False)]
