"""Wounds, hazards and ailments at a real table, where prompts wait and each seat reads its own share."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.scenario.playing import reader
from paravent.text.message import Refusal
from tests.systems.gumshoe.table import Table


def prompts(table):
    return reader(table.system, table.ledger).find(Prompt)


def answer(table, actor, dice=(), **reply):
    table.do("answer", actor=actor, dice=dice, **reply)


def health(table, name):
    return table[name]["pools"]["health"]


def test_health_is_spent_on_consciousness_down_to_minus_eleven():
    table = Table(Ada={})
    table.do("fall", targets=["Ada"], height="rooftop")  # 6 - 10
    with pytest.raises(Refusal):
        answer(table, "Ada", spend=8)
    answer(table, "Ada", dice=[1], spend=7)
    assert health(table, "Ada") == -11


def test_a_new_wound_replaces_the_consciousness_roll_not_yet_made():
    table = Table(Ada={})
    table.do("fall", targets=["Ada"], height="rooftop")
    table.do("electricity", targets=["Ada"])
    assert [prompt.question.test.difficulty for prompt in prompts(table)] == [5]


def test_players_learn_neither_of_a_dose_nor_of_its_name():
    table = Table(Ada={})
    table.do("toxin", targets=["Ada"], toxin="cyanide")
    assert table.read("Ada") == []
    table.do("wait", minutes=1)
    assert "cyanide" in " ".join(table.read()).lower()
    assert "cyanide" not in " ".join(table.read("Ada")).lower()
    assert len(prompts(table)) == 1


@pytest.mark.parametrize(
    ("do", "fields", "dice"),
    [
        ("fall", {"height": "storey"}, []),
        ("fire", {"napalm": True}, [1, 1, 3]),
        ("acid", {"blinds": True}, [3]),
        ("electricity", {"current": "moderate"}, []),
        ("drowning", {"breath": "test"}, [1]),
        ("toxin", {"toxin": "nerve_gas"}, [1, 6]),
        ("shock", {"loss": 20}, [1]),
    ],
)
def test_what_befalls_a_hidden_character_is_not_told(do, fields, dice):
    table = Table(Ada={}, Mole={"npc": True, "hidden": True, "ratings": {"athletics": 3}})
    table.do(do, targets=["Mole"], dice=dice, **fields)
    assert table.read()
    assert table.read("Ada") == []


def test_the_pools_of_an_opponent_do_not_show_in_their_wounds():
    table = Table(Ada={}, Thug={"npc": True, "armour": 2, "ratings": {"health": 37}})
    table.do("fall", targets=["Thug"], height="storey")
    assert not any(character.isdigit() for line in table.read("Ada") for character in line)


def test_the_game_master_may_shorten_the_paralysis_of_an_opponent():
    table = Table(Thug={"npc": True, "ratings": {"athletics": 6}})
    table.do("electricity", targets=["Thug"], current="moderate")
    answer(table, "Thug", spend=3)
    assert table["Thug"]["pools"]["athletics"] == 3


def test_the_offer_to_shorten_a_paralysis_ends_with_it():
    table = Table(Ada={"ratings": {"athletics": 6}})
    table.do("electricity", targets=["Ada"], current="moderate")
    table.do("wait", rounds=4)
    assert prompts(table) == []


def test_another_player_calls_only_on_paranoia_and_one_test_at_a_time():
    table = Table(Ada={"ailments": ["paranoia", "ptsd"]}, Bob={})
    with pytest.raises(Refusal):
        table.do("trigger", by="Bob", target="Ada", ailment="ptsd")
    table.do("trigger", by="Bob", target="Ada", ailment="paranoia")
    with pytest.raises(Refusal, match="already-tested"):
        table.do("trigger", by="Bob", target="Ada", ailment="paranoia")


def test_a_player_cannot_probe_an_opponent_for_paranoia():
    table = Table(Ada={}, Sane={"npc": True}, Wary={"npc": True, "ailments": ["paranoia"]})
    for name in ("Sane", "Wary"):
        with pytest.raises(Refusal, match="gm-only"):
            table.do("trigger", by="Ada", target=name, ailment="paranoia")


def test_weeks_of_withdrawal_are_answered_late_and_the_spare_one_lapses():
    table = Table(Ada={"ailments": ["addiction"]})
    table.do("withdraw", target="Ada")
    table.do("wait", days=35)
    for _ in range(4):
        answer(table, "Ada", dice=[4])
    assert table["Ada"]["dormant"] == ["addiction"]
    assert prompts(table) == []


def test_a_shaken_agent_is_tested_against_the_depth_of_their_pool():
    table = Table(Ada={"ratings": {"law": 1}, "pools": {"stability": -3}})
    told = {}
    for die in (2, 3):
        table.do("investigate", actor="Ada", ability="law", dice=[die])
        told[die] = len(table.read())
    assert told[2] == told[3] + 1  # the line that asks for the lapse to be played


def test_the_test_of_an_opponent_does_not_name_their_ailment():
    table = Table(Ada={}, Wary={"npc": True, "ailments": ["paranoia"]})
    table.do("trigger", target="Wary", ailment="paranoia", dice=[4])
    assert "paranoia" not in " ".join(table.read("Ada")).lower()
