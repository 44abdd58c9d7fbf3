"""A player's seat is the same whether or not a hidden NPC takes part."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.engine.secrets.viewpoint import lines_for
from tests.systems.epsilon.table import Table


def table():
    return Table(Ada={"reaction": 3}, Bob={"reaction": 3}, Spy={"npc": True, "hidden": True, "reaction": 5})


def seen(table, player):
    return lines_for(table.seat(player), table.entry), table.shown(player, Prompt)


@pytest.mark.parametrize("player", ["Ada", "Bob"])
def test_resisting_someone_hidden_looks_like_a_roll_that_the_game_master_asks_for(player):
    opposed, demanded = table(), table()
    opposed.do("opposed", actor="Spy", skill="stealth", target="Ada", target_skill="watch", dice=[3, 4])
    demanded.do("demand_roll", actor="Ada", skill="watch")
    assert seen(opposed, player) == seen(demanded, player)
    assert [prompt["question"] for prompt in opposed.shown("GM", Prompt)] == ["resist"]
    for each in (opposed, demanded):
        each.do("answer", by="Ada", actor="Ada", dice=[5, 4])
    assert seen(opposed, player) == seen(demanded, player)


@pytest.mark.parametrize("ambush", [[], ["Ada"], ["Spy"]])
def test_a_race_with_a_hidden_rival_alone_tells_players_nothing(ambush):
    race = table()
    race.do("initiative", rivals=["Ada", "Spy"], ambush=ambush)
    assert race.read("Ada") == []
    assert "Spy" in race.read()[-1]


def test_a_hidden_rival_does_not_spare_the_others_their_roll_off():
    three, two = table(), table()
    three.do("initiative", rivals=["Ada", "Bob", "Spy"], dice=[2, 5])
    two.do("initiative", rivals=["Ada", "Bob"], dice=[2, 5])
    assert seen(three, "Ada") == seen(two, "Ada")


def test_no_order_of_turns_holds_a_single_name():
    fight = table()
    fight.do("start_fight", fighters=["Ada", "Spy"])
    assert not any("Ada" in line for line in fight.read("Ada"))


def test_giving_up_on_the_roll_tells_no_more():
    opposed, demanded = table(), table()
    opposed.do("opposed", actor="Spy", skill="stealth", target="Ada", target_skill="watch", dice=[3, 4])
    demanded.do("demand_roll", actor="Ada", skill="watch")
    for each in (opposed, demanded):
        each.do("cancel_prompt", actor="Ada")
    assert seen(opposed, "Ada") == seen(demanded, "Ada")
