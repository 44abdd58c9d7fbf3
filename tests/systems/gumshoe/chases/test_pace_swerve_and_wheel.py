"""Chases: what waits for a sealed spend, what goes with the wheel, and how several chases share their people."""

import pytest

from paravent.engine.secrets.viewpoint import lines_for
from tests.systems.gumshoe.moments import (
    TRUSTED,
    ada,
    answer,
    asked,
    chase_round,
    do,
    drive,
    edit,
    health,
    knocked_out,
    named,
    needed,
    played,
    reason,
    refusal,
    said,
    states,
)

RAISED = [drive(), ada("raise"), *chase_round(6, 6)]
SEALED = do("chase_spend", actor="Guard")
OTHER = drive(pursuer="Thug", name="Other")
APART = drive(runner="Bob", pursuer="Thug", name="Other")
HAND_OVER = ada("hand_over", to="Bob", chase="chase")
SPENT = edit("Ada", pools={"driving": 0})


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ([drive(), SPENT, ada("chase_spend", spend=1)], "chase-points"),
        ([drive(lead=2), ada("ram", spend=4)], "chase-points"),  # 3 + 4, of 6
        ([drive(lead=2), do("chase_round"), do("ram", actor="Guard"), ada("chase_spend")], "chase-waiting"),
        ([drive(lead=2, pursuer_ability="athletics"), ada("ram")], "on-foot"),
        ([drive(), OTHER, do("chase_spend", actor="Thug"), HAND_OVER], "sealed"),
        (
            [drive(), OTHER | {"lead": 2}, edit("Thug", ratings={"driving": 3}), do("ram", actor="Thug"), HAND_OVER],
            "chase-waiting",
        ),
        ([drive(), APART, do("set_passengers", driver="Ada", passengers=["Thug"])], "own-place"),
    ],
    ids=named,
)
def test_it_is_refused(steps, why):
    assert reason(*steps) == why


def test_a_chase_starts_short_of_its_maximum():
    assert refusal(drive(lead=6, maximum=6)).values["cause"].values["limit"] == 5


@pytest.mark.parametrize(
    "steps",
    [
        [drive(), SEALED, ada("raise")],
        [drive(), ada("raise"), *chase_round(6, 1), SEALED, ada("lower")],
        [drive(), SEALED, HAND_OVER],
    ],
    ids=named,
)
def test_an_announcement_has_an_npc_seal_again(steps):
    """gumshoe.sealed-spends"""
    assert asked(played(*steps)) == ["seal_spend"] * 2


def test_a_round_is_dropped_when_one_side_never_seals():
    table = played(drive(), do("chase_round"), do("cancel_prompt", actor="Guard"), ada("chase_spend", spend=2))
    assert ("round-dropped" in said(table), table["Ada"]["pools"]["driving"]) == (True, 6)


def test_nobody_is_asked_for_a_spend_when_a_driver_cannot_go_on():
    assert "must-seal" not in said(played(drive(), health("Guard", -6), do("chase_round")))


@pytest.mark.parametrize(
    "steps", [[*RAISED, ada("lower")], [drive(lead=2), do("ram", actor="Guard")]], ids=["consent", "ram"]
)
def test_a_question_of_the_chase_stands_until_the_chase_ends(steps):
    assert len(asked(played(*steps, edit("Ada", armour=1)))) == 1
    assert asked(played(*steps, do("end_chase"))) == []


def test_the_odds_of_a_pursuers_spend_count_the_packs_points():
    table = played(drive(), do("add_pursuer", target="Thug", points=2))
    assert table.odds("GM", "chase_spend", actor="Guard", spend=6 + 2)["success"] == pytest.approx(1)


def test_the_game_masters_odds_take_a_players_sealed_spend_for_nothing():
    table = played(drive(), OTHER, ada("chase_spend", chase="chase", spend=3))
    assert table.odds("GM", "chase_spend", actor="Ada", chase="Other", spend=6)["success"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("steps", "rule", "applied"),
    [
        ([drive(), *chase_round(6, 6)], "chase-ability", True),
        ([drive()], "linked-chases", False),
        ([drive(), OTHER], "linked-chases", True),
    ],
)
def test_the_rules_that_a_step_applies(steps, rule, applied):
    assert (f"gumshoe.{rule}" in played(*steps).entry.rules) is applied


@pytest.mark.parametrize(
    ("steps", "rules"),
    [
        (chase_round(6, 1), ["gumshoe.chase-round"]),
        ([ada("chase_investigation", ability="law")], ["gumshoe.lead"]),
        ([ada("ram", 2)], []),  # its 2 more points are paid, so the lead stays
    ],
    ids=["round", "clue", "ram"],
)
def test_a_change_of_lead_is_told_under_the_rule_that_made_it(steps, rules):
    table = played(drive(lead=2), *steps)
    lines = lines_for(table.seat("Bob"), table.entry)
    assert [line.rule for line in lines if line.message.key == "gumshoe.line.lead"] == rules


@pytest.mark.parametrize(("fields", "both"), [({}, False), ({"pursuer_ability": "piloting"}, True)])
def test_a_change_of_course_names_two_abilities_only_if_they_differ(fields, both):
    (line,) = played(drive(), do("change_course", ability="driving", **fields)).read("Bob")
    assert (line.count("Driving"), "Piloting" in line) == (1, both)


