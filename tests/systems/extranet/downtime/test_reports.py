"""What a downtime tells each character, and what staff keep of it."""

import pytest

from tests.systems.extranet.table import Table, keys_read

WORLD = {
    "corporation": {"Helios": {}, "Vesta": {}},
    "sector": {"Mines": {"defence": 3, "holder": "Helios"}, "Serres": {}},
}


@pytest.fixture
def table():
    sheet = {"influence": 9, "contacts": ["Vik"]}
    table = Table(
        WORLD,
        Hana=sheet | {"corporation": "Helios", "speciality": "Pègre"},
        Vik={"influence": 9, "corporation": "Vesta", "speciality": "Médias"},
        Solo=sheet,
    )
    table.do("open_downtime")
    return table


def verdicts(table):
    return [order["judged"] for order in table.sees("GM", "order") if order["for_staff"]]


@pytest.mark.parametrize(("do", "rule"), [("conquer", "extranet.conquest"), ("sabotage", "extranet.sabotage")])
@pytest.mark.parametrize(("influence", "outcome"), [(2, "failure."), (3, "success.")])  # against a VD of 3
def test_an_attacker_learns_whether_they_reached_the_vd(table, do, rule, influence, outcome):
    assert rule in table.act("Vik", do, sector="Mines", influence=influence).rules
    assert (table.told("Vik"), table.told("Hana")) == (["files"], [])
    table.publish()
    assert "extranet.resolution" in table.entry.rules
    assert [line.endswith(outcome) for line in table.report("Vik")] == [True]


def test_every_player_gets_a_report_even_with_no_orders(table):
    """extranet.orders"""
    table.do("create", kind="character", values={"name": "Douane", "npc": True})
    table.act("Vik", "conquer", sector="Serres", influence=1)  # a free sector, which is nobody's to mourn
    table.publish()
    for name in ("Vik", "Hana", "Solo"):
        assert (len(table.sees(name, "report")), table.told(name).count("report")) == (1, 1)
    assert table.report("Hana") == table.report("Solo") == ["You filed no orders for this downtime."]
    assert len(table.sees("GM", "report")) == 3


def test_reports_are_numbered_by_their_downtime(table):
    for _ in range(2):
        table.act("Solo", "gather", ore="iron")
        table.publish()
        table.do("open_downtime")
    assert [report["period"] for report in table.sees("Solo", "report")] == [1, 2]


def test_gathering_brings_a_hundred_credits_of_ore(table):
    table.do("set_row", table="ores", key="iron", values={"value": 1})
    table.act("Solo", "gather", ore="iron")
    table.publish()
    assert table["Solo"]["ores"] == {"iron": 100}


def test_everyone_is_told_that_orders_are_open_again(table):
    table.do("close_downtime")
    table.do("reopen_downtime")
    assert table.told("Solo") == ["downtime-reopens"]


@pytest.mark.parametrize(
    ("do", "fields", "rule"),
    [("plot", {"text": "Qui ?"}, "extranet.downtime"), ("operation", {"influence": 1}, "extranet.operation")],
)
def test_a_verdict_is_noted_for_staff_alone_under_the_rule_of_its_order(table, do, fields, rule):
    table.act("Vik", do, name="Nuit", **fields)
    assert table.do("judge_order", order="last", answer="Personne").rules == (rule,)
    assert (table.told("GM"), table.told("Vik")) == (["judged"], [])


def test_an_operation_names_its_leader_to_those_who_join_it_and_fails_without_them(table):
    table.act("Solo", "operation", name="Nuit", influence=5, leader="Vik")
    table.act("Hana", "operation", name="Nuit", influence=1)
    table.do("judge_order", order="last", cost=1)
    table.publish()
    (joined,), (led,) = table.report("Solo"), table.report("Hana")
    assert ("Vik" in joined, joined.endswith("failure.")) == (True, True)
    assert ("Hana" in led, led.endswith("success.")) == (False, True)


# The +1 of "Nuit" may rest on Hana's speciality, and cannot on Solo, who has none.
@pytest.mark.parametrize(("leaver", "still_judged"), [("Solo", [True, True]), ("Hana", [False, True])])
def test_staff_judge_again_only_the_operation_that_a_specialist_leaves(table, leaver, still_judged):
    for name in ("Nuit", "Aube"):
        table.act("Vik", "operation", name=name, influence=1)
        table.do("judge_order", order="last", cost=2, speciality=True)
    table.act(leaver, "operation", name="Nuit", influence=1, leader="Vik")
    table.do("withdraw_order", order="last")
    assert verdicts(table) == still_judged


def test_staff_keep_the_history_of_a_sector_for_as_long_as_it_exists(table):
    table.do("wait", seconds=5)
    table.act("Vik", "conquer", sector="Mines", influence=3)
    table.publish()
    table.do("edit", target="Mines", values={"holder": ""})
    assert "free" in table.told("Solo")
    history = [(each["holder"], each["at"]) for each in table.sees("GM", "control")]
    assert history == [(table.id("Helios"), 0), (table.id("Vesta"), 5), ("", 5)]
    assert table.sees("Vik", "control") == []
    table.do("remove", target="Mines")
    assert table.sees("GM", "control") == []


def test_a_conquest_may_rest_on_lent_influence_alone_but_a_loan_is_never_of_nothing(table):
    table.act("Vik", "conquer", sector="Mines", influence=0)
    loan = {"to": "Vik", "order": "conquer", "sector": "Mines"}
    assert table.refusal("assist", actor="Solo", influence=0, **loan).field == "influence"
    table.act("Solo", "assist", influence=3, **loan)
    table.publish()
    assert table["Mines"]["holder"] == "Vesta"  # 0 + 3 against a VD of 3


def test_a_specialist_may_bring_an_operation_nothing_but_their_speciality(table):
    table.act("Solo", "operation", name="Nuit", influence=2)
    verdict = table.action("judge_order", order="last", cost=3, speciality=True)
    table.do("operation", actor="Hana", name="Nuit", influence=0, leader="Solo")
    table.send(verdict)
    table.publish()
    assert table.report("Solo")[0].endswith("success.")  # 2 + 0 + 1


def test_everyone_is_told_of_a_publication_and_of_a_sector_set_free():
    sections = {"corporation": {"Helios": {}}, "sector": {"Mines": {"holder": "Helios"}}}
    table = Table(sections, Ada={"influence": 1}, Bob={})
    table.do("open_downtime")
    table.act("Ada", "sabotage", sector="Mines", influence=1)
    table.publish()
    assert keys_read(table, "Bob") == ["downtime-published", "free", "report"]


def test_staff_preview_what_each_attack_met():
    table = Table({"corporation": {"Helios": {}}, "sector": {"Mines": {"holder": "Helios"}}}, Ada={"influence": 2})
    table.do("open_downtime")
    table.act("Ada", "defend_sector", sector="Mines", influence=2)
    table.do("close_downtime")
    assert [(fate["defence"], fate["freed"]) for fate in table.sees("GM", "fate")] == [(3, False)]  # 1 + 2
