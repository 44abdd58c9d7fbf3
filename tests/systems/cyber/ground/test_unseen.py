"""Under the fog, a move or an attack is planned on what is known, and made in the world."""

import pytest

from paravent.systems.cyber.views import PlayedView
from tests.systems.cyber.table import FOE, KNIFE, Table, prompts, refusal

GUARD = FOE | KNIFE | {"traits": ["darkvision"], "hp": 30}


def fogged(*strokes, light="lit", **characters):
    table = Table(**{name: fields for name, (_, fields) in characters.items()})
    table.do("add_map", name="Cave", width=16, height=8, light=light)
    for do, fields in strokes:
        table.do(do, **fields)
    for name, (square, _) in characters.items():
        if square:
            table.do("place", target=name, at=square)
    return table


def wall(points):
    return "draw_wall", {"points": points}


def shown(table, do, **fields):
    offer = table.offer("Ada", do, actor="Ada", **fields)
    return offer.refusal and offer.refusal.message, offer.outlook, offer.dangers, offer.price


def reach(table):
    return table.viewpoint("Ada").get(PlayedView, table.id("Ada")).squares_in_reach


@pytest.mark.parametrize("do", ["move", "run", "withdraw"])
def test_nothing_of_an_unseen_wall_or_foe_shows_before_a_move(do):
    empty = fogged(light="unlit", Ada=("A1", {}), Bob=("P8", GUARD))
    full = fogged(wall("5,0 5,8"), light="unlit", Ada=("A1", {}), Bob=("D1", GUARD))
    for table in (empty, full):
        table.fight("Bob", "Ada").pass_turns(1)
    assert shown(empty, do, to="G1") == shown(full, do, to="G1")
    assert shown(empty, do, to="D1") == shown(full, do, to="D1")
    assert reach(empty) == reach(full)


def test_a_move_stops_before_a_wall_that_was_not_seen():
    table = fogged(wall("5,0 5,8"), light="unlit", Ada=("A1", {}))
    table.do("move", by="Ada", actor="Ada", to="H1")
    assert (table["Ada"]["at"], "Ada can go no further." in table.read("Ada")) == ("E1", True)


def test_walking_into_someone_stops_the_move_and_makes_them_known():
    table = fogged(light="unlit", Ada=("A1", {}), Bob=("D1", GUARD))
    assert table.shown_of("Ada", table.id("Bob")) is None
    table.do("move", by="Ada", actor="Ada", to="G1")
    assert (table["Ada"]["at"], table.shown_of("Ada", table.id("Bob"))["at"]) == ("C1", "D1")
    assert "Ada runs into Bob, and stops." in table.read("Ada")


def test_unseen_difficult_ground_shortens_a_move():
    mud = "draw", {"layer": "difficult", "start": "D1", "end": "P8"}
    table = fogged(mud, light="unlit", Ada=("A1", {}), Bob=("P8", FOE)).fight("Ada", "Bob")
    table.do("move", by="Ada", actor="Ada", to="G1")
    assert table["Ada"]["at"] == "E1"  # 1 + 1 + 2 + 2


def test_an_unseen_foe_takes_its_opportunity_with_no_wait():
    table = fogged(light="unlit", Ada=("A1", {}), Bob=("D2", GUARD)).fight("Bob", "Ada")
    table.pass_turns(1)
    table.do("move", by="Ada", actor="Ada", to="G1", dice=[15, 3])
    assert (table["Ada"]["hp"], table["Ada"]["at"], prompts(table)) == (7, "G1", [])
    assert "Bob seizes the opportunity." in table.read("Ada")


def test_a_grenade_catches_one_who_cannot_be_named():
    table = fogged(light="unlit", Ada=("A1", {"gear": ["grenade"]}), Bob=("H1", GUARD))
    assert not table.offer("Ada", "throw", actor="Ada", at="H1").outlook.caught
    table.do("throw", by="Ada", actor="Ada", at="H1", dice=[19, 1, 1, 1, 1, 2])
    assert table["Bob"]["hp"] == 26
    assert not any("Bob" in line for line in table.read("Ada"))


def test_a_grenade_stops_at_a_wall_that_was_not_seen():
    table = fogged(wall("7,0 7,8"), light="unlit", Ada=("A1", {"gear": ["grenade"]}), Bob=("H1", GUARD))
    table.do("throw", by="Ada", actor="Ada", at="H1", dice=[19, 1, 1, 1, 1])
    assert (table["Bob"]["hp"], any("G1" in line for line in table.read())) == (30, True)


@pytest.mark.parametrize(("gun", "heard"), [("pistol", True), ("silenced_pistol", False)])
def test_a_loud_shot_names_its_shooter_but_makes_no_target_of_them(gun, heard):
    table = fogged(wall("5,0 5,8"), Ada=("A1", {"gear": ["pistol"]}), Bob=("H1", FOE | {"gear": [gun]}), Cyd=("K1", {}))
    table.do("attack", actor="Bob", target="Cyd", dice=[2])
    assert any("Bob" in line for line in table.read("Ada")) == heard
    if heard:
        assert refusal(table, "attack", by="Ada", actor="Ada", target="Bob", cover="none") == "not-located"


