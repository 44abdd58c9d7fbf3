"""Where two rules meet, and what a player could otherwise repeat for nothing."""

import pytest

from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map, prompts, refusal, said

VITALITY = {"vitality": True}
BLEEDS = 99  # above the 10 % chance of stabilising


def test_nobody_wins_a_fight_by_a_blast_that_fells_them_too():
    table = Table(Ada={"hp": 3}, Bob=FOE | {"hp": 3}).fight("Ada", "Bob")
    entry = table.do("explosion", weapon="grenade", targets=["Bob", "Ada"], dice=[2, 2, 2, 2, 1, 1])  # 3 - 8
    assert said(entry)[-1] == "fight-over"


def test_a_blast_reaches_everyone_before_the_turn_passes():
    table = Table(Ada={"hp": 3}, Bob=FOE | {"hp": 3}, Cy={}, Dan=FOE).fight("Ada", "Bob", "Cy", "Dan")
    entry = table.do("explosion", weapon="grenade", targets=["Ada", "Bob"], dice=[2, 2, 2, 2, 1, 1, BLEEDS])
    assert said(entry).count("turn") == 1
    assert (table["fight"]["turn"], table["Bob"]["hp"]) == ("Cy", -6)  # 3 - 8, and 1 as his turn goes by


def test_a_hazard_reaches_everyone_before_the_turn_passes():
    table = Table(Ada={"hp": 1}, Bob=FOE | {"hp": -8}, Cy={}, Dan=FOE).fight("Ada", "Bob", "Cy", "Dan")
    table.do("fall", targets=["Ada", "Bob"], metres=3, dice=[4, 5])
    assert (table["Ada"]["hp"], table["Bob"]["hp"], table["fight"]["turn"]) == (-3, -13, "Cy")


def test_the_dying_go_on_bleeding_through_a_fight_that_starts_around_them():
    table = Table(Ada={}, Bob=FOE, Cy={"hp": -4})
    table.do("start_fight", dice=[20, 15, 10])
    table.pass_turns(1)
    table.do("end_turn", actor="Bob", dice=[BLEEDS])
    assert table["Cy"]["hp"] == -5


def test_the_dying_surprise_nobody():
    table = Table(Ada={}, Bob=FOE, Cy={"hp": -4})
    assert "surprise-round" not in said(table.do("start_fight", surprised=["Ada", "Bob"], dice=[20, 15, 10]))


def test_outside_a_fight_a_player_has_one_try_a_round_at_first_aid():
    table = Table(Ada={}, Bob={"hp": -8})
    table.do("stabilise", by="Ada", actor="Ada", target="Bob", dice=[14])
    assert refusal(table, "stabilise", by="Ada", actor="Ada", target="Bob") == "busy"
    table.do("wait", rounds=1, dice=[BLEEDS])
    table.do("stabilise", by="Ada", actor="Ada", target="Bob", dice=[15])
    assert (table["Bob"]["hp"], table["Bob"]["condition"]) == (-9, "stable")


def test_outside_a_fight_a_player_has_one_try_a_round_at_smothering():
    table = Table(Ada={})
    table.do("fire", targets=["Ada"], dice=[2, 1])
    table.do("smother", by="Ada", actor="Ada", dice=[10])  # 10 + 4 misses DC 15
    assert refusal(table, "smother", by="Ada", actor="Ada") == "busy"


def test_the_game_master_may_grant_another_try_and_a_fight_counts_its_own():
    table = Table(Ada={}, Bob={"hp": -8}, Cy=FOE)
    for _ in range(2):
        table.do("stabilise", actor="Ada", target="Bob", dice=[2])
    table.fight("Ada", "Cy").do("stabilise", by="Ada", actor="Ada", target="Bob", dice=[2])
    assert "busy" not in table["Ada"]["states"]


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("throw", {"weapon": "grenade", "targets": ["Bob"]}),
        ("throw", {"weapon": "grenade", "at": "H1"}),
        ("autofire", {"weapon": "assault_rifle", "at": "H1"}),
        ("stabilise", {"target": "Dan"}),
        ("smother", {"target": "Dan"}),
    ],
)
def test_a_player_outside_a_fight_has_no_free_turns_in_it(do, fields):
    armed = {"gear": ["grenade", "assault_rifle"]}
    table = on_a_map(Ada=("A1", armed), Bob=("H1", FOE), Cy=("T9", {}), Dan=("A2", {"hp": -1}))
    table.do("fire", targets=["Dan"], dice=[1])
    table.fight("Cy", "Bob", "Dan")
    assert refusal(table, do, by="Ada", actor="Ada", **fields) == "other-fight"


