"""gumshoe.drowning, by strangling: all that ends a hold."""

from fractions import Fraction

import pytest

from tests.systems.gumshoe.moments import (
    FIGHT,
    TAME,
    ada,
    answer,
    do,
    edit,
    health,
    jolt,
    named,
    played,
    reason,
    states,
)

GRIP = ada("strangle", 6, target="Thug")
HOLD = [FIGHT, GRIP]
HER_TURN = [*HOLD, *(do("end_turn", actor=name, draw="fists") for name in ("Bob", "Guard", "Thug"))]
HELD = {"strangled", "holding_breath"}


@pytest.mark.parametrize(
    "steps",
    [
        [*HOLD, ada("stop_strangling")],
        [*HOLD, health("Ada", -6)],
        [*HOLD, health("Ada", -12)],
        [*HOLD, health("Ada", -1), jolt("Ada"), answer(1, actor="Ada")],
        [*HOLD, ada("leave_fight")],
        [*HOLD, do("leave_fight", actor="Thug")],
        [*HOLD, do("remove", target="Ada")],
        [*HOLD, do("end_fight")],
        [*HOLD, do("end_state", state="last")],
        [*HOLD, do("undo")],
        [*HER_TURN, ada("flee", 6)],
        [*HER_TURN, ada("end_turn")],
        [*HER_TURN, ada("attack", 1, target="Guard")],
    ],
    ids=named,
)
def test_the_victim_breathes_again(steps):
    table = played(*steps)
    assert states(table, "Thug") == set()
    assert [timer for timer in table.ledger.find("timer", "") if timer.action.do == "gasp"] == []


@pytest.mark.parametrize(
    "steps", [[*HER_TURN, ada("keep_strangling")], [*HOLD, ada("stop_strangling"), do("undo")]], ids=named
)
def test_the_hold_lasts(steps):
    assert states(played(*steps), "Thug") == HELD


def test_a_victim_who_is_gone_or_dead_frees_the_strangler():
    for step in (do("remove", target="Thug"), health("Thug", -12)):
        assert reason(*HOLD, step, ada("stop_strangling")) == "not-strangling"


@pytest.mark.parametrize(("fields", "left"), [({}, 6 - 1), ({"breath": "held"}, 6)])
def test_a_surprised_victim_has_taken_no_breath_unless_the_game_master_says_so(fields, left):
    table = played(FIGHT | {"surprised": ["Thug"]}, GRIP | fields, do("wait", fight="fight", rounds=1))
    assert table["Thug"]["pools"]["health"] == left


def test_under_water_a_hold_neither_gives_a_breath_nor_ends_the_drowning():
    table = played(FIGHT, do("drowning", targets=["Thug"], breath="none"), GRIP, ada("stop_strangling"))
    assert states(table, "Thug") == {"suffocating"}


def test_nobody_else_strangles_or_revives_the_victim_meanwhile():
    assert reason(*HOLD, do("strangle", actor="Bob", target="Thug")) == "already-strangled"
    choking = [
        FIGHT,
        GRIP | {"breath": "none"},
        do("wait", fight="fight", rounds=2),
        edit("Bob", ratings={"first_aid": 1}),
    ]
    assert reason(*choking, do("rescue", actor="Bob", target="Thug")) == "already-strangled"


def test_a_ready_gun_fires_first():
    table = played(TAME, FIGHT, ada("strangle", 1, 6, target="Guard", range="close"))
    assert (table["Ada"]["pools"]["health"], states(table, "Guard")) == (10 - 3 * (1 + 2), HELD)


def test_its_player_has_the_odds():
    odds = played(FIGHT).odds("Ada", "strangle", actor="Ada", target="Thug", spend=2)
    assert odds["hit"] == pytest.approx(Fraction(3, 6))
