"""Whatever happens in a fight, someone can always move it on."""

from contextlib import suppress
from random import Random

import pytest

from paravent.dice.faces import GivenFaces, RandomFaces
from paravent.engine.play.game import Occasion
from paravent.engine.play.prompts import Prompt, blocking
from paravent.engine.play.runner import perform
from paravent.systems.epsilon.fight import Fight
from paravent.text.message import Refusal
from tests.systems.epsilon.table import HIT, Table, attack, refusal

NAMES = ["Ada", "Bruno", "Chloe", "Dan"]
SHEET = {"hp": 8, "ambidextrous": True, "gear": ["taser", "sword", "rocket_launcher"]}


def any_step(random):
    a, b, c = random.sample(NAMES, 3)
    return random.choice(
        [
            attack(a, b, "sword"),
            attack(a, b, "taser", second_weapon="sword", second_target=c),
            attack(a, b, "rocket_launcher"),
            {"do": "answer", "zone": [a, b]},
            {"do": "answer", "actor": a},
            {"do": "answer", "actor": a, "dodge": True},
            {"do": "delay", "actor": a, "after": b},
            {"do": "edit", "target": a, "values": {"hp": random.choice([0, 1, 8]), "stunned": False}},
            {"do": "start_fight", "fighters": random.choice([[], [a, b]])},
            {"do": "wait", "rounds": 2, "fight": "fight"},
            {"do": "bleed", "target": a},
            {"do": "undo"},
            {"do": "redo"},
            *({"do": do, "actor": a} for do in ("dodge", "end_turn", "join_fight", "leave_fight", "seize_turn")),
            *({"do": do, "actor": a} for do in ("cancel_prompt", "preroll_defence")),
        ]
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_running_fight_is_never_stuck(seed):
    random = Random(seed)
    table = Table(**{name: SHEET | {"side": random.choice("xyz"), "npc": name == "Dan"} for name in NAMES})
    for number in range(300):
        with suppress(Refusal):
            action = table.action(**any_step(random))
            perform(table.system, table.ledger, action, RandomFaces(random), Occasion(seed=f"step {number}"))
        game = table.game()
        for fight in game.find(Fight, "running"):
            if not blocking(game, fight.id):
                fighters = {fighter.id: fighter for fighter in fight.fighters(game)}
                assert fighters[fight.turn].able
                assert len({fight.side_of(each) for each in fighters.values() if each.conscious}) > 1


def test_the_first_turn_is_awaited_from_the_start_of_the_fight():
    table = Table(Ada={"reaction": 1}, Bruno={})
    perform(table.system, table.ledger, table.action("start_fight"), GivenFaces(()), Occasion(seed="start", wall=5_000))
    assert (table["fight"]["turn"], table["fight"]["turn_since"]) == ("Ada", 5_000)


def test_no_fighters_sheet_is_removed_while_a_defence_waits():
    table = Table(Ada={"reaction": 2}, Bruno={"reaction": 1}, Chloe={})
    table.do("start_fight")
    table.do(dice=[3, 4], **attack("Ada", "Bruno", "fists"))
    with pytest.raises(Refusal, match=r"fight\.waiting"):
        table.do("remove", target="Chloe")


def test_nobody_leaves_while_a_defence_waits_but_the_end_of_the_fight_closes_it():
    table = Table(Ada={"reaction": 2}, Bruno={"reaction": 1}, Chloe={})
    table.do("start_fight")
    table.do(dice=[3, 4], **attack("Ada", "Bruno", "fists"))
    assert "wait" in refusal(table, "leave_fight", actor="Chloe")
    table.do("end_fight")
    assert table.shown("GM", Prompt) == []


def test_a_hundred_fighters_and_no_more():
    table = Table(Ada={"reaction": 1}, Thug={"npc": True})
    for copies in (20, 20, 20, 20, 18):
        table.do("clone", target="Thug", copies=copies)
    table.do("start_fight")
    table.do("create", kind="character", values={"name": "Late"})
    assert refusal(table, "join_fight", actor="Late") == "too-many-fighters"
    table.do("leave_fight", actor="Thug")
    table.do("join_fight", actor="Late")
    table.do("end_fight")
    assert refusal(table, "start_fight") == "too-many-fighters"


@pytest.mark.parametrize(
    ("do", "fields", "cause"),
    [
        ("delay", {"actor": "Ada", "after": "Ada"}, "not-later"),
        ("delay", {"actor": "Bruno", "after": "Dazed"}, "not-your-turn"),
        ("seize_turn", {"actor": "Ada"}, "already-their-turn"),
        ("seize_turn", {"actor": "Dazed"}, "stunned"),
        ("start_fight", {"fighters": ["Ada", "Bruno"]}, "already-fighting"),
    ],
)
def test_refused_in_a_fight(do, fields, cause):
    table = Table(Ada={"reaction": 3}, Bruno={"reaction": 2}, Dazed={"stunned": True})
    table.do("start_fight")
    assert refusal(table, do, **fields) == cause


def test_a_fall_in_a_fight_that_the_attacker_is_not_in_ends_it():
    table = Table(Ada={"gear": ["rocket_launcher"]}, Down={"npc": True}, Bruno={"reaction": 1}, Guard={"npc": True})
    table.do("start_fight", fighters=["Bruno", "Guard"])
    table.do(dice=[*HIT, 1, 2, 2, 2, 2, 2], **attack("Ada", "Down", "rocket_launcher", zone=["Guard"]))  # 8 + 3
    assert table.read()[-1] == "The fight is over. Still standing: Bruno."
