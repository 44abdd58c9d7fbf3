"""gumshoe.initiative, gumshoe.surprise: who acts when, and what a fight waits for."""

import pytest

from paravent.engine.play.prompts import Prompt
from tests.systems.gumshoe.moments import (
    FIGHT,
    ada,
    ailing,
    answer,
    asked,
    do,
    edit,
    health,
    knocked_out,
    named,
    needed,
    played,
    reason,
    said,
    states,
)

DUEL = do("start_fight", fighters=["Ada", "Guard"])
GUARDS_TURN = [FIGHT, ada("end_turn"), do("end_turn", actor="Bob")]


def misses(*names):
    return [do("attack", 1, actor=name, target="Guard" if name == "Ada" else "Ada") for name in names]


def test_by_default_everyone_fights_who_is_alive_and_not_fighting_already():
    table = played(DUEL, health("Shadow", -12), do("start_fight", name="Other"))
    assert table["Other"]["order"] == ["Bob", "Thug"]


@pytest.mark.parametrize(("pool", "order"), [(3, ["Bob", "Ada"]), (5, ["Ada", "Bob"])])
def test_between_equal_ratings_the_fuller_pool_goes_first(pool, order):
    ratings = {"shooting": 6}
    steps = edit("Ada", ratings=ratings, pools={"shooting": pool}), edit("Bob", ratings=ratings, pools={"shooting": 4})
    assert played(*steps, FIGHT)["fight"]["order"][:2] == order


def test_the_rule_of_depression_is_applied_only_to_the_depressed():
    assert "gumshoe.depression" not in played(FIGHT).entry.rules


@pytest.mark.parametrize(
    ("last", "told"),
    [
        (misses("Shadow"), []),
        ([do("end_turn", actor="Shadow")], ["GM"]),  # first next round, which the players cannot see
    ],
    ids=["unchanged", "unseen"],
)
def test_the_order_is_told_again_only_to_those_who_see_it_change(last, told):
    table = played(do("start_fight", fighters=["Ada", "Guard", "Shadow"]), *misses("Ada", "Guard"), *last)
    assert table["fight"]["round"] == 2
    assert [each for each in ("GM", "Ada") if "order" in said(table, each)] == told


def test_a_new_order_is_told_to_all():
    table = played(DUEL, *misses("Ada"), do("end_turn", actor="Guard"))
    assert table["fight"]["order"] == ["Guard", "Ada"]
    assert "order" in said(table, "Bob")


def test_players_are_told_no_order_of_a_fight_in_the_shadows():
    table = played(edit("Thug", hidden=True), do("start_fight", fighters=["Thug", "Shadow"]))
    assert "order" not in said(table, "Ada")


def test_the_last_3_points_of_weapons_seize_the_initiative_and_the_turn_is_announced():
    table = played(edit("Bob", ratings={"weapons": 3}), FIGHT, do("seize", actor="Bob"))
    assert table["Bob"]["pools"]["weapons"] == 0
    assert "turn" in said(table, "Bob")


def test_a_homicidal_urge_seizes_the_initiative():
    urge = edit("Bob", ratings={"obsession": 6}, ailments=["homicidal"])
    table = played(urge, FIGHT, do("seize", actor="Bob", obsession=True))
    assert table["Bob"]["pools"]["obsession"] == 6 - 3
    assert "gumshoe.homicidal" in table.entry.rules


@pytest.mark.parametrize(
    ("steps", "turn"),
    [
        ([FIGHT, do("explosion", grade=1, zones={"Ada": "annihilation"})], "Bob"),
        ([FIGHT, edit("Ada", pools={"stability": -12})], "Bob"),
        ([health("Guard", -1), *GUARDS_TURN, do("electricity", 1, targets=["Guard"])], "Thug"),  # knocked out
        ([FIGHT, do("shock", targets=["Bob"]), health("Ada", -12)], "Ada"),  # the fight waits for Bob's roll
        ([FIGHT, do("shock", targets=["Bob"]), health("Ada", -12), answer(6, actor="Bob")], "Bob"),
        ([edit("Guard", ailments=["ptsd"]), *GUARDS_TURN, do("trigger", 1, target="Guard", ailment="ptsd")], "Thug"),
        (
            [*GUARDS_TURN, do("toxin", targets=["Guard"], toxin="sedative"), do("wait", 1, rounds=2, fight="fight")],
            "Thug",
        ),
    ],
    ids=named,
)
def test_the_turn_passes_when_its_holder_falls(steps, turn):
    assert played(*steps)["fight"]["turn"] == turn


@pytest.mark.parametrize(
    "steps",
    [
        [FIGHT, do("demand_test", targets=["Bob"], ability="athletics")],
        [ailing("addiction"), do("withdraw", target="Ada"), FIGHT, do("wait", days=7, fight="fight")],
        [FIGHT, do("shock", targets=["Bob"]), do("end_fight")],
    ],
    ids=named,
)
def test_these_rolls_hold_no_fight_up(steps):
    assert [each["blocks"] for each in played(*steps).shown("GM", Prompt)] == [""]


def test_an_extra_attack_waits_for_the_rolls_that_the_fight_waits_for():
    steps = FIGHT, *misses("Ada"), do("shock", targets=["Bob"])
    assert reason(*steps, ada("attack", target="Guard", extra=True)) == "fight.waiting"


def test_only_the_game_master_lets_another_ability_surprise():
    ambush = ada("surprise", 6, targets=["Guard"], ability="explosives")
    assert states(played(ambush), "Guard") == {"surprised"}
    assert reason(ambush | {"by": "Ada"}) == "input.field"


@pytest.mark.parametrize(
    ("before", "difficulty"),
    [(edit("Guard", alertness=2), 4 + 2), (do("start_fight", fighters=["Bob", "Guard"]), 4 + 1)],
    ids=["alert", "fighting"],
)
def test_surprising_a_group_is_as_hard_as_its_hardest_member(before, difficulty):
    assert needed(played(before, ada("surprise", 1, targets=["Thug", "Guard"]))) == difficulty


def test_one_npc_among_the_targets_hides_the_difficulty_of_a_surprise():
    table = played(edit("Guard", alertness=2), ada("surprise", 1, targets=["Bob", "Guard"]))
    assert "Ada fails (difficulty ?)." in table.read("Ada")


def test_an_ambushers_stealth_is_not_told():
    table = played(edit("Guard", stealth=3), do("surprise", 6, actor="Guard", targets=["Bob"]))
    assert asked(table) == ["sense_ambush"]
    table.do("answer", actor="Bob", dice=[6])
    assert (needed(table), "Bob fails (difficulty ?)." in table.read("Bob")) == (4 + 3, True)


def test_a_fighter_surprised_on_their_own_turn_gives_it_to_the_next():
    table = played(do("start_fight", fighters=["Bob", "Guard", "Thug"]), do("end_turn", actor="Bob"))
    table.do("surprise", actor="Ada", targets=["Guard"], dice=[6])
    assert (table["fight"]["order"], table["fight"]["turn"]) == (["Bob", "Thug", "Guard"], "Thug")
    assert "turn" in said(table)


def test_the_unconscious_sense_no_ambush():
    table = played(*knocked_out("Bob"), ada("surprise", 6, targets=["Bob"]))
    assert "surprised" in states(table, "Bob")
