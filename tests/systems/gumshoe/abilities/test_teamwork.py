"""Helping and following another character."""

import pytest

from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import do, edit, played, reason, said
from tests.systems.gumshoe.table import Table, words


def test_a_player_cannot_burden_an_opponent_by_following_them():
    follows = do("piggyback", actor="Bob", leader="Guard", ability="hand_to_hand", by="Bob")
    assert reason(follows) == "other-side"
    assert "follows" in said(played(edit("Bob", side="Us"), edit("Guard", side="Us"), follows))
    assert "follows" in said(played(follows | {"by": "GM"}))


def test_a_hidden_helper_is_not_named(table):
    table.do("cooperate", actor="Shadow", leader="Ada", ability="athletics", spend=2, narration="A push")
    assert "Shadow" not in words(table, "Ada")
    table.do("test", by="Ada", actor="Ada", ability="athletics", dice=[2])
    assert "Shadow" not in words(table, "Ada")
    assert "Ada succeeds (difficulty 4)." in table.read("Ada")


def test_a_hidden_leader_cannot_be_helped_in_plain_sight():
    table = Table(Ada={}, Shadow={"npc": True, "hidden": True})
    with pytest.raises(Refusal, match="hidden-leader"):
        table.do("piggyback", actor="Ada", leader="Shadow", ability="athletics")
