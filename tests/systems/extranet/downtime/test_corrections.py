"""extranet.orders: what staff correct between the close of the orders and the publishing counts."""

import pytest

from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.downtime.sector_control import Fate
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    world = {
        "corporation": {"Helios": {"faction": "Union"}, "Vesta": {"faction": "Ligue"}, "Kestrel": {}},
        "sector": {"Mines": {"defence": 3, "holder": "Helios"}},
    }
    vik = {"influence": 6, "corporation": "Vesta", "credits": 50, "ores": {"iron": 2}, "skills": ["trade"]}
    table = Table(world, Vik=vik | {"speciality": "Pègre"}, Hana={"influence": 6, "corporation": "Helios"})
    priced = {"skill": "trade", "credits": 20, "ores": {"iron": 2}}
    table.do("set_row", table="recipes", key="can", values=priced | {"name": "Can", "makes_gear": {"fuel": 1}})
    table.do("set_row", table="augmentations", key="eye", values=priced | {"name": "Eye", "influence": 1})
    table.do("open_downtime")
    return table


def corrected(table, do, /, **fields):
    """Closes, corrects and publishes. The preview must have shown who holds the sector."""
    table.do("close_downtime")
    table.do(do, **fields)
    preview = [fate["new_holder"] for fate in table.sees("GM", "fate")]
    table.do("publish_downtime")
    assert preview == [sector["holder"] for sector in table.sees("GM", "sector")]


@pytest.mark.parametrize(("do", "winner"), [("conquer", "Vesta"), ("sabotage", "")])
@pytest.mark.parametrize(("influence", "vd", "succeeds"), [(4, 5, False), (4, 4, True), (2, 2, True), (1, 2, False)])
def test_attacks_meet_the_corrected_vd(table, do, winner, influence, vd, succeeds):
    table.act("Vik", do, sector="Mines", influence=influence)
    corrected(table, "edit", target="Mines", values={"defence": vd})
    assert (table["Mines"]["holder"] or "") == (winner if succeeds else "Helios")
    assert table.report("Vik")[0].endswith("success." if succeeds else "failure.")


def test_a_report_names_a_sector_as_corrected(table):
    table.act("Vik", "conquer", sector="Mines", influence=3)
    corrected(table, "edit", target="Mines", values={"name": "Puits"})
    assert "Puits" in table.report("Vik")[0]


def test_a_conquest_is_for_the_corrected_megacorporation(table):
    table.act("Vik", "conquer", sector="Mines", influence=3)
    corrected(table, "edit", target="Vik", values={"corporation": "Kestrel"})
    assert table["Mines"]["holder"] == "Kestrel"


@pytest.mark.parametrize(
    ("target", "values"),
    [("Vesta", {"faction": "union"}), ("Helios", {"faction": "Ligue"}), ("Vik", {"corporation": ""})],
)
def test_a_conquest_that_is_no_longer_allowed_lapses_and_the_holder_hears_nothing(table, target, values):
    table.act("Vik", "conquer", sector="Mines", influence=3)
    corrected(table, "edit", target=target, values=values)
    assert table["Mines"]["holder"] == "Helios"
    assert "not carried out" in table.report("Vik")[0]
    assert table.report("Hana") == ["You filed no orders for this downtime."]


def test_a_mistake_put_right_again_costs_no_order(table):
    table.act("Vik", "conquer", sector="Mines", influence=3)
    table.do("edit", target="Vik", values={"corporation": "Helios"})
    corrected(table, "edit", target="Vik", values={"corporation": "Vesta"})
    assert table["Mines"]["holder"] == "Vesta"


@pytest.mark.parametrize(
    ("do", "fields"),
    [("craft", {"recipe": "can"}), ("install", {"augmentation": "eye"}), ("practise", {"skill": "trade"})],
)
def test_an_order_lapses_with_the_skill_that_it_needs_and_its_cost_is_returned(table, do, fields):
    table.act("Vik", do, **fields)
    corrected(table, "edit", target="Vik", values={"skills": []})
    kept = [table["Vik"][field] for field in ("credits", "ores", "gear", "augmentations")]
    assert kept == [50, {"iron": 2}, {}, []]


