"""An offer tells a player nothing that a refusal would not have told them for free."""

import pytest

from paravent.text.message import Refusal
from paravent.text.spans import plain
from paravent.web.api.offers import offer_data
from tests.systems.extranet.table import Table

RECIPES = {
    "open": {"name": "Open", "credits": 7},
    "secret": {"name": "Secret", "skill": "hacking", "credits": 4321},
}


def network(**bob):
    table = Table(
        {"house": {"points_needed": 0}, "recipe": RECIPES},
        Ada={"credits": 9_000, "skills": ["hacking", "bounty_hunter"], "programs": {"ghost": 1}, "contacts": ["Bob"]},
        Bob=bob,
        Cy={"credits": 9_000, "contact_code": "CY", "scan_code": "K74", "gear": {"fuel": 1}},
    )
    table.do("post_bounty", target="Cy", reward=50, reason="Vol")
    return table


def listed(offer, field):
    return [option.value for option in offer.field(field).options]


@pytest.mark.parametrize(("do", "code"), [("add_contact", "CY"), ("claim_bounty", "K74")])
def test_a_right_code_is_offered_like_a_wrong_one(do, code):
    table = network()
    for actor in ({"actor": "Ada"}, {}):
        right, wrong = (offer_data(table.offer("Ada", do, code=each, **actor)) for each in (code, "NO"))
        assert right == wrong
    table.act("Ada", do, code=code)


@pytest.mark.parametrize("do", ["transfer", "send_mail", "give", "assist", "give_vulnerability"])
def test_only_contacts_are_listed_and_a_stranger_is_like_nobody(do):
    table = network()
    assert listed(table.offer("Ada", do, actor="Ada"), "to") == [table.id("Bob")]
    stranger, nobody = ([id] if do == "send_mail" else id for id in (table.id("Cy"), "nobody"))
    assert offer_data(table.offer("Ada", do, actor="Ada", to=stranger)) == offer_data(
        table.offer("Ada", do, actor="Ada", to=nobody)
    )


@pytest.mark.parametrize("do", ["hack", "analyse", "install_program", "take_mails", "give_vulnerability"])
def test_a_hackers_offers_tell_nothing_of_the_target(do):
    one, other = network(), network(credits=500, skills=["hacking"], programs={"firewall": 1})
    for given in ({}, {"target": "Bob"}):
        assert offer_data(one.offer("Ada", do, actor="Ada", **given)) == offer_data(
            other.offer("Ada", do, actor="Ada", **given)
        )
    with pytest.raises(Refusal, match="unknown"):
        one.offer("Cy", do)


def test_a_secret_recipe_is_neither_listed_nor_priced():
    table = network()
    table.do("open_downtime")
    assert "secret" not in listed(table.offer("Cy", "craft", actor="Cy"), "recipe")
    assert "4321" not in repr(offer_data(table.offer("Cy", "craft", actor="Cy", recipe="secret")))
    assert [cost.amount for cost in table.offer("Ada", "craft", actor="Ada", recipe="secret").price] == [4321]
    notes = {each.value: each.note for each in table.offer("Cy", "craft", actor="Cy").field("recipe").options}
    assert plain(notes["open"], "en") == "7 credits"


def test_a_player_is_offered_only_the_goods_that_they_hold():
    offer = network().offer("Cy", "spend_items", actor="Cy")
    assert [listed(offer, shelf) for shelf in ("ores", "gear", "programs")] == [[], ["fuel"], []]


def test_only_a_geologist_learns_the_fee_and_only_staff_that_there_is_none(event):
    assert [cost.amount for cost in event.offer("Geo", "start_excavator", actor="Geo", ore="iron").price] == [50]
    assert event.offer("Rex", "start_excavator", actor="Rex", ore="iron").price == []
    event.do("edit", target="Geo", values={"skills": []})
    assert [bool(event.offer(seat, "start_excavator").help) for seat in ("GM", "Rex")] == [True, False]


@pytest.mark.parametrize(("programs", "offered"), [({}, False), ({"backdoor": 1}, True)])
def test_a_target_who_was_tried_is_offered_only_with_a_program_that_lifts_the_limit(programs, offered):
    table = Table(
        {"house": {"points_needed": 0}}, Ada={"skills": ["hacking"], "programs": programs, "contacts": ["Bob"]}, Bob={}
    )
    table.do("hack", actor="Ada", target="Bob", dice=[100])
    assert table.offer("Ada", "hack", actor="Ada").field("target").offers_any is offered
