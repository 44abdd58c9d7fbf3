from random import Random

import pytest

from tests.systems.extranet.table import Table

SECTORS = {"Mines": {"defence": 3, "holder": "Helios"}, "Ports": {"defence": 2, "holder": "Vesta"}, "Serres": {}}
WORLD = {"corporation": {"Helios": {}, "Vesta": {}, "Kestrel": {}}, "sector": SECTORS}
MEMBERS = {"Hana": "Helios", "Hugo": "Helios", "Vik": "Vesta", "Kai": "Kestrel", "Kim": "Kestrel"}


def downtime():
    sheet = {"influence": 20, "speciality": "Pègre", "skills": ["trade"], "contacts": list(MEMBERS)}
    table = Table(WORLD, **{name: sheet | {"corporation": its} for name, its in MEMBERS.items()})
    table.do("open_downtime")
    return table


def judge(table, **verdict):
    for order in table.sees("GM", "order"):
        if order["for_staff"]:
            judgement = table.system.command("judge_order")(order=order["id"], **verdict)
            table.send(judgement)


def random_orders(random):
    for actor, corporation in MEMBERS.items():
        others = [name for name in MEMBERS if name != actor]
        aims = [("conquer", sector) for sector, its in SECTORS.items() if its.get("holder") != corporation]
        aims += [(do, sector) for do in ("sabotage", "defend_sector") for sector in ("Mines", "Ports")]
        for do, sector in random.sample(aims, 2):
            fields = {"sector": sector, "influence": random.randint(1, 4)}
            yield actor, do, fields
            yield actor, "assist", fields | {"order": do, "to": random.choice(others)}
        operation = {"name": "Nuit", "influence": 2, "leader": random.choice(["Hana", "Kai"])}
        yield actor, *random.choice([("operation", operation), ("practise", {"skill": "trade"})])


@pytest.mark.parametrize("seed", range(10))
def test_the_result_and_the_reports_do_not_depend_on_the_order_of_filing(seed):
    """extranet.resolution"""
    random, results = Random(seed), []
    orders = list(random_orders(random))
    for _ in range(3):
        table = downtime()
        for actor, do, fields in random.sample(orders, len(orders)):
            table.act(actor, do, **fields)
        judge(table, cost=4)
        table.do("close_downtime")
        preview = table.sees("GM", "fate")
        table.do("publish_downtime")
        assert [fate["new_holder"] for fate in preview] == [sector["holder"] for sector in table.sees("GM", "sector")]
        results.append([preview, table.sees("GM", "sector"), *((table.read(n), table.received(n)[1]) for n in MEMBERS)])
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize(("influence", "news"), [(2, "tried to take"), (3, "has taken")])
def test_the_holder_learns_which_megacorporation_tried_a_conquest(influence, news):
    table = downtime()
    table.act("Kai", "conquer", sector="Mines", influence=influence)
    table.publish()
    assert table.report("Hana") == table.report("Hugo") == [f"Kestrel {news} your sector Mines."]
    assert table.report("Vik") == ["You filed no orders for this downtime."]


@pytest.mark.parametrize("influence", [2, 3])
def test_the_holder_never_learns_who_sabotaged(influence):
    twins = [downtime(), downtime()]
    for table, saboteur in zip(twins, ("Kai", "Hugo"), strict=True):
        table.act(saboteur, "sabotage", sector="Mines", influence=influence)
        table.publish()
    assert twins[0].received("Hana") == twins[1].received("Hana")
    assert ["sabotaged" in line for line in twins[0].report("Hana")] == [influence == 3]


def test_lending_tells_nothing_of_the_others_orders():
    twins = [downtime(), downtime()]
    for table, sector in zip(twins, ("Mines", "Ports"), strict=True):
        table.act("Kai", "sabotage", sector=sector, influence=1)
        table.act("Kim", "assist", to="Kai", order="sabotage", sector="Mines", influence=1)
        table.publish()
    assert twins[0].received("Kim") == twins[1].received("Kim")


def test_a_rival_cannot_withdraw_an_order_or_learn_that_it_exists():
    table = downtime()
    table.act("Kai", "conquer", sector="Mines", influence=1)
    assert table.refusal("withdraw_order", by="Kim", order="last").message.values["cause"].key == "engine.not-found"
    table.do("withdraw_order", by="Kai", order="last")


@pytest.mark.parametrize(("speciality", "value"), [(False, 6), (True, 7)])
@pytest.mark.parametrize(("short", "outcome"), [(0, "success."), (1, "failure.")])
def test_an_operation_adds_its_crew_its_loans_and_one_speciality(speciality, value, short, outcome):
    """extranet.operation"""
    table = downtime()
    table.act("Kai", "operation", name="Nuit", influence=3)
    table.act("Kim", "operation", name="nuit", influence=2, leader="Kai")
    table.act("Vik", "assist", to="Kai", order="operation", operation="Nuit", influence=1)
    table.act("Hana", "operation", name="Nuit", influence=1)
    before = table.received("Kai")
    judge(table, cost=value + short, speciality=speciality)
    assert table.received("Kai") == before
    table.publish()
    assert all(table.report(name)[0].endswith(outcome) for name in ("Kai", "Kim"))


def test_a_loan_never_backs_two_operations():
    table = downtime()
    table.act("Kai", "operation", name="Nuit", influence=1)
    table.act("Kim", "operation", name="Nuit", influence=1)
    table.act("Kim", "operation", name="Nuit", influence=1, leader="Kai")
    table.act("Vik", "assist", to="Kim", order="operation", operation="Nuit", influence=9)
    judge(table, cost=10)
    table.publish()
    assert [line.endswith("success.") for line in table.report("Kim")] == [True]


def test_staff_judge_again_when_a_specialist_leaves_an_operation():
    table = downtime()
    table.act("Kai", "operation", name="Nuit", influence=1)
    table.act("Kim", "operation", name="Nuit", influence=1, leader="Kai")
    judge(table, cost=2, speciality=True)
    table.do("withdraw_order", by="Kim", order="last")
    table.do("close_downtime")
    assert table.refusal("publish_downtime").message.key == "extranet.refused.to-judge"


def test_a_plot_gets_its_answer_only_when_published():
    table = downtime()
    table.act("Kai", "plot", name="Enquête", text="Qui ?")
    judge(table, answer="Le cuisinier")
    assert "cuisinier" not in repr(table.received("Kai"))
    table.publish()
    assert "Le cuisinier" in table.report("Kai")[0]
