"""Rolls outside combat change no sheet, so these read the journal."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.engine.secrets.known_world import KnownWorld
from tests.systems.epsilon.table import Table, attack

CONTEST = {"actor": "Ada", "skill": "theft", "target": "Bruno", "target_skill": "watch"}


@pytest.mark.parametrize(
    ("skill", "dice", "difficulty", "exceed", "succeeds"),
    [
        (2, [3, 4], 9, False, True),
        (2, [3, 4], 10, False, False),
        (2, [3, 4], 9, True, False),
        (2, [3, 4], 8, True, True),
        (-2, [3, 4], 5, False, True),
        (-2, [3, 4], 6, False, False),
        (0, [1, 2], 0, False, True),
        (20, [1, 1], 3, False, False),
        (0, [6, 6, 1], 13, False, True),
        (0, [6, 6, 1], 14, False, False),
        (0, [6, 6, 6, 6, 2], 26, False, True),
        (0, [6, 6, 6, 6, 2], 27, False, False),
        (0, [5, 5], 11, False, False),
    ],
)
def test_against_a_difficulty(skill, dice, difficulty, exceed, succeeds):
    table = Table({"exceed_difficulty": exceed}, Ada={"skills": {"Électronique": skill}})
    entry = table.do("check", by="Ada", actor="Ada", skill="electronique", difficulty=difficulty, dice=dice)
    assert table.read()[-1].startswith("Ada succeeds" if succeeds else "Ada fails")
    assert {"epsilon.check", "epsilon.passive"} <= set(entry.rules)
    assert ("epsilon.flourish" in entry.rules) == (dice[:2] == [6, 6])


@pytest.mark.parametrize(("modifier", "verdict"), [(0, "Ada fails"), (1, "Ada succeeds")])
def test_a_skill_not_on_the_sheet_counts_for_nothing(modifier, verdict):
    table = Table(Ada={"skills": {"theft": 5}})
    table.do("check", actor="Ada", skill="opera", difficulty=8, modifier=modifier, dice=[3, 4])
    assert table.read()[-1].startswith(verdict)


@pytest.mark.parametrize(
    ("theft", "hers", "his", "verdict"),
    [
        (2, [3, 4], [3, 4], "Ada gets the better of Bruno."),
        (2, [3, 4], [3, 5], "Bruno holds out against Ada."),
        (20, [1, 1], [1, 2], "Bruno holds out against Ada."),
        (-9, [1, 2], [1, 1], "Ada gets the better of Bruno."),
        (2, [5, 6], [6, 6, 1], "Bruno holds out against Ada."),
        (20, [1, 1], [1, 1], "both fail"),
    ],
)
def test_opposed(theft, hers, his, verdict):
    table = Table(Ada={"skills": {"theft": theft}}, Bruno={"skills": {"watch": 1}})
    table.do("opposed", by="Ada", dice=hers, **CONTEST)
    entry = table.do("answer", by="Bruno", actor="Bruno", dice=his)
    assert verdict in table.read()[-1]
    assert "epsilon.opposed" in entry.rules


def test_an_npc_resists_at_once():
    table = Table(Ada={}, Bruno={"npc": True})
    table.do("opposed", by="Ada", dice=[3, 4, 3, 4], **CONTEST)
    assert table.read("Ada")[-1] == "Bruno holds out against Ada."


def test_a_race_follows_initiative():
    table = Table(Ada={"reaction": 2}, Bruno={"reaction": 2}, Chloe={"reaction": 3}, Dan={})
    table.do("initiative", rivals=["Ada", "Bruno", "Chloe"], ambush=["Dan"], dice=[4, 4, 2, 5])
    lines = table.read("Ada")
    assert [line.split()[0] for line in lines[1:-1]] == ["Ada", "Bruno", "Ada", "Bruno"]
    assert sorted(["Ada", "Bruno", "Chloe", "Dan"], key=lines[-1].index) == ["Dan", "Chloe", "Bruno", "Ada"]


def test_a_roll_shows_each_die_and_modifier_in_the_readers_language():
    table = Table(Ada={"skills": {"Armes à feu": 2}})
    table.do("check", actor="Ada", skill="firearms", dice=[6, 6, 3])
    for language, skill in [("en", "Firearms 2 = 17"), ("fr", "Armes à feu 2 = 17")]:
        line = " ".join(table.read("Ada", language)[0].split())
        assert "baraka" in line
        assert skill in line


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
        assert len(table.shown("GM", Prompt)) == waiting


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
        return KnownWorld(table.viewpoint("Ada")).find("prompt", "")

    assert odds(difficulty=9)
    assert not odds(difficulty=9, hidden_difficulty=True)
