import pytest

from paravent.engine.secrets.owed import owed_by_seat
from paravent.story.absence.nudges import NudgeView
from paravent.text.message import Refusal
from tests.table import Table


class Epsilon(Table):
    system_id = "epsilon"


@pytest.fixture
def table():
    return Epsilon(Ada={"gear": ["sword"]}, Bruno={}, Guard={"npc": True})


def owing(table, player):
    played = [table.id("Ada"), table.id("Bruno")]
    return [each.character for each in owed_by_seat(table.viewpoint(player), played)]


def test_a_prompt_is_owed_by_its_player_and_by_nobody_else(table):
    table.do("demand_roll", actor="Ada", skill="melee")
    table.do("demand_roll", actor="Guard", skill="melee")
    assert [owing(table, each) for each in ("Ada", "Bruno", "GM")] == [[table.id("Ada")], [], [table.id("Guard")]]


def test_a_nudge_reaches_one_player_and_is_in_the_way_of_no_undo(table):
    asked = table.do("demand_roll", actor="Ada", skill="melee")
    table.do("nudge", target="Ada")
    assert (table.read("Ada"), table.read("Bruno")) == (["The GM nudges Ada: the game is waiting."], [])
    assert table.viewpoint("Bruno").find(NudgeView) == []
    assert table.do("undo").undoes == (asked.id,)


def test_only_a_game_master_nudges_and_only_one_who_owes(table):
    table.do("demand_roll", actor="Ada", skill="melee")
    with pytest.raises(Refusal, match="gm-only"):
        table.do("nudge", by="Bruno", target="Ada")
    with pytest.raises(Refusal, match="owes-nothing"):
        table.do("nudge", target="Bruno")
