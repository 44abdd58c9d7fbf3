"""gumshoe.rushing-a-gun: what stops a rush, and the odds shown before one."""

import pytest

from paravent.systems.gumshoe.combat.rushing_a_gun import must_rush
from paravent.systems.gumshoe.sheet import Character
from tests.systems.gumshoe.moments import FIGHT, ada, answer, edit, played, said, states

BLOW = {"target": "Guard", "weapon": "fists", "range": "close"}
GRAB = {"target": "Guard", "range": "close"}


@pytest.mark.parametrize("start", [{"surprised": ["Guard"]}, {"holstered": ["Guard"]}])
def test_a_gun_that_is_not_ready_does_not_fire(start):
    assert played(FIGHT | start, ada("attack", 1, **BLOW))["Ada"]["pools"]["health"] == 10


@pytest.mark.parametrize("deed", [ada("attack", 1, **BLOW), ada("human_shield", 1, **GRAB)])
def test_whoever_is_shot_down_does_not_get_there_and_the_turn_passes(deed):
    """The bullet takes her to 0, and then 9 more."""
    table = played(FIGHT, deed)
    assert "rush-stopped" in said(table)
    table.do(**answer(1, actor="Ada"))
    assert (table["Ada"]["pools"]["health"], table["Guard"]["pools"]["health"]) == (-9, 10)
    assert (states(table, "Guard"), table["fight"]["turn"]) == (set(), "Bob")


@pytest.mark.parametrize(("face", "held"), [(1, set()), (2, {"held"})])
def test_a_grab_waits_to_know_whether_the_rusher_stays_conscious(face, held):
    table = played(edit("Ada", inhuman=True, pools={"health": 7}), FIGHT, ada("human_shield", 1, **GRAB))
    assert (states(table, "Guard"), table["fight"]["turn"]) == (set(), "Ada")
    table.do(**answer(face, actor="Ada"))
    assert (states(table, "Guard"), table["fight"]["turn"]) == (held, "Bob")


def test_the_rush_is_stopped_before_the_next_turn_is_called():
    table = played(edit("Ada", inhuman=True, pools={"health": 7}), FIGHT, ada("human_shield", 1, **GRAB))
    table.do(**answer(1, actor="Ada"))
    assert list(said(table))[-2:] == ["rush-stopped", "turn"]


def test_the_rusher_s_fall_is_not_counted_as_the_target_s():
    assert played().odds("Ada", "attack", actor="Ada", **BLOW).keys() <= {"shot_down", "shot_dead", "awake"}
    assert played().odds("Ada", "attack", actor="Ada", **BLOW)["shot_down"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("deed", "fields"), [("attack", BLOW), ("human_shield", GRAB), ("rush_gun", {"target": "Guard"})]
)
@pytest.mark.parametrize(("armour", "deadly_faces"), [(3, 4), (4, 3)])
def test_the_risk_of_death_is_counted_apart(deed, fields, armour, deadly_faces):
    """The bullet takes her to 0, and (1d6 + 2) x 3, less her armour, kills from 12."""
    odds = played(edit("Ada", armour=armour)).odds("GM", deed, actor="Ada", **fields)
    assert odds["shot_dead"] == pytest.approx(deadly_faces / 6)


def test_the_risk_counts_a_loss_of_consciousness():
    """From 10, a shot of 9 leaves 1; of 12 leaves -2, where 5 faces of 6 stay awake; of 15 leaves -5, where 2 do."""
    table = played(edit("Ada", inhuman=True))
    assert table.odds("GM", "attack", actor="Ada", **BLOW)["shot_down"] == pytest.approx((1 / 6 + 4 / 6 + 3) / 6)


def test_a_closed_sheet_is_taken_to_know_how_to_shoot():
    assert played().odds("Ada", "rush_gun", actor="Ada", target="Guard")["drop"] == pytest.approx(1)


def test_those_at_grips_need_not_rush_again():
    def rushes(table, name):
        game = table.game()
        return must_rush(game, game.get(Character, table.id(name)), game.get(Character, table.id("Guard")))

    assert rushes(played(FIGHT), "Ada")
    table = played(FIGHT, ada("attack", 1, target="Guard", weapon="fists"))
    assert (rushes(table, "Ada"), rushes(table, "Bob")) == (False, True)


@pytest.mark.parametrize(("first", "left"), [("Guard", 10), ("Thug", -9)])
def test_whoever_is_at_grips_with_the_gunman_reaches_for_the_gun_unharmed(first, left):
    table = played(FIGHT, ada("attack", 1, target=first, weapon="fists"))
    while table["fight"]["turn"] != "Ada":
        table.do("end_turn", actor=table["fight"]["turn"])
    table.do(**ada("rush_gun", *[1] * (left < 10), target="Guard"))
    assert table["Ada"]["pools"]["health"] == left


@pytest.mark.parametrize(("ratings", "left"), [({"shooting": 1}, -4), ({}, -2)])
def test_a_parting_shot_does_2_less_without_a_rating(ratings, left):
    table = played(edit("Guard", ratings={"shooting": 0} | ratings), FIGHT, ada("flee", 1), answer(4, let_go=True))
    assert table["Ada"]["pools"]["health"] == left
