"""Defaults, limits and refusals, each at its very edge."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.text.message import Refusal
from tests.systems.epsilon.table import Table, attack

HIT, MISS = [4, 5, 1, 2], [1, 2, 4, 5]


def refusal(table, do, /, **fields):
    with pytest.raises(Refusal) as caught:
        table.do(do, **fields)
    return caught.value.message.key.rpartition(".")[2]


@pytest.mark.parametrize(
    ("given", "hp", "max_hp"),
    [({"hp": 1}, 1, 1), ({"hp": -3}, -3, 1), ({"max_hp": 1}, 1, 1), ({"max_hp": 25}, 25, 25)],
)
def test_hit_points_given_alone_set_each_other(given, hp, max_hp):
    sheet = Table(Ada=given)["Ada"]
    assert (sheet["hp"], sheet["max_hp"]) == (hp, max_hp)


@pytest.mark.parametrize("field", ["hp", "max_hp"])
def test_too_many_hit_points_are_blamed_on_the_field_that_was_typed(field):
    with pytest.raises(Refusal) as caught:
        Table().do("create", kind="character", values={"name": "Titan", field: 10_000})
    assert caught.value.field == field


def test_a_skill_cannot_be_written_twice():
    with pytest.raises(Refusal):
        Table(Ada={"skills": {"Opéra": 1, "opera": 2}})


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
        ("initiative", {"rivals": ["Ada"]}, "too-few-rivals"),
        ("initiative", {"rivals": ["Ada", "Down"]}, "unconscious"),
        ("start_fight", {"fighters": ["Ada", "Down"]}, "too-few-fighters"),
        ("check", {"actor": "Down", "skill": "watch"}, "unconscious"),
        ("dodge", {"actor": "Down"}, "unconscious"),
        ("demand_roll", {"actor": "Dead", "skill": "watch"}, "dead"),
        ("opposed", {"actor": "Down", "skill": "a", "target": "Ada", "target_skill": "b"}, "unconscious"),
        ("opposed", {"actor": "Ada", "skill": "a", "target": "Ada", "target_skill": "b"}, "oneself"),
        ("opposed", {"actor": "Ada", "skill": "a", "target": "Dead", "target_skill": "b"}, "dead"),
        ("attack", {"actor": "Ada", "target": "Down", "weapon": "fists", "second_target": "Down"}, "second-target"),
        ("attack", {"actor": "Ada", "target": "Down", "weapon": "fists", "kilograms": 2}, "no-kilograms"),
        ("attack", {"actor": "Ada", "target": "Down", "weapon": "fists", "zone": ["Dead"]}, "no-zone"),
        ("attack", {"actor": "Ada", "target": "Down", "weapon": "fists", "target_dodges": True}, "unconscious"),
        ("end_turn", {"actor": "Ada"}, "not-fighting"),
        ("treat", {"target": "Ada", "hp": 3}, "nothing-to-treat"),
        ("set_row", {"table": "weapons", "key": "kick", "values": {"adds_to": "brass_knuckles"}}, "weapon-chain"),
        ("delete_row", {"table": "ammunition", "key": "slug"}, "row-needed"),
    ],
)
def test_refused_and_why(do, fields, cause):
    assert refusal(Table(Ada={}, Down={"hp": 0}, Dead={"hp": -10}), do, **fields) == cause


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


def test_two_are_enough_for_a_race():
    table = Table(Ada={}, Bruno={"reaction": 1})
    table.do("initiative", rivals=["Ada", "Bruno"])
    assert table.read() == ["Initiative, from first to last: Bruno, Ada."]


@pytest.mark.parametrize(
    "step",
    [
        {"do": "demand_roll", "actor": "Bruno", "skill": "watch"},
        {"do": "opposed", "actor": "Ada", "skill": "a", "target": "Bruno", "target_skill": "b", "dice": [2, 3]},
        attack("Ada", "Bruno", "fists", dice=[2, 3]),
        attack("Ada", "Bruno", "rocket_launcher"),
    ],
    ids=lambda step: step["do"],
)
def test_a_question_outlives_a_fall_but_not_a_death(step):
    table = Table(Ada={"gear": ["rocket_launcher"]}, Bruno={})
    table.do(**step)
    for hp, waiting in [(-9, 1), (-10, 0)]:
        table.do("edit", target="Bruno", values={"hp": hp})
        assert len(table.viewpoint("GM").find(Prompt)) == waiting


@pytest.mark.parametrize(("hidden", "shown"), [(False, True), (True, False)])
def test_a_demanded_roll_gives_its_difficulty_and_its_odds_unless_hidden(hidden, shown):
    table = Table(Ada={})
    table.do("demand_roll", actor="Ada", skill="watch", difficulty=9, hidden_difficulty=hidden, reason="A noise")
    (line,) = table.read("Ada")
    assert ("9" in line, "difficulty" in line, "A noise" in line) == (shown, shown, True)
    assert table.odds("GM", "answer", actor="Ada")["success"] == pytest.approx(10 / 36)  # 9 or more on 2d6


def test_the_odds_of_an_opposed_roll():
    # Of 1,296 throws, 146 tie, 575 favour each side, and one of the ties is two looses. Two barakas (1 throw) favour
    # each side 3 times in 7.
    table = Table(Ada={}, Guard={"npc": True})
    odds = table.odds("GM", "opposed", actor="Ada", skill="a", target="Guard", target_skill="b")
    assert odds["prevails"] == pytest.approx((575 + 3 / 7) / 1296)
    assert odds["resists"] == pytest.approx((575 + 144 + 4 / 7) / 1296)


@pytest.mark.parametrize(("modifier", "verdict"), [(0, "Ada gets the better"), (1, "Bruno holds out")])
def test_whoever_resists_adds_their_own_circumstances(modifier, verdict):
    table = Table(Ada={}, Bruno={})
    table.do("opposed", actor="Ada", skill="a", target="Bruno", target_skill="b", dice=[3, 5])
    table.do("answer", actor="Bruno", modifier=modifier, dice=[3, 4])
    assert table.read()[-1].startswith(verdict)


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


def test_unticking_a_box_stops_its_timer():
    table = Table(Ada={"bleeding": True, "stunned": True})
    table.do("edit", target="Ada", values={"bleeding": False, "stunned": False})
    table.do("wait", minutes=3)
    assert table["Ada"]["hp"] == 10
    assert "stunned" not in str(table.read())


def test_a_player_reads_an_open_sheets_numbers_and_a_closed_ones_state():
    table = Table(Ada={}, Bruno={"hp": 7}, Guard={"npc": True, "hp": 1})
    table.do("dodge", actor="Guard")
    views = {view["name"]: view for view in table.viewpoint("Ada").find(table.system.sheets["character"])}
    assert (views["Bruno"]["hp"], views["Bruno"]["dodging"]) == (7, False)
    assert (views["Guard"]["condition"], views["Guard"]["dodging"], "hp" in views["Guard"]) == ("ok", True, False)


@pytest.mark.parametrize(("dice", "owes"), [([1, 1], True), ([2, 3], False)])
def test_whoever_resists_shows_their_roll_and_pays_for_a_loose(dice, owes):
    table = Table(Ada={}, Guard={"npc": True})
    table.do("opposed", actor="Ada", skill="a", target="Guard", target_skill="b", dice=[3, 4, *dice])
    assert table.read()[1].startswith("Guard, b:")
    assert ("Loose! Guard owes a mishap." in table.read()) == owes


def test_a_players_odds_of_a_demanded_roll_need_a_difficulty_that_they_know():
    def odds(**fields):
        table = Table(Ada={})
        table.do("demand_roll", actor="Ada", skill="watch", **fields)
        return table.viewpoint("Ada").known_world().find("prompt", "")

    assert odds(difficulty=9)
    assert not odds(difficulty=9, hidden_difficulty=True)


def test_the_odds_of_a_hit_and_of_a_fall():
    # At +40 only the attacker's loose misses, and a bite takes the last hit point.
    table = Table(Ada={"skills": {"unarmed": 40}}, Guard={"npc": True, "hp": 1}, Down={"npc": True, "hp": 0})
    for player in ("GM", "Ada"):
        odds = table.odds(player, **attack("Ada", "Down", "bite"))
        assert (odds["hit"], odds.get("drop", 0)) == pytest.approx((35 / 36, 0), abs=1e-5)
    assert table.odds("GM", **attack("Ada", "Guard", "bite"))["drop"] == pytest.approx(35 / 36, abs=1e-5)


def test_a_zone_makes_nobody_dodge_and_leaves_nothing_behind():
    table = Table(Ada={"gear": ["rocket_launcher"]}, Guard={"npc": True}, Bruno={})
    table.do(dice=MISS, **attack("Ada", "Guard", "rocket_launcher", zone=["Bruno"]))
    assert not table["Bruno"]["dodging"]
    assert table.ledger.find("volley", "")
    table.do("answer", actor="Bruno", dice=[4, 5])
    assert not table.ledger.find("volley", "")


def test_a_fall_in_a_fight_that_the_attacker_is_not_in_ends_it():
    table = Table(Ada={"gear": ["rocket_launcher"]}, Down={"npc": True}, Bruno={"reaction": 1}, Guard={"npc": True})
    table.do("start_fight", fighters=["Bruno", "Guard"])
    table.do(dice=[*HIT, 1, 2, 2, 2, 2, 2], **attack("Ada", "Down", "rocket_launcher", zone=["Guard"]))  # 8 + 3
    assert table.read()[-1] == "The fight is over. Still standing: Bruno."
