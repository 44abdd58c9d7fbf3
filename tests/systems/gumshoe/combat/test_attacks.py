"""Bursts, finishing blows, human shields, rushing a gun and running from a fight."""

import pytest

from paravent.dice.faces import GivenFaces
from paravent.engine.play.game import Occasion
from paravent.engine.play.runner import perform
from paravent.engine.play.timers import Timer
from paravent.systems.gumshoe.core.conditions import State
from paravent.systems.gumshoe.scenes_and_experience import EndState
from tests.systems.gumshoe.moments import (
    FIGHT,
    ada,
    answer,
    asked,
    do,
    drive,
    edit,
    health,
    named,
    played,
    reason,
    refusal,
    said,
    states,
)

SHIELDED = ada("human_shield", target="Thug")
DUEL = do("start_fight", fighters=["Ada", "Guard"])
TAME = do("set_house", values={"lethal_firearms": False})


@pytest.mark.parametrize(
    ("before", "fields", "threshold"),
    [([], {"cover": "full"}, 3 + 1), ([health("Ada", 0)], {}, 3 + 1), ([health("Ada", 0)], {"cover": "full"}, 3 + 2)],
)
def test_cover_and_the_shooters_wound_count_once_against_each_target_of_a_burst(before, fields, threshold):
    """gumshoe.burst"""
    burst = {"target": "Guard", "weapon": "assault_rifle", "burst": 1, "burst_targets": ["Thug"], **fields}
    assert "burst-misses" in said(played(TAME, *before, ada("attack", threshold - 1, **burst)))
    assert played(TAME, *before, ada("attack", threshold, 1, 1, **burst))["Thug"]["pools"]["health"] == 6 - (1 + 1)


def test_the_last_6_points_buy_the_last_point_of_a_finishing_blow():
    """gumshoe.called-shot"""
    blow = ada("attack", 6, 3, 6, target="Guard", weapon="fists", called_shot="torso", finishing=True, spend=2)
    table = played(health("Guard", -4), blow)  # 3 - 2 takes him to -5
    assert (table["Guard"]["pools"]["health"], table["Ada"]["pools"]["hand_to_hand"]) == (-6, 8 - 2 - 6)


def test_a_hostage_is_held_no_longer_than_the_shield_lasts():
    """gumshoe.human-shield"""
    assert [states(played(SHIELDED, do("wait", rounds=n)), "Thug") for n in (1, 2)] == [{"held"}, set()]


@pytest.mark.parametrize("name", ["Ada", "Thug"])
def test_ending_either_state_of_a_human_shield_ends_both(name):
    table = played(SHIELDED)
    (state,) = table.shown("GM", State, f"on:{table.id(name)}")
    perform(table.system, table.ledger, EndState(state=state["id"]), GivenFaces(()), Occasion(seed="end"))
    assert states(table, "Ada") | states(table, "Thug") == set()


def test_a_hostage_removed_outside_a_fight_shields_nobody():
    table = played(SHIELDED, do("remove", target="Thug"))
    assert states(table, "Ada") == set()
    assert not [each for each in table.game().find(Timer) if each.action.do == "expire"]


@pytest.mark.parametrize(("left", "dice", "after"), [(-5, [1], -7), (-6, [], 10)])
def test_rushing_a_gun_takes_a_bullet_unless_the_gunman_cannot_fight(left, dice, after):
    """gumshoe.rushing-a-gun: to 0, then (1 + 2) x 3 - 2 for the vest"""
    table = played(edit("Ada", armour=2), health("Guard", left), ada("rush_gun", *dice, target="Guard"))
    assert table["Ada"]["pools"]["health"] == after


def test_a_contest_lapses_when_the_rival_dies():
    assert asked(played(ada("contest", target="Guard", ability="athletics"), health("Ada", -12))) == []


def test_a_grenade_in_a_chase_is_refused_for_its_whole_cost():
    lob = ada("throw_grenade", device="grenade", launcher=True, spend=10)
    assert [refusal(drive(), lob).values[key] for key in ("cost", "left")] == [3 + 10, 12]


@pytest.mark.parametrize(
    ("steps", "chased"),
    [
        ([DUEL, ada("flee", 6), answer()], True),
        ([FIGHT, ada("flee", 6), health("Guard", -12), health("Thug", -12), answer()], False),
    ],
    ids=named,
)
def test_a_runner_is_chased_if_anyone_is_left_to_follow(steps, chased):
    """gumshoe.flee"""
    lines = said(played(*steps))
    assert ("chase-starts" in lines, "not-chased" in lines) == (chased, not chased)


def test_the_dead_block_nobodys_way():
    assert reason(DUEL, ada("flee", 1), health("Guard", -12), answer(block=True)) == "cannot-block"


def test_a_disastrous_flight_gains_no_lead_from_its_margin():
    unfit = [TAME, edit("Ada", ratings={"shooting": 12, "health": 10}), do("flashback", target="Ada", points=5)]
    table = played(*unfit, DUEL, ada("flee", 2), answer(1))  # 2 + 5 would beat 3 + 1
    assert table["chase"]["lead"] == 5


def test_a_runner_who_stays_conscious_after_the_parting_shot_gets_away():
    table = played(DUEL, ada("flee", 3), answer(1), answer(6, actor="Ada"))
    assert table["chase"]["lead"] == 5 - 1
    assert "gumshoe.flee" in table.entry.rules


def test_each_shot_is_announced_once_and_the_first_before_its_price():
    pair = ada("attack", 1, 1, target="Guard", second_weapon="light_pistol", second_target="Thug")
    table = played(edit("Ada", gear=["light_pistol"] * 2), pair)
    assert table.read()[0].startswith("Ada attacks Guard")
    assert [line.split()[2] for line in table.read() if " attacks " in line] == ["Guard:", "Thug:"]


def test_whoever_rushes_a_gun_lets_their_shield_go_before_the_shot():
    table = played(TAME, SHIELDED, ada("rush_gun", 1, target="Guard"))
    assert (table["Ada"]["pools"]["health"], "held" in states(table, "Thug")) == (10 - (1 + 2) * 3, False)
    lines = list(said(table))
    assert lines.index("state-ends") < lines.index("damage")


def test_nobody_punches_into_an_enclosed_vehicle():
    """gumshoe.chase-attack"""
    punch, bikes = ada("attack", 1, target="Guard", weapon="fists"), drive(lead=2, runner_vehicle="motorcycle")
    assert "attacks" in said(played(bikes | {"pursuer_vehicle": "motorcycle"}, punch))
    assert reason(bikes | {"pursuer_vehicle": "van"}, punch) == "closed-vehicle"


@pytest.mark.parametrize("sights", [(), ("scope",), ("laser",), ("scope", "laser")])
def test_each_sight_takes_1_off_the_cost_of_a_rifles_long_shot(sights):
    """gumshoe.extended-range"""
    shot = ada("attack", 1, target="Guard", weapon="assault_rifle", range="extreme", **dict.fromkeys(sights, True))
    assert played(shot)["Ada"]["pools"]["shooting"] == 12 - (2 - len(sights))


def test_scattered_shot_does_not_tell_of_a_vest_on_a_closed_sheet():
    armed = [edit("Ada", gear=["shotgun"]), edit("Guard", armour=1)]
    table = played(*armed, ada("attack", 3, 1, target="Guard"))
    game_master, player = (next(line for line in table.read(seat) if "Damage" in line) for seat in ("GM", "Ada"))
    assert "scattering shot 4" in game_master
    assert "scattering" not in player
