"""A player's seat is the same whether or not a hidden NPC takes part."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.engine.secrets.viewpoint import lines_for
from tests.systems.gumshoe.moments import answer, do, edit, played, said

SHADOW = edit("Shadow", ratings={"athletics": 9, "infiltration": 4, "shooting": 2}, gear=["light_pistol"])
CONTEST = do("contest", actor="Shadow", target="Ada", ability="athletics")
AMBUSH = do("surprise", 6, actor="Shadow", targets=["Ada"])


def seen(table, player):
    return lines_for(table.seat(player), table.entry), table.shown(player, Prompt)


@pytest.mark.parametrize("player", ["Ada", "Bob"])
@pytest.mark.parametrize(
    ("secret", "demand"),
    [(CONTEST, {"ability": "athletics"}), (AMBUSH, {"ability": "sense_trouble", "hidden_difficulty": True})],
)
def test_a_test_against_someone_hidden_looks_like_one_that_the_game_master_asks_for(secret, demand, player):
    opposed, demanded = played(SHADOW, secret), played(SHADOW, do("demand_test", targets=["Ada"], **demand))
    assert seen(opposed, player) == seen(demanded, player)
    if secret is CONTEST:
        assert opposed.odds("Ada", "answer", actor="Ada") == demanded.odds("Ada", "answer", actor="Ada")
    for table in (opposed, demanded):
        table.do(**answer(6, by="Ada", actor="Ada"))
    assert seen(opposed, player) == seen(demanded, player)


def test_a_hidden_gun_does_not_change_the_order_that_players_see():
    """The guard is rated below Ada, and goes first for the only gun in sight."""
    unarmed = edit("Ada", gear=[])
    with_him = played(SHADOW, unarmed, do("start_fight", fighters=["Ada", "Guard", "Shadow"]))
    without = played(SHADOW, unarmed, do("start_fight", fighters=["Ada", "Guard"]))
    assert with_him.read("Ada") == without.read("Ada")


def test_no_order_of_turns_holds_a_single_name():
    assert "order" not in said(played(do("start_fight", fighters=["Ada", "Shadow"])), "Ada")
