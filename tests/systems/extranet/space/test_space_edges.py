"""The count of rounds and actions in a space fight, and what its crews are told."""

import pytest

from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


@pytest.fixture
def three(table):
    table.do("start_fight", ships=["Cargo", "Milan", "Busard"], dice=[9, 5, 2])
    return table


def moment(table):
    (fight,) = table.ledger.find("fight", "running")
    return fight.round, fight.turn and table.ledger.get(fight.turn).name


def test_a_round_ends_with_its_last_ship_or_a_new_initiative(three):
    for ship, then in [("Cargo", (1, "Milan")), ("Milan", (1, "Busard")), ("Busard", (2, "Cargo"))]:
        three.do("end_turn", ship=ship)
        assert moment(three) == then
    three.do("reroll_initiative", dice=[2, 9, 5])
    assert moment(three) == (3, "Milan")


@pytest.mark.parametrize(
    "step",
    [{"do": "leave_fight", "ship": "Milan"}, {"do": "edit", "target": "Milan", "values": {"destroyed": True}}],
    ids=["leaves", "is destroyed"],
)
def test_the_turn_of_a_ship_that_is_gone_passes_to_the_next(three, step):
    three.do("end_turn", ship="Cargo")
    three.do(**step)
    assert moment(three) == (1, "Busard")


def test_a_newcomer_brings_a_decided_fight_to_its_next_round(fight):
    fight.do("leave_fight", ship="Cargo")
    assert (moment(fight), len(fight.read("Ada"))) == ((1, ""), 2)  # it leaves, and one side is left
    assert key_of(fight, "reroll_initiative") == "one-side"
    fight.do("join_fight", ships=["Milan"])
    assert moment(fight) == (2, "Faucon")


@pytest.mark.parametrize(("lost", "now", "next_turn"), [(1, 1, 3), (3, 0, 2), (9, 0, 0)])
def test_lost_actions_come_off_this_turn_then_off_the_next(fight, lost, now, next_turn):
    fight.do("fire", actor="Ada", target="Cargo", dice=[1])  # two actions are left
    fight.do("answer", bane="lose_actions", lost=lost)
    assert (fight["Faucon"]["actions_left"], len(fight.read("Ada"))) == (now, 1)
    for actions in (next_turn, 3):
        fight.do("end_turn", ship="Faucon")
        fight.do("end_turn", ship="Cargo")
        assert fight["Faucon"]["actions_left"] == actions


def test_outside_a_fight_no_action_is_owed(table):
    table.do("fire", actor="Dov", target="Milan", dice=[1])
    table.do("answer", bane="lose_actions", lost=2)
    table.do("start_fight", ships=["Cargo", "Milan"], dice=[9, 2])
    assert table["Cargo"]["actions_left"] == 3


@pytest.mark.parametrize(
    ("die", "answer"),
    [
        (1, {}),
        (1, {"text": "Smoke"}),
        (1, {"bane": "hinder_self"}),
        (10, {}),
        (10, {"boon": "free_action"}),
        (10, {"boon": "hinder_enemy"}),
    ],
)
def test_a_criticals_effect_or_the_lack_of_one_is_one_line(fight, die, answer):
    fight.do("crew_action", actor="Ada", action="evade", dice=[die])
    fight.do("answer", **answer)
    (line,) = fight.read("Ada")
    assert ("Faucon" in line or "Cargo" in line) == bool(answer)


def test_an_enemy_to_hinder_must_be_there(table):
    table.do("crew_action", actor="Ada", action="evade", dice=[10])
    assert key_of(table, "answer", boon="hinder_enemy") == "input.field"
    assert key_of(table, "answer", boon="hinder_enemy", enemy="Faucon") == "not-a-target"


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


@pytest.mark.parametrize(("spender", "cause"), [("Ada", "skill"), ("Nyx", "disabled")])
def test_computing_takes_the_skill_and_a_clear_head(table, spender, cause):
    flights.knock_out(table, "Nyx")
    assert key_of(table, "start_fight", ships=["Faucon", "Cargo"], computing=[spender]) == cause


def test_the_initiative_tells_each_roll_each_tie_and_the_order(table):
    table.do("start_fight", ships=["Cargo", "Milan"], dice=[4, 4, 2, 9])
    named = [
        [ship for ship in line.replace(",", " ").replace(".", " ").split() if ship in ("Cargo", "Milan")]
        for line in table.read("Dov")
    ]
    assert named[3] == ["Cargo", "Milan"]  # after the opening and two rolls
    assert named[-2:] == [["Milan", "Cargo"], ["Milan"]]
