"""The next round begins at the top of the order, and what the skipped turns bring happens once."""

import pytest

from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests import table


def seated(system, **characters):
    return type("Table", (table.Table,), {"system_id": system})(**characters)


def position(game):
    return game["fight"]["round"], game["fight"]["turn"]


def announced(game):
    offer = game.offer("GM", "next_round")
    return [plain(each, "en") for each in (*(cost.of for cost in offer.price), *offer.dangers)]


@pytest.fixture
def epsilon():
    game = seated(
        "epsilon",
        Ada={"reaction": 4, "gear": ["taser"]},
        Bruno={"reaction": 3},
        Guard={"reaction": 2, "npc": True},
        Sniper={"reaction": 1, "npc": True, "hidden": True},
    )
    game.do("start_fight", fighters=["Ada", "Bruno", "Guard", "Sniper"])
    return game


@pytest.fixture
def cyber():
    return seated("cyber", Ada={}, Bob={}, Guard={"npc": True}, Chief={"npc": True})


def test_it_names_the_turns_that_it_skips_and_one_undo_gives_them_back(epsilon):
    epsilon.do("end_turn", actor="Ada")
    assert announced(epsilon) == ["Skips the turns of Bruno, Guard, Sniper."]
    epsilon.do("next_round")
    assert position(epsilon) == (2, "Ada")
    assert epsilon.read()[0] == "The round ends with no turn for Bruno, Guard, Sniper."
    assert epsilon.read("Ada")[:2] == ["The round ends with no turn for Bruno, Guard.", "Round 2."]
    assert len(epsilon.read("Ada")) == 3
    epsilon.do("undo")
    assert position(epsilon) == (1, "Bruno")


def test_a_page_that_is_behind_does_not_end_a_second_round(epsilon):
    epsilon.do("next_round", ending=1)
    with pytest.raises(Refusal, match="other-round"):
        epsilon.do("next_round", ending=1)


def test_it_waits_for_an_answer_that_holds_up_the_fight(epsilon):
    epsilon.do("attack", by="Ada", actor="Ada", target="Bruno", weapon="taser", dice=[4, 5])
    with pytest.raises(Refusal, match="waiting"):
        epsilon.do("next_round")


def test_the_stunned_have_no_turn_to_skip_and_a_delayed_fighter_has(epsilon):
    epsilon.do("attack", actor="Ada", target="Guard", weapon="taser", dice=[5, 6, 1, 2])
    epsilon.do("delay", actor="Bruno", after="Sniper")
    assert announced(epsilon) == ["Skips the turns of Sniper, Bruno."]


def test_a_wound_bleeds_once_a_round_and_its_danger_is_told_only_when_it_is_on_the_way(epsilon):
    epsilon.do("end_turn", actor="Ada")
    epsilon.do("edit", target="Guard", values={"hp": -8, "bleeding": True})  # it bleeds as Bruno's turn comes
    epsilon.do("next_round")
    assert epsilon["Guard"]["hp"] == -8
    epsilon.do("next_round")
    assert epsilon["Guard"]["hp"] == -9
    assert announced(epsilon) == ["Skips the turns of Ada, Bruno, Sniper.", "Guard may die meanwhile."]


def test_a_surprise_round_ends_and_the_unaware_had_no_turn_in_it(cyber):
    cyber.do("start_fight", surprised=["Guard", "Chief"], dice=[15, 10, 20, 5])
    assert announced(cyber) == ["Skips the turns of Ada, Bob."]
    cyber.do("next_round")
    assert position(cyber) == (2, "Guard")


def test_a_readied_action_lasts_until_its_fighter_s_next_turn_even_a_skipped_one(cyber):
    cyber.do("start_fight", dice=[20, 15, 10, 5])
    cyber.do("end_turn", actor="Ada")
    cyber.do("ready", actor="Bob")
    cyber.do("next_round")
    assert "ready" in cyber["Bob"]["states"]
    cyber.do("next_round")
    assert (position(cyber), list(cyber["Bob"]["states"])) == ((3, "Ada"), [])


def test_a_skipped_agent_has_not_passed_and_does_not_go_first():
    agents = {"Ada": {"ratings": {"hand_to_hand": 8}}, "Thug": {"npc": True, "ratings": {"hand_to_hand": 4}}}
    game = seated("gumshoe", **agents)
    game.do("start_fight")
    game.do("attack", actor="Ada", target="Thug", dice=[1])
    assert announced(game) == ["Skips the turn of Thug."]
    game.do("next_round")
    assert position(game) == (2, "Ada")
