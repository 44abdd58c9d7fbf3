"""Tests and contests: their Difficulty, and who learns it."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import do, played
from tests.systems.gumshoe.table import Table, words


def test_a_hidden_difficulty_is_the_game_masters(table):
    table.do("demand_test", targets=["Ada"], ability="athletics", difficulty=17, hidden_difficulty=True)
    assert "17" not in words(table, "Ada")
    table.do("answer", by="Ada", actor="Ada", spend=1, dice=[3])
    assert "Ada fails (difficulty ?)." in table.read("Ada")
    assert "Ada fails (difficulty 17)." in table.read()


def test_alertness_is_the_game_masters(table):
    table.do("test", by="Ada", actor="Ada", ability="infiltration", opposition=["Guard"], dice=[3])
    assert "alertness" not in words(table, "Ada")
    assert "Ada fails (difficulty 4 + alertness 13 = 17)." in table.read()


def test_the_game_master_chooses_an_npcs_spends_in_a_contest_and_keeps_them(table):
    table.do("contest", actor="Ada", target="Guard", ability="athletics")
    table.do("answer", actor="Guard", spend=2, dice=[2])
    assert table["Guard"]["pools"]["athletics"] == 3
    assert "spend" not in words(table, "Ada")
    assert "→" not in words(table, "Ada")
    table.do("answer", by="Ada", actor="Ada", dice=[3])
    assert "Guard wins the contest against Ada." in table.read("Bob")


def test_the_obsession_pool_serves_no_test_of_its_own():
    table = Table(Ada={"ratings": {"obsession": 6}})
    table.do("go_on_the_run")
    for action in ("test", "heat_test", "cover_tracks"):
        with pytest.raises(Refusal, match="obsession-untested"):
            table.do(action, actor="Ada", ability="obsession", spend=1)


@pytest.mark.parametrize(("ability", "modifier"), [("infiltration", "alertness"), ("surveillance", "stealth")])
def test_the_best_of_the_opposition_sets_the_difficulty(ability, modifier):
    """gumshoe.alertness, gumshoe.stealth"""
    table = Table(Ada={}, Keen={"npc": True, modifier: 2}, Dull={"npc": True, modifier: -1})
    odds = table.odds("GM", "test", actor="Ada", ability=ability, difficulty=4, opposition=["Dull", "Keen"])
    assert odds["success"] == pytest.approx(1 / 6)  # a 6, against 4 + 2


def test_a_player_has_odds_only_for_a_test_whose_difficulty_they_know():
    for hidden, odds in ((False, [True]), (True, [False])):
        viewpoint = played(do("demand_test", targets=["Ada"], ability="cover", hidden_difficulty=hidden)).viewpoint(
            "Ada"
        )
        assert [
            bool(each.as_known_by(viewpoint.seat, unfiltered(viewpoint))) for each in unfiltered(viewpoint).find(Prompt)
        ] == odds
