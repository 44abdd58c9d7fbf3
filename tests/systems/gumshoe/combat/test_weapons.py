"""gumshoe.reload, gumshoe.disarm: guns that run dry, and weapons that are dropped, taken or broken."""

import pytest

from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import (
    FIGHT,
    ada,
    answer,
    asked,
    do,
    edit,
    health,
    knocked_out,
    named,
    played,
    reason,
    said,
    states,
)

PISTOL, RIFLE = "light_pistol", "assault_rifle"
TWINS = edit("Ada", gear=[PISTOL] * 2)
DRY = ada("run_dry")
SHOT = ada("attack", 6, target="Guard", called_shot="held")
TWO_SHOTS = [edit("Guard", gear=[PISTOL, "knife"]), SHOT, SHOT]


def fire(weapon, **fields):
    return ada("attack", 1, target="Guard", weapon=weapon, **fields)


def loaded(*steps):
    """Those of her two guns that Ada can fire."""
    table, guns = played(*steps), set()
    for gun in (PISTOL, RIFLE):
        try:
            table.do(**fire(gun))
            guns.add(gun)
        except Refusal as refusal:
            if refusal.message.key != "gumshoe.refused.empty":
                raise
    return guns


BOTH_DRY = [DRY, fire(RIFLE), DRY]


@pytest.mark.parametrize(
    ("steps", "guns"),
    [
        ([DRY], {RIFLE}),
        (BOTH_DRY, set()),
        ([*BOTH_DRY, ada("reload", 6)], {RIFLE}),  # the one in hand
        ([*BOTH_DRY, edit("Ada", gear=[PISTOL, RIFLE]), ada("reload", 6)], {PISTOL}),
        ([*BOTH_DRY, edit("Ada", gear=["knife", PISTOL, RIFLE]), ada("reload", 6)], {RIFLE}),  # the last to run dry
        ([*BOTH_DRY, *[ada("reload", 6)] * 2], {PISTOL, RIFLE}),
        ([*BOTH_DRY, do("end_scene")], {PISTOL, RIFLE}),
        ([DRY, DRY, ada("reload", 6)], {PISTOL, RIFLE}),
        ([ada("reload", 6)], {PISTOL, RIFLE}),
    ],
    ids=named,
)
def test_each_gun_runs_dry_and_is_reloaded_on_its_own(steps, guns):
    assert loaded(*steps) == guns


def test_three_empty_guns_take_three_reloads():
    steps = [edit("Ada", gear=[PISTOL] * 3), DRY, DRY, DRY]
    assert [states(played(*steps, *[ada("reload", 6)] * n), "Ada") for n in (2, 3)] == [{"empty"}, set()]


def test_of_two_pistols_alike_the_loaded_one_fires_alone():
    assert "attacks" in said(played(TWINS, DRY, fire(PISTOL)))
    assert reason(TWINS, DRY, fire(PISTOL, second_weapon=PISTOL)) == "empty"
    assert reason(TWINS, DRY, DRY, fire(PISTOL)) == "empty"


def test_an_empty_gun_is_not_handed_back_twice_when_the_scene_ends():
    assert played(do("run_dry", actor="Bob"), do("end_scene"))["Bob"]["gear"] == [PISTOL]


def test_an_empty_gun_stays_empty_for_whoever_wrests_it():
    steps = [DRY, do("rush_gun", actor="Thug", target="Ada"), answer(6, actor="Thug"), answer(1, actor="Ada")]
    assert states(played(*steps), "Ada") == set()
    assert reason(*steps, do("attack", actor="Thug", target="Ada")) == "empty"


@pytest.mark.parametrize(
    ("steps", "gear"),
    [
        ([SHOT, answer()], [PISTOL]),
        ([SHOT, answer(broken=True)], []),
        ([*TWO_SHOTS, answer(broken=True), answer()], ["knife"]),
        ([*TWO_SHOTS, answer(), answer(broken=True)], [PISTOL]),
    ],
)
def test_a_weapon_that_a_shot_has_broken_does_not_come_back(steps, gear):
    assert played(*steps, do("end_scene"))["Guard"]["gear"] == gear


def test_a_broken_weapon_is_seen_by_all_and_cannot_be_picked_up():
    assert "confirm-break" in said(played(SHOT)).keys() - said(played(SHOT), "Ada").keys()
    assert "weapon-whole" in said(played(SHOT, answer()))
    assert "weapon-broken" in said(played(SHOT, answer(broken=True)), "Bob")
    assert reason(SHOT, answer(broken=True), do("pick_up", actor="Guard")) == "nothing-dropped"


@pytest.mark.parametrize(("spares", "left"), [(0, set()), (1, {"empty"})])
def test_a_broken_gun_needs_no_reloading_but_its_twin_may(spares, left):
    steps = [
        edit("Guard", gear=[PISTOL] * (1 + spares) + ["knife"]),
        do("run_dry", actor="Guard"),
        SHOT,
        answer(broken=True),
    ]
    assert states(played(*steps), "Guard") == left


@pytest.mark.parametrize(
    "steps",
    [
        [SHOT, do("pick_up", actor="Guard")],
        [SHOT, do("end_scene")],
        [*TWO_SHOTS, do("end_scene")],
        [edit("Ada", gear=["sword"]), SHOT],  # a blade only knocks it away
    ],
    ids=named,
)
def test_only_a_weapon_shot_to_the_ground_and_still_there_may_be_broken(steps):
    assert asked(played(*steps)) == []


def test_the_fight_does_not_wait_to_know_whether_a_weapon_is_broken():
    assert played(FIGHT, SHOT)["fight"]["turn"] == "Bob"


@pytest.mark.parametrize(("held", "kept"), [("baton", []), ("sword", ["sword"])])
def test_a_rifle_butt_weighs_as_much_as_a_club(held, kept):  # more than a baton, and no more than a sword
    blow = ada("attack", 5, target="Guard", weapon=RIFLE, club=True, called_shot="held", spend=1)
    assert played(edit("Guard", gear=[held]), blow)["Guard"]["gear"] == kept


@pytest.mark.parametrize("down", [knocked_out("Bob"), [health("Bob", -6)]], ids=named)
@pytest.mark.parametrize(
    "grab", [ada("rush_gun", target="Bob"), ada("attack", 6, target="Bob", weapon="fists", called_shot="held")]
)
def test_someone_who_cannot_fight_does_not_struggle_for_their_weapon(down, grab):
    table = played(*down, grab)
    assert (table["Bob"]["wielded"], asked(table)) == ("fists", [])
    assert list(table["Ada"]["gear"]).count("light_pistol") == 2


def test_a_blow_with_a_rifle_is_told_as_one_with_its_butt():
    table = played(ada("attack", 1, target="Guard", weapon="assault_rifle", club=True))
    assert "butt" in table.read()[0]
