"""gumshoe.retry: what a scene remembers of its failed tests."""

import pytest

from paravent.scenario.playing import reader
from paravent.systems.gumshoe import SYSTEM
from paravent.systems.gumshoe.sheet import Failure
from tests.systems.gumshoe.moments import (
    ada,
    ailing,
    answer,
    asked,
    do,
    edit,
    mine,
    named,
    needed,
    played,
    reason,
    refusal,
    said,
)
from tests.systems.gumshoe.table import words

WARY = edit("Guard", ratings={"sense_trouble": 2})
ABLAZE = do("fire", 1, targets=["Ada"])
PASSING = edit("Ada", ailments=["dissociation"], ratings={"disguise": 4})


def climb(*dice, task="The wall", **fields):
    return ada("test", *dice, ability="athletics", reason=task, **fields)


WALL = climb(1, spend=1)
HOT = [do("set_heat", heat=6), climb(1, under_heat=True)]


@pytest.mark.parametrize(
    "since",
    [[], [climb(1, task="The ditch")], [climb(6, task="The ditch")], [climb(1, task=""), climb(6, task="The roof")]],
)
def test_a_failed_task_takes_a_larger_spend_whatever_was_tried_since(since):
    refused = refusal(WALL, *since, climb(spend=1))
    assert (refused.key, refused.values["count"]) == ("gumshoe.refused.retry-spend", 1)
    demanded = played(WALL, *since, do("demand_test", targets=["Ada"], ability="athletics", reason="the wall"))
    assert said(demanded)["retry"]["count"] == 2


@pytest.mark.parametrize(
    "steps",
    [
        [climb(6, task="The ditch"), climb(6, spend=2), climb(6)],
        [climb(6, task="A run-up", spend=2, retry=True), climb(6)],
        [do("demand_test", targets=["Ada"], ability="athletics", retry=True), answer(6, actor="Ada"), climb(6)],
        [climb(6, task="The ditch"), do("end_scene"), climb(6)],
        [ada("test", 6, ability="cover", reason="The wall")],
        [climb(6, task="The ditch"), ada("test", 6, ability="cover", reason="The wall")],
    ],
)
def test_it_is_a_first_try_once_the_task_is_done_or_the_scene_over_or_with_another_ability(steps):
    assert "gumshoe.retry" not in played(WALL, *steps).entry.rules


def test_a_retry_in_other_words_is_still_the_same_task():
    assert refusal(WALL, climb(1, task="A run-up", spend=2, retry=True), climb(spend=2)).values["count"] == 2


def test_a_retry_in_other_words_is_of_the_latest_test():
    assert reason(WALL, climb(6, task="The ditch"), climb(task="Again", spend=2, retry=True)) == "nothing-to-retry"


def test_a_failure_with_no_purpose_does_not_push_the_others_out():
    assert reason(WALL, *[climb(1, task="")] * 25, climb(spend=1)) == "retry-spend"


@pytest.mark.parametrize(("hidden", "difficulty", "faces"), [(True, 17, 4), (False, 3, 5)])
def test_an_earlier_task_keeps_a_hidden_difficulty_and_keeps_it_hidden(hidden, difficulty, faces):
    table = played(climb(1, difficulty=17, hidden_difficulty=hidden), climb(6, task="The ditch"))
    again = {"actor": "Ada", "ability": "athletics", "reason": "The wall", "spend": 1, "difficulty": 3}
    assert table.odds("Ada", "test", **again)["success"] == pytest.approx(faces / 6)  # as if against 4, or against 3
    table.do("test", by="Ada", dice=[6], **again)
    assert needed(table) == difficulty
    assert "17" not in " ".join(table.read("Ada"))