@pytest.mark.parametrize(("second", "hot_lead"), [(OTHER, 6), (APART, 6 + 1)], ids=["hers", "another's"])
def test_pursuers_are_shaken_off_when_the_runners_last_chase_is_won(second, hot_lead):
    """gumshoe.hot-lead-changes"""
    table = played(do("go_on_the_run"), drive(), second, do("end_chase", chase="chase"))
    assert table["team"]["hot_lead"] == hot_lead


@pytest.mark.parametrize(("chase", "difficulty"), [("chase", 3), ("Other", 5)])
def test_a_grenade_takes_its_range_from_the_chase_named(chase, difficulty):
    assert needed(played(drive(lead=2), OTHER, ada("throw_grenade", 6, device="grenade", chase=chase))) == difficulty


@pytest.mark.parametrize(("relief", "left"), [("Bob", 6), ("Thug", 6 - 2)])
def test_only_between_agents_does_trust_make_the_wheel_free(relief, left):
    """gumshoe.take-the-wheel"""
    trust = [TRUSTED | {"actor": relief}, ada("give_trust", teammate=relief)]
    assert played(*trust, drive(), ada("hand_over", to=relief))["Ada"]["pools"]["driving"] == left


def test_a_flat_tyre_goes_with_the_wheel():
    table = played(drive(), do("flat_tyre", target="Ada"), HAND_OVER)
    assert (states(table, "Ada"), states(table, "Bob")) == (set(), {"flat_tyre"})


def test_someone_who_drives_in_one_of_two_chases_carries_passengers_in_that_one():
    table = played(drive(), OTHER | {"ability": "athletics"}, do("set_passengers", driver="Ada", passengers=["Bob"]))
    assert [list(table[name]["runner_side"]["passengers"]) for name in ("chase", "Other")] == [["Bob"], []]


def test_a_passenger_who_misses_a_jump_is_left_behind_and_falls_for_1_at_least():
    """gumshoe.jump"""
    unfit = edit("Bob", ratings={"health": 10})
    table = played(unfit, drive(lead=1, runner_passengers=["Bob"]), do("jump", 1, actor="Bob", harder=-5))  # a disaster
    assert (list(table["chase"]["runner_side"]["passengers"]), table["Bob"]["pools"]["health"]) == ([], 10 - 1)


def test_a_pursuer_who_drops_out_is_named_and_takes_half_their_points_from_the_pack():
    """gumshoe.many-pursuers"""
    pack = [drive(), edit("Guard", pools={"driving": 3}), do("add_pursuer", target="Thug", points=4)]
    table = played(*pack, do("drop_pursuer", target="Thug"))
    assert (table["chase"]["reserve"], table["Guard"]["pools"]["driving"]) == (4 - 2, 3)
    assert "Thug" in table.read("Bob")[-1]


PACK = [drive(), do("add_pursuer", target="Thug", points=3), do("add_pursuer", target="Shadow", points=5)]
DOWN = health("Guard", -6)


@pytest.mark.parametrize(
    ("steps", "leader", "extras"),
    [
        ([DOWN, do("chase_round")], "Thug", ["Shadow"]),
        ([DOWN, health("Thug", -6), do("chase_round")], "Shadow", []),
        ([DOWN, APART, do("chase_round", chase="chase")], "Shadow", ["Thug"]),  # he has a chase of his own
        ([SEALED, DOWN, ada("chase_spend")], "Thug", ["Shadow"]),  # that round is dropped
        ([*[do("flat_tyre", target="Guard")] * 2, answer()], "Thug", ["Shadow"]),
    ],
    ids=["wounded", "both", "busy", "sealed", "wrecked"],
)
def test_a_pack_goes_on_without_its_leader(steps, leader, extras):
    """gumshoe.many-pursuers"""
    table = played(*PACK, *steps)
    assert [table["chase"][key] for key in ("outcome", "pursuer")] == ["", leader]
    assert (list(table["chase"]["extras"]), "leads-pack" in said(table, "Ada")) == (extras, True)


def test_the_question_of_a_wreck_lapses_once_another_leads_the_pack():
    wrecked_twice = [edit("Guard", ratings={"health": 99}, pools={}), *[do("flat_tyre", target="Guard")] * 3]
    assert asked(played(*PACK, *wrecked_twice, answer())) == []


def test_a_passenger_takes_the_wheel_from_a_driver_knocked_out():
    """gumshoe.take-the-wheel"""
    steps = [drive(runner_passengers=["Bob"]), *knocked_out("Ada")]
    table = played(*steps, HAND_OVER, do("chase_round"))
    assert [table["chase"][key] for key in ("outcome", "runner")] == ["", "Bob"]
    assert reason(*steps, ada("hand_over", to="Thug")) == reason(*steps, ada("raise")) == "state"


def test_one_whose_side_has_had_its_clue_is_still_offered_since_they_may_help_the_other():
    table = played(drive(lead=4), ada("chase_investigation", ability="law"))
    offer = table.offer("GM", "chase_investigation", actor="Ada", ability="law")
    assert offer.refusal.message.key == "gumshoe.refused.already-investigated"
    assert table.id("Ada") in [each.value for each in offer.without("actor").field("actor").offered]
    assert [offer.also(helps=side).refusal for side in ("runner", "pursuer")].count(None) == 1