def test_a_hidden_fighter_in_the_area_is_not_given_away_by_a_refusal():
    lurker = FOE | {"hidden": True, "hp": 30}
    table = on_a_map(Ada=("A1", {"gear": ["grenade"]}), Bob=("H1", lurker), Cy=("T9", {})).fight("Cy", "Bob")
    table.do("throw", by="Ada", actor="Ada", at="H1", dice=[20, 1, 1, 1, 1, 1])
    assert table["Bob"]["hp"] == 26


@pytest.mark.parametrize(("first", "then"), [("step", "step"), ("move", "step"), ("step", "move")])
def test_a_readied_action_is_bound_by_the_movement_of_the_turn_that_readied_it(first, then):
    table = on_a_map(Ada=("A1", {}), Bob=("J1", FOE)).fight("Ada", "Bob")
    table.do(first, actor="Ada", to="B1")
    for _ in range(2):  # readying anew does not wipe the slate
        table.do("ready", by="Ada", actor="Ada")
        table.do("act_readied", by="Ada", actor="Ada")
        assert refusal(table, then, by="Ada", actor="Ada", to="C1") == "step-and-move"


@pytest.mark.parametrize(("first", "then"), [("", "step"), ("move", "move")])
def test_a_readied_action_keeps_the_movement_that_is_still_allowed(first, then):
    table = on_a_map(Ada=("A1", {}), Bob=("J1", FOE)).fight("Ada", "Bob")
    if first:
        table.do(first, actor="Ada", to="B1")
    table.do("ready", actor="Ada")
    table.do("act_readied", actor="Ada")
    table.do(then, actor="Ada", to="B2")
    assert table["Ada"]["at"] == "B2"


def one_armed(*gear):
    table = on_a_map(Ada=("A1", {"gear": ["pistol", *gear], "implants": ["arm"]}), Bob=("B1", FOE))
    table.do("switch_off", target="Ada", implant="arm")  # the pistol falls
    table.fight("Ada", "Bob").pass_turns(1)
    return table


def test_one_arm_threatens_nobody_with_a_two_handed_weapon():
    table = one_armed("katana")
    table.do("move", actor="Bob", to="E1")
    assert (prompts(table), table["Bob"]["at"]) == ([], "E1")


def test_one_arm_seizes_an_opportunity_with_the_weapon_that_it_can_hold():
    table = one_armed("katana", "knife")
    table.do("move", actor="Bob", to="E1")
    table.do("answer", actor="Ada", dice=[18, 3])  # 18 - 4 hits; the knife's one die
    assert table["Bob"]["hp"] == 7


def test_an_opportunity_lapses_for_whoever_can_no_longer_act():
    table = on_a_map(Ada=("A1", KNIFE), Bob=("B1", FOE), Cy=("T9", {})).fight("Ada", "Bob", "Cy")
    table.pass_turns(1)
    table.do("move", actor="Bob", to="E1")
    table.do("collapse", targets=["Ada"], dice=[1, 1, 1, 1, 1])
    assert (prompts(table), table["Bob"]["at"]) == ([], "E1")


def test_a_drone_that_has_just_lost_its_pilot_seizes_no_opportunity():
    table = on_a_map(Cy=("T9", {"implants": ["interface"]}), Ada=("A1", KNIFE | {"pilot": "Cy"}), Bob=("B1", FOE))
    table.fight("Ada", "Bob", "Cy").pass_turns(1)
    table.do("move", actor="Bob", to="E1")
    table.do("switch_off", target="Cy", implant="interface")
    table.do("answer", actor="Ada")
    assert (table["Bob"]["hp"], table["Bob"]["at"]) == (10, "E1")


def test_coming_back_from_the_dead_does_not_give_back_an_arm():
    table = Table(Ada={"implants": ["arm"]})
    table.do("capture", targets=["Ada"], take_arm=True, dice=[1])
    table.do("edit", target="Ada", values={"hp": -10})
    table.do("bring_back", target="Ada")
    assert list(table["Ada"]["states"]) == ["one_armed"]