@pytest.mark.parametrize(
    ("steps", "drawn"),
    [
        ([*HOT, climb(3, spend=1, by="Ada")], True),  # 3 + 1 passes 4, but not a Heat of 6
        ([*HOT, climb(6, task="The ditch"), climb(3, spend=1, by="Ada")], True),
        ([*HOT, climb(1, spend=1, by="Ada"), climb(2, spend=2, by="Ada")], True),
        ([*HOT, ada("test", 6, ability="cover"), climb(3, spend=1, by="Ada")], True),
        ([*HOT, climb(3, spend=1)], False),  # the game master may lift it
        ([*HOT, climb(1, task="The ditch"), climb(3, task="The ditch", spend=1, by="Ada")], False),
    ],
)
def test_a_players_retry_of_a_heat_test_is_a_heat_test(steps, drawn):
    assert ("heat-drawn" in said(played(*steps))) is drawn


@pytest.mark.parametrize(
    ("steps", "tries"),
    [
        ([edit("Ada", pools={"explosives": 1})], True),
        ([ailing("schizophrenia"), edit("Ada", pools={"explosives": 3})], True),  # 1, and 2 to concentrate
        ([ailing("schizophrenia"), edit("Ada", pools={"explosives": 2})], False),
    ],
    ids=named,
)
def test_a_retry_is_demanded_only_of_those_who_can_pay_for_it(steps, tries):
    demand = do("demand_test", targets=["Ada"], ability="explosives", retry=True)
    assert bool(asked(played(ada("test", 1, ability="explosives"), *steps, demand))) is tries


def test_the_game_master_is_asked_for_an_npcs_spend_on_request_or_for_a_retry():
    demand = {"targets": ["Guard"], "ability": "athletics"}
    assert asked(played(do("demand_test", npcs_spend=True, **demand))) == ["demanded_test"]
    assert asked(played(do("demand_test", 1, **demand), do("demand_test", retry=True, **demand))) == ["demanded_test"]


DEEDS = [
    {"do": "scapegoat", "ability": "infiltration"},
    {"do": "seek_protection"},
    {"do": "surprise", "targets": ["Guard"]},
    {"do": "set_charge", "device": "dynamite"},
]
READY = [do("set_heat", heat=5), edit("Ada", devices={"dynamite": 2, "grenade": 1})]


def deed(fields, *dice, spend=1, by="Ada"):
    return {"actor": "Ada", "dice": list(dice), "spend": spend, "by": by, **fields}


@pytest.mark.parametrize("fields", DEEDS, ids=lambda fields: fields["do"])
def test_a_player_tries_a_failed_deed_again_only_for_a_larger_spend(fields):
    failed = [*READY, deed(fields, 1)]
    assert reason(*failed, deed(fields)) == "retry-spend"
    for steps in (
        [deed(fields, 1, by="GM")],
        [do("end_scene"), deed(fields, 1)],
        [deed(fields, 6, spend=2), READY[0], deed(fields, 1)],
    ):
        assert "roll" in said(played(*failed, *steps))


@pytest.mark.parametrize(("fields", "other"), [(DEEDS[2], {"targets": ["Thug"]}), (DEEDS[3], {"device": "grenade"})])
def test_a_deed_on_something_else_is_a_first_try(fields, other):
    steps = [*READY, deed(fields, 1), deed(fields | other, 1)]
    assert reason(*steps, deed(fields)) == "retry-spend"


def test_a_heat_test_is_never_a_retry():
    assert "roll" in said(played(*READY, *[ada("heat_test", 1, by="Ada")] * 2))


@pytest.mark.parametrize(("by", "difficulty"), [("Ada", 7), ("GM", 4)])
def test_a_retry_that_is_redone_keeps_its_difficulty(by, difficulty):
    steps = [climb(1, difficulty=7, hidden_difficulty=True), climb(4, spend=1, by=by)]
    for _ in range(2):
        steps += [do("undo"), do("redo")]
        assert needed(played(*steps)) == difficulty