def test_a_square_is_told_only_to_those_who_see_it():
    table = fogged(wall("5,0 5,8"), Ada=("A1", {}), Cyd=("H1", {}), Bob=("P8", FOE)).fight("Cyd", "Ada", "Bob")
    table.do("move", by="Cyd", actor="Cyd", to="K1")
    assert (table.read("Cyd")[0], table.read("Ada")) == ("Cyd moves to K1 (3 squares).", ["Cyd moves."])


def test_one_who_withdraws_unseen_stays_unknown():
    table = fogged(wall("5,0 5,8"), Ada=("A1", {}), Bob=("H1", FOE), Cyd=("H8", FOE)).fight("Bob", "Ada", "Cyd")
    table.do("withdraw", actor="Bob", to="K1")
    assert table.shown_of("Ada", table.id("Bob")) is None


def test_reinforcements_who_come_in_out_of_sight_are_not_named():
    table = fogged(wall("5,0 5,8"), ("draw", {"layer": "entrances", "start": "P8"}), Ada=("A1", {}))
    table.site(squad=1, names_in="en").do("alarm", dice=[1])
    table.do("wait", rounds=1)
    assert (table["Guard 1"]["at"], any("Guard 1" in line for line in table.read("Ada"))) == ("P8", False)


@pytest.mark.parametrize("fog", ["own", "off"])
def test_a_lock_is_found_by_trying_the_door(fog):
    offers = []
    for state in ("closed", "locked"):
        door = "draw_door", {"points": "5,0 5,1", "state": state}
        table = fogged(wall("5,0 5,8"), door, ("set_map", {"fog": fog}), Ada=("E1", {}))
        offers.append([shown(table, do) for do in ("open_door", "close_door", "pick_lock", "force_door")])
    assert offers[0] == offers[1]
    table.do("open_door", by="Ada", actor="Ada")
    assert "Ada tries a door: it is locked." in table.read("Ada")
    table.do("pick_lock", by="Ada", actor="Ada", dice=[2])
    assert refusal(table, "force_door", by="Ada", actor="Ada") == "busy"


@pytest.mark.parametrize("fog", ["own", "off"])
def test_a_secret_door_is_a_wall(fog):
    door = "draw_door", {"points": "5,0 5,1", "state": "secret"}
    tables = [fogged(wall("5,0 5,8"), *more, ("set_map", {"fog": fog}), Ada=("E1", {})) for more in ([], [door])]
    assert len({repr((shown(each, "open_door"), shown(each, "move", to="F1"))) for each in tables}) == 1


@pytest.mark.parametrize(("square", "chance"), [("F1", 0.35), ("K1", None)])
def test_a_light_of_the_map_shows_a_target(square, chance):
    lamp_post = "add_light", {"spot": "F1", "radius": 2}
    table = fogged(lamp_post, light="unlit", Ada=("A1", {"gear": ["pistol"]}), Bob=(square, FOE))
    if chance:
        assert table.odds("Ada", "attack", actor="Ada", target="Bob")["hit"] == pytest.approx(chance)  # AC 14
    else:
        assert table.odds("GM", "attack", actor="Ada", target="Bob")["hit"] == pytest.approx(0.45 / 2)  # AC 10, -2


def test_a_drone_sees_for_its_pilot_while_it_is_steered():
    table = fogged(wall("5,0 5,8"), Ada=("A1", {"implants": ["interface"]}), Drone=("H1", FOE), Bob=("K1", FOE))
    table.do("edit", target="Drone", values={"pilot": "Ada"})
    assert table.shown_of("Ada", table.id("Bob"))["at"] == "K1"
    table.do("switch_off", target="Ada", implant="interface")
    assert table.shown_of("Ada", table.id("Bob")) is None


def test_a_move_that_waits_for_an_answer_keeps_the_way_that_its_player_planned():
    table = fogged(wall("8,0 8,2"), light="unlit", Ada=("A1", {"lamp": True}), Bob=("A2", GUARD)).fight("Bob", "Ada")
    table.pass_turns(1)
    table.do("move", by="Ada", actor="Ada", to="K1")
    table.do("answer", actor="Bob", decline=True)
    assert table["Ada"]["at"] == "H1"


def test_the_doors_of_a_floor_that_is_reached_on_alert_are_locked():
    table = fogged(Ada=("A1", {})).site(squad=0)
    table.do("add_map", name="Toit", width=8, height=8)
    table.do("draw_door", map="Toit", points="1,0 1,1")
    table.do("alarm", dice=[6])
    table.do("place", target="Ada", map="Toit", at="A1")
    table.do("open_door", by="Ada", actor="Ada")
    assert "Ada tries a door: it is locked." in table.read("Ada")
