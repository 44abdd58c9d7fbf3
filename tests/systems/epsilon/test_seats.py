"""What a player may do, and what they learn of secret and hidden characters."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.systems.epsilon.defence import PrerolledDefence
from paravent.systems.epsilon.fight import Fight
from paravent.systems.epsilon.sheet import Character
from paravent.text.message import Refusal
from tests.systems.epsilon.table import Table, attack

SHOT = attack("Ada", "Guard", "light_pistol")
ADA = {"gear": ["light_pistol", "rocket_launcher"], "reaction": 3}


def refused(table, **step):
    with pytest.raises(Refusal) as caught:
        table.do(**step)
    return caught.value.message


@pytest.mark.parametrize(
    "step",
    [
        attack("Bruno", "Ada", "fists"),
        attack("Guard", "Ada", "fists"),
        attack("Ada", "Guard", "fists", target_dodges=True),
        attack("Ada", "Guard", "rocket_launcher", zone=["Bruno"]),
        {"do": "declare", "actor": "Ada", "target": "Bruno", "text": "I rob him.", "waive_roll": True},
        {"do": "demand_roll", "actor": "Bruno", "skill": "watch"},
        {"do": "preroll_defence", "actor": "Bruno"},
        {"do": "start_fight"},
        {"do": "initiative", "rivals": ["Ada", "Bruno"]},
        {"do": "bleed", "target": "Bruno"},
        {"do": "edit", "target": "Ada", "values": {"hp": 99}},
        {"do": "edit", "target": "Bruno", "values": {"rolled_for": True}},
    ],
    ids=lambda step: step["do"],
)
def test_beyond_a_players_authority(step):
    table = Table(Ada=ADA, Bruno={}, Guard={"npc": True})
    assert refused(table, by="Ada", dice=[3, 4] * 9, **step).key != "dice.too-many"


def test_only_the_defender_answers_until_they_agree_to_be_rolled_for():
    table = Table(Ada=ADA, Guard={})
    table.do(by="Ada", dice=[2, 3], **SHOT)
    assert refused(table, do="answer", by="Ada", actor="Guard", dice=[5, 6]).key == "prompt.not-yours"
    table.do("answer", by="Guard", actor="Guard", dice=[5, 6])
    table.do("edit", by="Guard", target="Guard", values={"rolled_for": True})
    table.do(by="Ada", dice=[2, 3, 5, 6], **SHOT)
    assert table.shown("GM", Prompt) == []


def test_the_house_may_let_players_edit_their_numbers():
    table = Table({"players_edit_sheets": True}, Ada={})
    table.do("edit", by="Ada", target="Ada", values={"hp": 7})
    assert table["Ada"]["hp"] == 7
    assert refused(table, do="edit", by="Ada", target="Ada", values={"hidden": True}).key == "sheet.not-editable"


def what_ada_learns(**sheet):
    table = Table(Ada=ADA, Guard={"npc": True, "gear": ["light_pistol"], **sheet})
    learnt = [table.odds("Ada", **SHOT)]
    table.do(by="Ada", dice=[5, 6, 1, 2, 3], **SHOT)
    learnt += table.read("Ada")
    table.do(dice=[2, 3], **attack("Guard", "Ada", "light_pistol"))
    learnt += [*table.read("Ada"), table.odds("Ada", "answer", actor="Ada")]
    table.do("answer", by="Ada", actor="Ada", dice=[5, 6])
    return [*learnt, *table.read("Ada"), table.shown("Ada", Character)]


@pytest.mark.parametrize("secret", [{"hp": 30}, {"reaction": 4}, {"armour": 2}, {"skills": {"firearms": 3}}], ids=str)
def test_an_npcs_numbers_show_only_on_an_open_sheet(secret):
    assert what_ada_learns(**secret) == what_ada_learns()
    assert what_ada_learns(open_sheet=True, **secret) != what_ada_learns(open_sheet=True)


def test_a_players_odds_assume_the_houses_numbers():
    house = {"assumed_hp": 4, "assumed_reaction": 1, "assumed_armour": 3, "assumed_skill": 5}
    secret = Table(house, Ada=ADA, Guard={"npc": True, "hp": 50})
    known = Table(Ada=ADA, Guard={"npc": True, "hp": 4, "reaction": 1, "armour": 3, "skills": {"unarmed": 5}})
    assert secret.odds("Ada", **SHOT) == pytest.approx(known.odds("GM", **SHOT))
    for table in (secret, known):
        table.do(dice=[2, 3], **attack("Guard", "Ada", "fists"))
    assert secret.odds("Ada", "answer", actor="Ada") == pytest.approx(known.odds("GM", "answer", actor="Ada"))


def test_nobody_sees_a_defence_rolled_ahead():
    def seen_by(player, dice):
        table = Table(Ada=ADA, Guard={})
        table.do("preroll_defence", by="Guard", actor="Guard", dice=dice)
        odds = None if player == "Guard" else table.odds(player, **SHOT)
        return table.read(player), table.shown(player, PrerolledDefence), odds

    for player in ("GM", "Ada", "Guard"):
        assert seen_by(player, [1, 1]) == seen_by(player, [6, 6, 2])


def test_a_secret_difficulty_shows_only_its_verdict():
    def seen(difficulty):
        table = Table(Ada={})
        table.do("demand_roll", actor="Ada", skill="watch", difficulty=difficulty, hidden_difficulty=True)
        asked = table.read("Ada")
        table.do("answer", by="Ada", actor="Ada", dice=[3, 4])
        return asked + table.read("Ada")

    assert seen(8) == seen(12) != seen(7)


@pytest.mark.parametrize(
    ("sniper", "dice"),
    [
        ({"side": "blue", "reaction": 1}, [2, 5]),
        ({"side": "blue", "reaction": 9}, [2, 5]),  # he is the best of his side, and cannot roll for it in the open
        ({"side": "green", "reaction": 3}, [2, 5, 2, 6, 1]),  # he alone ties with Ada's die
    ],
)
def test_a_hidden_fighter_shows_in_no_roll_for_initiative(sniper, dice):
    def seen(dice, **others):
        table = Table(Ada=ADA | {"side": "red"}, Guard={"npc": True, "side": "blue", "reaction": 3}, **others)
        table.do("start_fight", fighters=["Ada", "Guard", *others], dice=dice)
        return table.read("Ada")[:-1], len(table.shown("Ada", Fight)[0]["order"])

    assert seen(dice, Sniper={"npc": True, "hidden": True, **sniper}) == seen([2, 5])


def test_a_hidden_npc_stays_unnamed_until_it_attacks():
    table = Table(Ada=ADA, Sniper={"npc": True, "hidden": True, "reaction": 9})
    assert refused(table, by="Ada", **attack("Ada", "Sniper", "fists")).values["cause"].key == "engine.not-found"
    for step in [
        {"do": "check", "actor": "Sniper", "skill": "stealth", "dice": [6, 6, 1]},
        {"do": "check", "actor": "Sniper", "skill": "stealth", "dice": [1, 1]},
        {"do": "bleed", "target": "Sniper"},
        {"do": "start_fight", "fighters": ["Ada", "Sniper"]},
        {"do": "dodge", "actor": "Sniper"},
        {"do": "end_turn", "actor": "Ada"},
    ]:
        table.do(**step)
        assert "Sniper" in str(table.read("GM"))
        assert "Sniper" not in str([table.read("Ada"), *(table.shown("Ada", kind) for kind in (Character, Prompt))])
    table.do(dice=[2, 3], **attack("Sniper", "Ada", "fists"))
    assert "Sniper attacks Ada (Fists)." in table.read("Ada")
    assert not table["Sniper"]["hidden"]


def test_players_see_the_dice_of_a_closed_sheet_and_no_more():
    table = Table(Ada={}, Guard={"npc": True, "skills": {"watch": 2}})
    table.do("check", actor="Guard", skill="watch", dice=[3, 4])
    (line,) = table.read("Ada")
    assert ("(3, 4)" in line, "9" in line, "= 9" in table.read()[0]) == (True, False, True)


def test_by_default_a_player_assumes_the_documented_numbers():
    ada = {"gear": ["shotgun"]}
    secret = Table(Ada=ada, Guard={"npc": True, "hp": 50, "strength": 9})
    known = Table(Ada=ada, Guard={"npc": True, "hp": 10, "reaction": 2, "armour": 0, "skills": {"unarmed": 1}})
    shot = attack("Ada", "Guard", "shotgun")
    assert secret.odds("Ada", **shot) == pytest.approx(known.odds("GM", **shot))
    for table in (secret, known):
        table.do("edit", target="Ada", values={"hp": 3})
        table.do(dice=[3, 4], **attack("Guard", "Ada", "fists"))
    assert secret.odds("Ada", "answer", actor="Ada") == pytest.approx(known.odds("GM", "answer", actor="Ada"))


def test_a_player_reads_an_open_sheets_numbers_and_a_closed_ones_state():
    table = Table(Ada={}, Bruno={"hp": 7}, Guard={"npc": True, "hp": 1})
    table.do("dodge", actor="Guard")
    views = {view["name"]: view for view in table.shown("Ada", table.system.sheets["character"])}
    assert (views["Bruno"]["hp"], views["Bruno"]["dodging"]) == (7, False)
    assert (views["Guard"]["condition"], views["Guard"]["dodging"], "hp" in views["Guard"]) == ("ok", True, False)
