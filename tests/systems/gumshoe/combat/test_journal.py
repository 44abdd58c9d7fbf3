"""What a fight writes in the journal, and for whom."""

import re

import pytest

from tests.systems.gumshoe.audiences import told, told_only
from tests.systems.gumshoe.moments import FIGHT, ada, answer, do, edit, named, played

BURST = ada("attack", 3, 1, 1, target="Guard", weapon="assault_rifle", burst=1)
SHOT = ada("attack", 6, target="Guard", called_shot="held")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([FIGHT, ada("end_turn")], "turn"),
        ([FIGHT, do("end_fight")], "fight-over"),
        ([FIGHT], "order"),
        ([FIGHT, do("leave_fight", actor="Thug")], "leaves"),
        ([FIGHT, do("leave_fight", actor="Thug"), do("join_fight", actor="Thug")], "joins"),
        ([FIGHT, ada("end_turn", draw="assault_rifle")], "draws"),
        ([FIGHT, do("seize", actor="Guard")], "seizes"),
        ([FIGHT, do("electricity", targets=["Bob"], current="moderate"), ada("end_turn")], "loses-turn"),
        ([ada("attack", 6, 1, 1, 6, target="Guard", spend=2)], "attacks critical damage bullet now-hurt"),
        ([ada("attack", 1, target="Guard", weapon="throwing_knife")], "lets-fly"),
        ([ada("attack", 1, target="Guard", weapon="throwing_knife"), do("end_scene")], "picks-up"),
        ([ada("attack", 1, target="Guard", weapon="assault_rifle", burst=1, burst_targets=["Thug"])], "burst-misses"),
        ([SHOT], "hits-thing disarms"),
        ([SHOT, do("pick_up", actor="Guard")], "picks-up state-ends"),
        ([ada("attack", 5, target="Guard", weapon="throwing_knife", called_shot="held", spend=1)], "keeps-weapon"),
        ([ada("attack", 6, target="Guard", called_shot="window", effect="Cut")], "confirm-effect"),
        ([ada("feint", target="Guard")], "feints state-for"),
        ([ada("human_shield", target="Thug")], "shield"),
        ([ada("rush_gun", target="Guard", adjacent=True)], "rushes contest"),
        ([ada("rush_gun", target="Guard", adjacent=True), answer(1, actor="Guard")], "wins-contest takes-weapon"),
        ([FIGHT, ada("flee", 5)], "flees"),
        ([FIGHT, ada("flee", 5), answer(let_go=True)], "not-chased leaves"),
        ([FIGHT, ada("flee", 4)], "flees-badly"),  # 3 + 2 enemies
        ([FIGHT, ada("flee", 4), answer(block=True)], "blocks"),
        ([FIGHT, ada("flee", 4), answer(6)], "parting-blow flight-cut-short"),
        ([ada("throw_grenade", 3, device="grenade")], "on-target"),
        ([ada("throw_grenade", 2, device="grenade")], "off-target"),
        ([ada("set_charge", 4, device="grenade")], "charge-set"),
        ([do("explosion", grade=1, zones={"Thug": "annihilation"})], "explosion zone now-dead"),
    ],
    ids=named,
)
def test_a_teammate_is_told(steps, lines):
    assert set(lines.split()) <= told(played(*steps), "Bob")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([edit("Ada", devices={"grenade": 2}), ada("throw_grenade", 3, device="grenade")], "devices-left"),
    ],
    ids=named,
)
def test_only_the_agent_is_told(steps, lines):
    assert set(lines.split()) <= told_only(played(*steps), "Ada", and_not="Bob")


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ([edit("Guard", armour=2), BURST], "confirm-kill"),
        ([edit("Guard", armour=2), BURST, answer(survives=True)], "survives-burst"),
    ],
    ids=named,
)
def test_only_the_game_master_is_told(steps, lines):
    assert set(lines.split()) <= told_only(played(*steps), "GM", and_not="Ada")


def test_a_tripled_wound_shows_its_arithmetic():
    table = played(edit("Ada", armour=2), ada("rush_gun", 1, target="Guard"))
    line = next(line for line in table.read("Ada") if "armour" in line)
    assert re.findall(r"\d+", line.partition("(1)")[2])[:4] == ["2", "6", "2", "7"]  # (1 + 2) x 3 - 2