def test_a_guards_death_locks_down_the_site_that_he_guards():
    table = Table(Ada={}, Bob=FOE | {"hp": -9, "traits": ["guard"]}).site("Quai").site("Labo", guards=["Bob"])
    table.do("wait", rounds=1, dice=[BLEEDS, 3, 4, 4])
    assert (table["Quai"]["state"], table["Labo"]["state"]) == ("calm", "lockdown")
    assert not any("Labo" in line for line in table.read("Ada"))


def test_a_guard_of_two_sites_dies_on_the_one_where_the_team_is():
    table = Table(Ada={}, Bob=FOE | {"hp": -9}).site("Quai", guards=["Bob"]).site("Labo", guards=["Bob"])
    table.do("wait", rounds=1, dice=[BLEEDS, 3, 4, 4])
    assert (table["Quai"]["state"], table["Labo"]["state"]) == ("lockdown", "calm")


def test_a_guard_held_captive_does_not_answer_the_alert():
    table = Table(Ada={}, Bob=FOE, Cy=FOE).site(category="civil", guards=["Cy"])
    table.do("capture", targets=["Cy"], dice=[1])
    table.do("wait", hours=1)
    table.fight("Ada", "Bob")
    assert "arrive" not in said(table.do("alarm", dice=[1, 1, 1]))
    assert list(table["fight"]["order"]) == ["Ada", "Bob"]


def test_a_player_who_cannot_act_cannot_work_a_lamp():
    table = Table(Ada={"hp": -2, "lamp": True})
    assert refusal(table, "lamp", by="Ada", actor="Ada") == "unable"
    table.do("lamp", actor="Ada")  # the game master does it for whoever bends over her
    assert not table["Ada"]["lamp"]


def test_darkness_drawn_over_a_lamp_gives_its_bearer_away():
    table = on_a_map(Ada=("A1", {}), Bob=("H1", FOE | {"hidden": True, "lamp": True}))
    assert "lamp-seen" in said(table.do("draw", layer="dark", start="H1"))


@pytest.mark.parametrize("typed", ["pilotage", "Réflexes", "reflex", "vigueur"])
def test_a_check_finds_the_bonus_on_the_sheet_however_it_is_typed(typed):
    table = Table(Ada={"skills": {"Pilotage": 6}, "reflex": 6, "fortitude": 6}, Bob={})
    assert "passes" in said(table.do("check", by="Ada", actor="Ada", skill=typed, dice=[9]))  # 9 + 6 is DC 15
    table.do("opposed", by="Ada", actor="Ada", skill=typed, target="Bob", dice=[9, 14])
    assert table.read()[-1].startswith("Ada")


def test_damage_reduction_does_not_stop_a_tasers_electricity():
    table = Table(Ada={"gear": ["taser"]}, Bob=FOE | {"reduction": 5})
    table.do("attack", actor="Ada", target="Bob", dice=[15, 3, 20])
    assert table["Bob"]["nonlethal"] == 3


def test_vitality_that_a_rage_lent_is_paid_back_in_wounds_once_spent():
    table = Table(VITALITY, Ada={"level": 3, "rage": 4, "constitution": 14})
    table.do("rage", by="Ada", actor="Ada")
    table.do("edit", target="Ada", values={"hp": 2})
    table.do("rage", by="Ada", actor="Ada")
    assert (table["Ada"]["hp"], table["Ada"]["wounds"]) == (0, 10)  # of 3 x 2 lent, 4 come out of 14


def test_a_rage_that_takes_back_the_last_vitality_point_does_not_tire():
    table = Table(VITALITY, Ada={"level": 3, "rage": 4, "constitution": 14})
    table.do("rage", by="Ada", actor="Ada")
    table.do("edit", target="Ada", values={"hp": 6})
    table.do("rage", by="Ada", actor="Ada")
    assert (table["Ada"]["hp"], table["Ada"]["wounds"], table["Ada"]["states"]) == (0, 14, {})  # 6 - 3 x 2


def test_wounds_stop_at_0_however_low_constitution_falls():
    table = Table(VITALITY, Ada={"rage": 4, "wounds_lost": 10})
    table.do("seine", targets=["Ada"], dice=[1, 1])
    table.do("wait", days=1, dice=[1, 3])
    table.do("rage", actor="Ada")
    assert table["Ada"]["wounds"] == 4  # 0, and 1 for each point of Constitution