def test_an_augmentation_given_by_hand_meanwhile_is_not_paid_for(table):
    table.act("Vik", "install", augmentation="eye")
    corrected(table, "edit", target="Vik", values={"augmentations": ["eye"]})
    assert table["Vik"]["credits"] == 50


def test_an_order_for_a_recipe_that_was_deleted_lapses(table):
    table.act("Vik", "craft", recipe="can")
    corrected(table, "delete_row", table="recipes", key="can")
    assert (table["Vik"]["credits"], table["Vik"]["gear"]) == (50, {})


def test_yields_follow_the_corrected_tables(table):
    table.act("Vik", "craft", recipe="can")
    table.act("Vik", "practise", skill="trade")
    table.act("Hana", "gather", ore="iron")
    table.do("close_downtime")
    table.do("set_row", table="recipes", key="can", values={"makes_gear": {"fuel": 3}})
    table.do("set_row", table="skills", key="trade", values={"credits": 7})
    table.do("set_row", table="ores", key="iron", values={"value": 4})
    table.do("set_house", values={"gathered_value": 44})
    table.do("publish_downtime")
    assert (table["Vik"]["gear"], table["Vik"]["credits"]) == ({"fuel": 3}, 50 - 20 + 7)
    assert table["Hana"]["ores"] == {"iron": 11}


def test_orders_beyond_someones_corrected_means_are_not_published(table):
    table.act("Vik", "conquer", sector="Mines", influence=4)
    table.act("Vik", "gather", ore="iron")
    table.do("close_downtime")
    table.do("edit", target="Vik", values={"influence": 3})
    assert key_of(table, "publish_downtime") == "influence"
    table.do("edit", target="Vik", values={"influence": 4})
    table.do("set_house", values={"downtime_actions": 1})
    assert key_of(table, "publish_downtime") == "too-many-orders"
    table.do("set_house", values={"downtime_actions": 2})
    table.do("publish_downtime")


def test_staff_judge_again_an_operation_whose_specialist_has_lost_their_speciality(table):
    """extranet.operation"""
    table.act("Vik", "operation", name="Nuit", influence=1)
    table.do("judge_order", order="last", cost=2, speciality=True)
    table.do("close_downtime")
    table.do("edit", target="Vik", values={"speciality": ""})
    assert key_of(table, "publish_downtime") == "to-judge"


def test_a_downtime_stored_with_its_results_opens():
    fate = {"id": "f", "born": 1, "sector": "s"}
    result = {"holder": "", "bought": 0, "defence": 1, "sabotage": {}, "conquest": {}, "freed": False, "winner": ""}
    assert Fate.upgraded(1, fate | result) == fate
    assert Order.upgraded(1, {"price": 3, "credits": 5, "goods": []}) == {"price": 3}


@pytest.mark.parametrize(("influence", "holder"), [(1, "Borealis"), (2, "Cygnus")])  # against a VD of 2
def test_a_holder_corrected_after_the_close_keeps_the_sector_unless_it_is_taken(influence, holder):
    sections = {
        "corporation": {"Astra": {}, "Borealis": {}, "Cygnus": {}},
        "sector": {"Mines": {"holder": "Astra", "defence": 2}, "Docks": {"holder": "Astra"}},
    }
    table = Table(sections, Ada={"corporation": "Cygnus", "influence": 2})
    table.do("open_downtime")
    table.act("Ada", "conquer", sector="Mines", influence=influence)
    table.do("close_downtime")
    table.do("edit", target="Mines", values={"holder": "Borealis"})
    assert [fate["new_holder"] for fate in table.sees("GM", "fate")] == [table.id(holder), table.id("Astra")]
    table.do("publish_downtime")
    assert (table["Mines"]["holder"], table["Docks"]["holder"]) == (holder, "Astra")
