"""What a crew is offered, and that it tells nothing of the others."""

import pytest

from paravent.engine.model.choices import Cost
from paravent.engine.offers.offer import offer
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.space.crew_actions import CrewAction
from paravent.systems.extranet.space.movement import MoveShip
from paravent.text.spans import plain
from tests.systems.extranet import convoy

table, fight = convoy.table, convoy.fight


def offer_to(table, player, kind, ship="Faucon", **given):
    return offer(Viewpoint(table.system, table.ledger, table.seat(player)), kind, ship=table.id(ship), **given)


def offered(field):
    return {plain(each.title, "en"): plain(each.note, "en") for each in field.offered}


def test_those_who_have_not_acted_are_offered_from_the_pilot_down(fight):
    assert list(offered(offer_to(fight, "GM", CrewAction).field("actor"))) == ["Ada", "Bao", "Nyx"]
    fight.do("fire", actor="Bao", target="Cargo", dice=[2])
    assert list(offered(offer_to(fight, "GM", CrewAction).field("actor"))) == ["Ada", "Nyx"]


def test_a_missile_shows_its_stock_and_its_price_to_its_holder_alone(fight):
    own, other = (offer_to(fight, by, CrewAction, actor=fight.id("Ada"), action="missile") for by in ("Ada", "Bao"))
    assert offered(own.field("action"))["Missile"] == "× 1"
    assert own.price == [Cost(1, fight.system.house().title("gear", "missile"))]
    assert (set(offered(other.field("action")).values()), other.price) == ({""}, [])


@pytest.mark.parametrize(("turn", "pilot"), [(90, ""), (91, "Ada")])
def test_a_turn_past_a_right_angle_names_the_pilot_who_must_roll(fight, turn, pilot):
    assert plain(offer_to(fight, "Ada", MoveShip, turn=turn).field("autopilot").blank, "en") == pilot


def test_an_enemy_is_offered_nothing_aboard(fight):
    assert not offer_to(fight, "Dov", CrewAction).field("actor").options
    assert not offer_to(fight, "Dov", MoveShip, turn=120).field("autopilot").hint
    assert not offer_to(fight, "Dov", MoveShip).applies
