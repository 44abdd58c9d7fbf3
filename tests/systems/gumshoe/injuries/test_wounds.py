"""Life and death: where each effect of a wound begins, and what care undoes."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import (
    TAME,
    ada,
    ailing,
    answer,
    asked,
    do,
    edit,
    health,
    jolt,
    knocked_out,
    named,
    played,
    reason,
    said,
    states,
)
from tests.systems.gumshoe.table import Table, prompts

CHOKED = [do("drowning", targets=["Bob"], breath="none"), do("wait", rounds=2), do("end_state", state="last")]
ADMITTED = do("hospitalise", target="Bob")
RESTED = do("rest", targets=["Bob"])
RESCUED = ada("rescue", target="Bob")


def punch():
    """For 3 - 2."""
    return ada("attack", 4, 3, target="Bob", weapon="fists", nonlethal=True)


@pytest.mark.parametrize(("left", "felled"), [(1, True), (0, False)])
def test_a_bullet_drops_any_health_above_zero(left, felled):
    """gumshoe.bullet"""
    table = played(health("Bob", left), ada("attack", 4, 2, target="Bob"))
    assert (table["Bob"]["pools"]["health"], "bullet" in said(table)) == (-2, felled)


@pytest.mark.parametrize(("left", "chance"), [(-5, 4 / 6), (-6, 0)])
def test_someone_seriously_wounded_cannot_be_dropped_again(left, chance):
    odds = played(health("Guard", left)).odds("GM", "attack", actor="Ada", target="Guard")
    assert odds.get("drop", 0) == pytest.approx(chance)


def test_a_nonlethal_blow_to_minus_six_does_not_bleed():
    """gumshoe.nonlethal"""
    assert states(played(health("Bob", -5), punch()), "Bob") == {"stabilised"}


def test_a_nonlethal_blow_at_minus_eleven_is_no_new_wound():
    assert asked(played(health("Bob", -11), punch())) == []


@pytest.mark.parametrize(("left", "rolls"), [(0, []), (-1, ["stay_conscious"])])
def test_a_drugged_sleeper_wakes_to_a_consciousness_roll_only_below_zero(left, rolls):
    """gumshoe.consciousness"""
    asleep = [do("toxin", targets=["Bob"], toxin="sedative"), do("wait", rounds=2), answer(1, actor="Bob")]
    table = played(health("Bob", left), *asleep, do("wait", hours=1))
    assert (asked(table), "must-test-at" in said(table)) == (rolls, bool(rolls))


def test_a_scratch_changes_nobodys_condition():
    assert "now-ok" not in said(played(jolt("Bob")))


@pytest.mark.parametrize(
    ("steps", "held"),
    [
        ([health("Bob", -6), ada("first_aid", target="Bob")], {"stabilised"}),
        ([*knocked_out("Bob"), do("wait", rounds=1), health("Bob", -6), ADMITTED], {"hospital"}),
        ([*knocked_out("Bob"), do("wait", rounds=1), health("Bob", -5), do("end_scene")], set()),
        ([*knocked_out("Bob"), do("wait", rounds=1), health("Bob", -6), do("end_scene")], {"bleeding", "unconscious"}),
        ([health("Bob", -1), *CHOKED, answer(1, actor="Bob"), RESCUED], set()),
    ],
    ids=named,
)
def test_what_care_and_time_leave(steps, held):
    assert states(played(*steps), "Bob") == held


@pytest.mark.parametrize("cure", [ADMITTED, RESTED, RESCUED], ids=lambda step: step["do"])
@pytest.mark.parametrize("care", [RESCUED, ada("first_aid", target="Bob")], ids=lambda step: step["do"])
def test_a_drowning_is_treated_only_once(cure, care):
    assert reason(health("Bob", 2), *CHOKED, cure, care) == "nothing-to-heal"


def test_a_drowning_is_not_treated_after_its_scene():
    assert reason(*CHOKED, do("end_scene"), RESCUED) == "nothing-to-heal"


@pytest.mark.parametrize(("left", "after"), [(-5, -5 + 2), (-6, -6)])
def test_rest_does_nothing_for_the_seriously_wounded(left, after):
    steps = [health("Bob", left - 1), *[ada("first_aid", target="Bob")] * (left == -6), health("Bob", left), RESTED]
    assert played(*steps)["Bob"]["pools"]["health"] == after


def test_leaving_hospital_gives_nothing_to_someone_above_half_their_health():
    table = played(health("Bob", 0), ADMITTED, health("Bob", 7), do("wait", days=1))
    assert table["Bob"]["pools"]["health"] == 7


def test_a_sheet_written_with_a_serious_wound_bleeds():
    values = {"name": "Cy", "pools": {"health": -6}}
    assert states(played(do("create", kind="character", values=values)), "Cy") == {"bleeding"}
    assert "now-ok" not in said(played(edit("Bob", armour=1)))


def test_minus_eleven_is_not_yet_death():
    assert "passes" in said(played(health("Ada", -11), ada("test", 6, ability="cover")))


@pytest.mark.parametrize(("hunted", "lead"), [(True, 6 - 1), (False, 6)])
def test_only_the_wound_of_someone_who_shares_the_flight_slows_it(hunted, lead):
    """gumshoe.hot-lead-changes"""
    table = played(edit("Bob", hunted=hunted, pools={"health": 1}), do("go_on_the_run"), jolt("Bob"))
    assert table["team"]["hot_lead"] == lead


@pytest.mark.parametrize(("pool", "faces"), [(1, 3), (0, 2)])
@pytest.mark.parametrize("ability", ["health", "stability"])
def test_being_hurt_or_shaken_begins_at_zero(ability, pool, faces):
    """gumshoe.hurt, gumshoe.shaken"""
    table = played(edit("Ada", pools={ability: pool}))
    odds = table.odds("GM", "test", actor="Ada", ability="athletics", difficulty=4)
    assert odds["success"] == pytest.approx(faces / 6)


def test_the_four_bands_of_health():
    """gumshoe.hurt, gumshoe.seriously-wounded"""
    conditions = [played(health("Bob", left))["Bob"]["condition"] for left in (1, 0, -5, -6, -11, -12)]
    assert conditions == ["ok", "hurt", "hurt", "seriously_wounded", "seriously_wounded", "dead"]


@pytest.mark.parametrize(("left", "waits"), [(-1, True), (0, False)])
def test_only_a_negative_health_keeps_the_consciousness_roll_open(left, waits):
    table = played(health("Bob", -1), jolt("Bob"), health("Bob", left))
    assert bool(table.shown("Bob", Prompt)) is waits


@pytest.mark.parametrize(
    ("steps", "asked"),
    [
        ([health("Bob", 1), jolt("Bob")], []),  # at 0
        ([ada("attack", 6, target="Guard", called_shot="window", effect="Cut")], ["confirm_effect"]),
        (
            [
                ailing("ptsd", "borderline"),
                *(do("trigger", target="Ada", ailment=each) for each in ("ptsd", "borderline")),
            ],
            ["withstand"] * 2,
        ),
        ([health("Bob", -10), jolt("Bob")], ["stay_conscious"]),  # at -11, still alive
        ([health("Bob", -10), jolt("Bob"), health("Bob", -12)], []),
        ([ada("stability_test", 1, loss=21)], ["choose_disorder"]),  # at -11, not yet mad
        (
            [TAME, health("Ada", 3), ada("rush_gun", 1, target="Guard"), answer(6, actor="Ada")],
            [],
        ),  # at -6, no struggle
        ([do("demand_test", targets=["Bob"], ability="cover"), health("Bob", -12)], []),
    ],
    ids=named,
)
def test_what_is_left_to_answer(steps, asked):
    assert [each["question"] for each in played(*steps).shown("GM", Prompt)] == asked


def test_health_is_spent_on_consciousness_down_to_minus_eleven():
    table = Table(Ada={})
    table.do("fall", targets=["Ada"], height="rooftop")  # 6 - 10
    with pytest.raises(Refusal):
        table.do("answer", actor="Ada", spend=8)
    table.do("answer", actor="Ada", dice=[1], spend=7)
    assert table["Ada"]["pools"]["health"] == -11


def test_a_new_wound_replaces_the_consciousness_roll_not_yet_made():
    table = Table(Ada={})
    table.do("fall", targets=["Ada"], height="rooftop")
    table.do("electricity", targets=["Ada"])
    assert [prompt.question.test.difficulty for prompt in prompts(table)] == [5]


def test_the_pools_of_an_opponent_do_not_show_in_their_wounds():
    table = Table(Ada={}, Thug={"npc": True, "armour": 2, "ratings": {"health": 37}})
    table.do("fall", targets=["Thug"], height="storey")
    assert not any(character.isdigit() for line in table.read("Ada") for character in line)


@pytest.mark.parametrize(("revealed", "read"), [(True, ["The GM has undone something."]), (False, [])])
def test_undoing_what_befell_a_hidden_npc_reaches_only_those_who_have_seen_it_since(revealed, read):
    table = Table(Ada={}, Bob={}, Spy={"npc": True, "hidden": True})
    drowning = table.do("drowning", targets=["Spy"], breath="none")
    if revealed:
        table.do("edit", target="Spy", values={"hidden": False})
    table.do("undo", entry=drowning.id)
    assert table.read("Ada") == read