@pytest.mark.parametrize(
    "steps",
    [
        [WARY, mine("surprise", 6, 6, targets=["Guard"]), mine("surprise", targets=["Guard"])],
        [mine("surprise", 1, targets=["Guard", "Thug"]), mine("surprise", targets=["Guard"])],
        [mine("surprise", 1, targets=["Guard"]), mine("surprise", targets=["Thug", "Guard"])],
        # Against both, it takes more than the larger of the two earlier spends.
        [
            mine("surprise", 1, targets=["Guard"]),
            mine("surprise", 1, targets=["Thug"], spend=1),
            mine("surprise", targets=["Guard", "Thug"], spend=1),
        ],
        [ABLAZE, mine("extinguish", 1), mine("extinguish")],
        [do("go_on_the_run"), mine("cover_tracks", 1, ability="cover"), mine("cover_tracks", ability="cover")],
        [PASSING, mine("pass_as", 1), mine("pass_as")],
    ],
    ids=named,
)
def test_a_player_does_not_try_again_for_nothing(steps):
    assert reason(*steps) == "retry-spend"


@pytest.mark.parametrize(
    "steps",
    [
        [WARY, mine("surprise", 6, 1, targets=["Guard"]), mine("surprise", 1, targets=["Guard"])],
        [mine("surprise", 1, targets=["Guard"]), mine("surprise", 1, targets=["Thug"])],
        [ABLAZE, mine("extinguish", 1), do("wait", 1, rounds=1), mine("extinguish", 1)],
        [
            do("start_fight", fighters=["Ada", "Thug"]),
            ABLAZE,
            mine("extinguish", 1),
            do("end_turn", 1, actor="Thug", draw="fists"),
            mine("extinguish", 1),
        ],
    ],
    ids=named,
)
def test_it_is_a_new_try_after_a_success_on_someone_else_or_in_a_new_round_of_fire(steps):
    assert "fails" in said(played(*steps))


def test_a_players_retry_keeps_a_hidden_difficulty_and_keeps_it_hidden(table):
    table.do("demand_test", targets=["Ada"], ability="athletics", difficulty=17, hidden_difficulty=True)
    table.do("answer", by="Ada", actor="Ada", dice=[3])
    again = {"actor": "Ada", "ability": "athletics", "spend": 1, "retry": True, "reason": "A run-up"}
    assert table.odds("Ada", "test", **again)["success"] == pytest.approx(4 / 6)  # as if against 4
    table.do("test", by="Ada", dice=[6], **again)
    assert "17" not in words(table, "Ada")
    assert "Ada fails (difficulty 17)." in table.read()


def test_a_players_retry_keeps_what_the_opposition_added(table):
    table.do("test", by="Ada", actor="Ada", ability="infiltration", opposition=["Guard"], dice=[3])
    table.do("test", by="Ada", actor="Ada", ability="infiltration", spend=1, retry=True, reason="The roof", dice=[6])
    assert "Ada fails (difficulty 17)." in table.read()  # 4 + 13


def test_a_retry_may_be_easier_than_a_test_failed_in_the_open(table):
    table.do("test", by="Ada", actor="Ada", ability="athletics", difficulty=6, dice=[3])
    table.do("test", by="Ada", actor="Ada", ability="cover", dice=[6])
    table.do("test", by="Ada", actor="Ada", ability="athletics", spend=1, retry=True, reason="A ladder", dice=[3])
    assert "Ada succeeds (difficulty 4)." in table.read("Ada")


def test_failures_stored_in_five_fields_become_one_list_and_are_still_read_by_those_names():
    ditch = {
        "ability": "athletics",
        "task": "dyke ",
        "spend": 2,
        "difficulty": 5,
        "hidden": False,
        "under_heat": False,
    }
    stored = {
        "failed": {"athletics": (1, 7), "cover": (0, 4)},
        "tasks": {"athletics": "wall ", "cover": ""},
        "failed_openly": ["cover"],
        "failed_under_heat": ["athletics"],
        "failed_earlier": [ditch],
    }
    sheet = SYSTEM.load({"kind": "character", "version": 1, "fields": {"id": "ada", "name": "Ada", **stored}})
    assert sheet.failures == (
        Failure(**ditch),
        Failure(ability="athletics", task="wall ", spend=1, difficulty=7, hidden=True, under_heat=True, latest=True),
        Failure(ability="cover", task="", spend=0, difficulty=4, latest=True),
    )
    assert stored.items() <= sheet.readings(reader(SYSTEM, played().ledger)).items()
