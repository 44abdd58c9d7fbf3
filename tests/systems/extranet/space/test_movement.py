"""extranet.ship-move, extranet.ship-turn"""

import pytest

from paravent.dice.faces import GivenFaces
from paravent.engine.model.seats import Seat
from paravent.engine.play.game import Occasion
from paravent.engine.play.runner import perform
from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of, knock_out

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


@pytest.mark.parametrize(
    ("face", "heading", "lines"),
    [
        (1, 180, ["turn-stops", "flies-starboard", "critical"]),  # 90 + 90
        (5, 180, ["turn-stops", "flies-starboard"]),
        (6, 240, ["flies-starboard"]),  # 90 + 150
        (10, 240, ["flies-starboard", "critical"]),
    ],
)
def test_a_sharp_turn_stops_at_ninety_degrees_on_a_failure_and_has_its_criticals(fight, face, heading, lines):
    fight.do("move_ship", by="Ada", ship="Faucon", turn=150, dice=[face])
    assert (fight["Faucon"]["pose"][2], fight.told("Dov")) == (heading, ["crew-acts", *lines])


def test_outside_a_fight_each_sharp_turn_takes_its_own_manoeuvre(table):
    for _ in range(2):
        table.do("move_ship", ship="Cargo", turn=150, dice=[6])
        assert table.told("Dov") == ["crew-acts", "flies-starboard"]


def test_a_copilot_makes_no_sharp_turn_and_does_not_order_the_extras_to(fight):
    fight.do("edit", target="Faucon", values={"pilot": "", "extras": 1})
    assert key_of(fight, "move_ship", by="Bao", ship="Faucon", turn=150) == "pilot-only"
    fight.do("move_ship", ship="Faucon", turn=150, dice=[6])
    assert fight["Faucon"]["pose"][2] == 240  # 90 + 150


def test_a_player_of_both_pilots_flies_while_one_is_conscious(fight):
    knock_out(fight, "Ada")
    both = Seat("Joueur", characters=frozenset(map(fight.id, ("Ada", "Bao"))))
    move = fight.action("move_ship", ship="Faucon", distance=100)
    perform(fight.system, fight.ledger, move, GivenFaces(()), Occasion(both, seed="both"))
    assert fight["Faucon"]["pose"] == [-250, 0, 90]  # from 125 cm left of the middle


def test_all_crews_are_told_that_the_narrator_placed_a_ship(fight):
    fight.do("place_ship", ship="Faucon", x=0, y=0)
    assert fight.told("Dov") == ["placed"]


@pytest.mark.parametrize(
    ("move", "dice", "heading"),
    [
        ({"distance": 80, "course": 45, "turn": -45}, [], 45),  # 90 from its course
        ({"distance": 80, "course": 45, "turn": -46}, [6], 44),
        ({"distance": 80, "course": 85, "turn": -85}, [5], 85),  # it stops 90 from its course: 90 + 85 − 90
        ({"distance": 80, "course": -85, "turn": 85}, [5], 95),
        ({"course": 85, "turn": -85}, [], 5),  # on the spot, it has no course
        ({"course": 85, "turn": -150}, [5], 0),
    ],
)
def test_pointing_more_than_ninety_degrees_off_ones_course_is_a_sharp_turn(fight, move, dice, heading):
    fight.do("move_ship", by="Ada", ship="Faucon", dice=dice, **move)
    assert fight["Faucon"]["pose"][2] == heading


def test_a_move_is_told_in_centimetres(fight):
    fight.do("move_ship", ship="Faucon", distance=60)
    assert ["60 cm" in line.replace("\xa0", " ") for line in fight.read("Dov")] == [True]


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ({"distance": 100}, ["100"]),
        ({"distance": 40, "turn": 1}, ["40", "starboard"]),
        ({"distance": 40, "course": -90}, ["40", "90", "to port"]),
    ],
)
@pytest.mark.parametrize("miniatures", [False, True])
def test_a_move_is_told_in_centimetres_and_degrees(table, miniatures, move, words):
    table.do("start_fight", ships=["Cargo", "Milan"], miniatures=miniatures, dice=[9, 2])
    table.do("move_ship", ship="Cargo", **move)
    (line,) = table.read("Dov")
    assert all(word in line for word in words)
    assert words[0] in line.split()


def test_moves_and_places_that_cannot_be(fight):
    assert key_of(fight, "move_ship", ship="Faucon") == "no-move"
    assert key_of(fight, "move_ship", ship="Faucon", distance=101) == "too-far"
    assert key_of(fight, "move_ship", by="Nyx", ship="Faucon", distance=10) == "not-at-the-helm"
    assert key_of(fight, "place_ship", ship="Milan", x=0, y=0) == "no-map"
    fight.do("place_ship", ship="Cargo", x=30, y=40)
    assert key_of(fight, "place_ship", ship="Faucon", x=30, y=40) == "place-taken"
