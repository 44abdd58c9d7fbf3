"""What is offered agrees with what is accepted, tells no secret, and can be played again."""

import pytest

from paravent.engine.model.seats import holder_of
from paravent.engine.secrets.viewpoint import lines_for
from paravent.systems.cyber.capture.prisoners import Locker
from paravent.systems.cyber.grappling.views import GrapplerView
from paravent.systems.cyber.sheet import Creature
from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map

GRABS = [19, 20, 1, 1]


def grappling():
    table = Table(Ada={}, Bob=FOE | KNIFE, Cyd=FOE | KNIFE)
    table.do("grapple", actor="Ada", target="Bob", dice=GRABS)
    return table


def offered(offer, field):
    return [str(each.title.name) for each in offer.field(field).offered]


def test_a_grappler_is_offered_as_the_one_who_drags():
    assert offered(grappling().offer("Ada", "drag"), "actor") == ["Ada"]


@pytest.mark.parametrize("do", ["attack", "disarm"])
def test_a_grappler_is_offered_no_target_outside_the_grapple(do):
    assert offered(grappling().offer("Ada", do, actor="Ada"), "target") == ["Bob"]


def test_handcuffs_are_not_offered_from_another_map():
    table = on_a_map(Ada=("A1", {}), Bob=("", FOE | {"hp": -1}))
    table.do("add_map", name="Cave", width=9, height=9, fog="off")
    table.do("place", target="Bob", map="Cave", at="B1")
    assert not table.offer("GM", "handcuff", actor="Ada").field("target").offered


def test_the_card_of_a_grapple_tells_nothing_of_an_unknown_holder():
    def options(holder, held):
        table = on_a_map(Ada=("A1", {}), Bob=("D1", FOE), Cyd=("E1", FOE | {"side": "Rouge"}))
        table.do("set_map", fog="own")
        table.do("grapple", actor=holder, target=held, dice=GRABS)
        table.do("afflict", targets=["Cyd"], state="invisible")
        assert table.shown_of("Ada", table.id("Cyd")) is None
        return table.viewpoint("Ada").get(GrapplerView, table.id("Bob")).options

    assert options("Bob", "Cyd") == options("Cyd", "Bob")


def test_the_form_for_climbing_out_tells_nothing_of_unseen_water():
    table = on_a_map(Ada=("A1", {}))
    table.do("set_map", fog="own", light="unlit")
    table.do("draw", layer="water", start="T9")
    assert not table.offer("Ada", "get_out", actor="Ada").field("to").useful


def test_a_locker_that_holds_armour_keeps_its_id_through_a_correction():
    table = Table(Ada={"armour": "assault_suit"})
    table.do("capture", targets=["Ada"], dice=[1])
    lockers = [each.id for each in table.game().find(Locker)]
    table.do("correct", target="Ada", sheet={"gm_notes": "Une taupe"})
    assert [each.id for each in table.game().find(Locker)] == lockers


def test_the_player_of_a_removed_character_is_told_when_what_it_heard_comes_back():
    table = on_a_map(Ada=("A1", {}), Bob=("H1", FOE | {"gear": ["pistol"]}), Cyd=("K1", {}), Dan=("", {}))
    table.do("set_map", fog="own", light="unlit")
    table.do("attack", actor="Bob", target="Cyd", dice=[2])
    seat = holder_of(table.id("Ada"))
    table.do("remove", target="Ada")
    table.do("hide_map")
    assert lines_for(seat, table.do("show_map"))


@pytest.mark.parametrize("fog", ["off", "own"])
def test_a_map_in_preparation_keeps_only_the_squares_of_npcs_secret(fog):
    """A runner's offers follow their square, so their player must be shown it."""
    table = on_a_map(Bob=("D1", FOE), Ada=("", {}))
    table.do("set_map", fog=fog)
    game, seat = table.game("Ada"), table.seat("Ada")
    ada, bob = game.get_each(Creature, (table.id("Ada"), table.id("Bob")))
    assert (game.update(ada, at="A1").square_seen(seat, game), bob.square_seen(seat, game)) == ("A1", "")
