"""The edges of the rules: what is used up, what is capped, and what is refused."""

import pytest

from paravent.systems.cyber.sheet import Creature
from tests.systems.cyber.table import Table, on_a_map, refusal


def test_a_thrown_grenade_is_gone_and_the_others_stay():
    table = Table(Ada={"gear": ["knife", "grenade", "grenade", "pistol"]}, Bob={"hp": 30})
    table.do("throw", actor="Ada", weapon="grenade", targets=["Bob"], dice=[1, 1, 1, 1, 2])
    assert (table["Ada"]["gear"], table["Bob"]["hp"]) == (["knife", "grenade", "pistol"], 26)


def test_a_missed_throw_may_land_on_any_of_the_eight_squares_around():
    landed = set()
    for face in range(1, 9):
        table = on_a_map(Ada=("A5", {"gear": ["emp_grenade"]}))
        table.do("throw", actor="Ada", at="H5", dice=[2, face])
        landed |= {square for square in ("G4", "G5", "G6", "H4", "H6", "I4", "I5", "I6") if square in str(table.read())}
    assert len(landed) == 8


@pytest.mark.parametrize(("face", "hp"), [(12, 22), (13, 26)])
def test_cover_on_the_map_adds_2_to_the_save_against_a_blast(face, hp):
    table = on_a_map(cover=["C1"], Bob=("D1", {"hp": 30}))
    table.do("explosion", weapon="grenade", at="A1", dice=[2, 2, 2, 2, face])  # 13 + 2 against DC 15 halves 8
    assert table["Bob"]["hp"] == hp


@pytest.mark.parametrize(("cover", "covered"), [("J1", True), ("I1", False)])
def test_low_cover_counts_within_6_squares_of_the_target(cover, covered):
    table = on_a_map(cover=[cover], Ada=("A1", {"gear": ["sniper_rifle"]}), Bob=("P1", {"npc": True}))
    assert table.odds("GM", "attack", actor="Ada", target="Bob")["hit"] == pytest.approx(0.35 if covered else 0.55)


def test_two_weapons_of_a_kind_make_a_pair_and_one_does_not():
    table = Table(Ada={"gear": ["knife", "knife"]}, Bob={"gear": ["knife"]})
    assert refusal(table, "attack", actor="Bob", target="Ada", off_hand="knife") == "no-pair"
    table.do("attack", actor="Ada", target="Bob", off_hand="knife", dice=[13, 18, 3])  # -4 and -8 against AC 10
    assert table["Bob"]["hp"] == 7


def test_a_shot_from_the_off_hand_is_heard():
    table = Table(Ada={"gear": ["knife", "pistol"]}, Bob={})
    table.do("create", kind="site", values={"name": "Labo"})
    table.do("attack", actor="Ada", target="Bob", off_hand="pistol", dice=[2, 2, 3])
    assert table["Labo"]["state"] == "alert"


def test_a_fall_into_water_does_20d6_at_most():
    table = Table(Ada={"hp": 99})
    table.do("fall", targets=["Ada"], metres=90, into_water=True, dice=[1] * 22)  # 2d3 nonlethal, then 20d6
    assert (table["Ada"]["hp"], table["Ada"]["nonlethal"]) == (79, 2)


def test_a_captive_wakes_with_just_enough_to_act():
    table = Table(Ada={"hp": 10, "nonlethal": 30})
    table.do("capture", targets=["Ada"], dice=[1])
    table.do("wait", hours=1)
    assert (table["Ada"]["nonlethal"], table["Ada"]["condition"]) == (9, "ok")


def test_no_implant_is_put_back_in_a_fight():
    table = Table(Ada={"spare_implants": ["blades"], "money": 400}, Bob={"npc": True})
    table.do("start_fight", dice=[20, 1])
    assert refusal(table, "reinstall", actor="Ada", implant="blades") == "no-rest"


def test_an_alarm_needs_a_site():
    assert refusal(Table(), "alarm") == "no-site"


def test_bare_hands_and_the_length_of_a_pulse_cannot_be_deleted():
    assert refusal(Table(), "delete_row", table="weapons", key="fists") == "needed-by-rules"
    assert refusal(Table(), "set_house", values={"pulse_rounds": ""}) == "needed-by-rules"


def test_a_state_that_was_lifted_leaves_no_timer_to_bite_again():
    table = Table(Ada={"hp": 30})
    table.do("collapse", targets=["Ada"], dice=[2, 1, 1, 1, 1])
    table.do("wait", seconds=30)
    table.do("end_state", target="Ada", state="buried")
    table.do("collapse", targets=["Ada"], dice=[2, 1, 1, 1, 1])
    table.do("wait", seconds=59)
    table.do("wait", seconds=1, dice=[4])  # a minute from the second collapse
    assert table["Ada"]["nonlethal"] == 4


def test_a_drone_loses_its_turn_with_its_pilots_interface():
    drone = {"constitution": 0, "pilot": "Ada"}
    table = Table(Drone=drone, Ada={"implants": ["interface"]}, Bob={"npc": True})
    table.do("start_fight", dice=[20, 10, 1])
    table.do("switch_off", target="Ada", implant="interface")
    assert table["fight"]["turn"] == "Ada"


def test_the_copy_of_a_brawler_is_in_no_brawl():
    table = Table(Ada={}, Bob={})
    table.do("start_fight", dice=[20, 1])
    table.do("clone", target="Ada")
    assert (table["Ada"]["brawling"], table["Ada 2"]["brawling"]) == (True, False)


def test_vitality_stops_at_0_when_a_rage_ends():
    table = Table({"vitality": True}, Ada={"level": 3, "rage": 4})
    table.do("rage", actor="Ada")
    table.do("edit", target="Ada", values={"hp": 2})
    table.do("rage", actor="Ada")  # it had lent 3 x 2
    assert table["Ada"]["hp"] == 0


@pytest.mark.parametrize(("vitality", "left"), [(10, 7), (2, 0)])
def test_constitution_lost_takes_vitality_with_it(vitality, left):
    table = Table({"vitality": True}, Ada={"level": 3, "hp": vitality})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("wait", days=1, dice=[1, 2])  # 10 falls to 8: 1 per level
    assert table["Ada"]["hp"] == left


@pytest.mark.parametrize(("hp", "condition"), [(0, "disabled"), (4, "ok")])
def test_taking_up_wounds_and_dropping_them_changes_nothing(hp, condition):
    table = Table(Ada={"hp": hp, "max_hp": 10})
    for vitality in (True, False):
        table.do("set_house", values={"vitality": vitality})
    assert [table["Ada"][name] for name in ("hp", "wounds_lost", "condition")] == [hp, 0, condition]


@pytest.mark.parametrize("vitality", [False, True])
def test_a_players_odds_know_the_threshold_or_the_wounds_of_an_open_sheet(vitality):
    boss = {"npc": True, "open_sheet": True, "constitution": 14, "rampart": 4, "extra_wounds": 3, "wounds_lost": 5}
    table = Table({"vitality": vitality}, Ada={}, Boss=boss)
    view = table.viewpoint("Ada")
    known, house = view.known_world().get(table.id("Boss")), view.game.house
    assert isinstance(known, Creature)
    assert (known.wounds(house) if vitality else known.threshold(house)) == (12 if vitality else 18)  # 14+3-5; 14+4


def test_a_rage_lends_vitality_and_takes_it_back():
    table = Table({"vitality": True}, Ada={"level": 3, "rage": 4}, Bob={})
    assert refusal(table, "rage", actor="Bob") == "no-rage"
    for vitality in (16, 10):
        table.do("rage", actor="Ada")
        assert table["Ada"]["hp"] == vitality


def test_a_fever_in_a_rage_takes_only_its_own_share_of_hit_points():
    table = Table(Ada={"level": 3, "rage": 4})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("rage", actor="Ada")
    table.do("wait", days=1, dice=[1, 2])
    assert table["Ada"]["hp"] == 13  # 10 + 6 - 3


def test_further_attacks_take_a_full_attack():
    table = Table(Ada={"base_attack": 6, "gear": ["knife"]}, Bob={})
    table.do("attack", actor="Ada", target="Bob", dice=[10, 1])
    table.do("attack", actor="Ada", target="Bob", full=True, dice=[10, 1, 15, 1])
    assert table["Bob"]["hp"] == 7


@pytest.mark.parametrize(("category", "most"), [("thrown", 10), ("ranged", 20)])
def test_a_throw_carries_5_increments_and_a_shot_10(category, most):
    dart = {"category": category, "damage": "1d4", "increment": 2}
    table = Table({"weapons": {"dart": dart}}, Ada={"gear": ["dart"]}, Bob={})
    assert refusal(table, "attack", actor="Ada", target="Bob", distance=most + 1) == "too-far"
    table.do("attack", actor="Ada", target="Bob", distance=most, dice=[2])


def test_a_charge_puts_its_weapon_in_hand():
    table = Table(Ada={"gear": ["pistol", "knife"], "implants": ["arm"]}, Bob={})
    table.do("charge", actor="Ada", target="Bob", dice=[2])
    table.do("switch_off", target="Ada", implant="arm")
    assert table["Ada"]["dropped"] == ["knife"]


def test_a_coup_de_grace_takes_a_round_in_the_gun():
    table = Table({"weapons": {"pistol": {"magazine": 1}}}, Ada={"gear": ["pistol"]}, Bob={"nonlethal": 20})
    table.do("attack", actor="Ada", target="Bob", dice=[1])
    assert refusal(table, "coup_de_grace", actor="Ada", target="Bob") == "rounds"


def test_a_taser_paralyses_no_machine():
    table = Table(Ada={"gear": ["taser"]}, Drone={"constitution": 0})
    table.do("attack", actor="Ada", target="Drone", dice=[15, 4])  # and no save
    assert table["Drone"]["showing"] == []


def test_nothing_explodes_off_the_map():
    assert refusal(on_a_map(), "explosion", weapon="grenade", at="Z1") == "off-map"


def test_a_hit_that_is_stopped_whole_does_not_reopen_a_wound():
    table = Table(Ada={"gear": ["knife"]}, Bob={"hp": -2, "reduction": 5}, Doc={"traits": ["medic"]})
    table.do("stabilise", actor="Doc", target="Bob")
    table.do("attack", actor="Ada", target="Bob", dice=[10, 4])
    assert table["Bob"]["condition"] == "stable"


@pytest.mark.parametrize(("dexterity", "taken"), [(8, 1), (10, 1), (12, 2)])
def test_combat_reflexes_add_the_bonus_of_dexterity_to_the_opportunities(dexterity, taken):
    guard = {"npc": True, "gear": ["knife"], "traits": ["combat_reflexes"], "dexterity": dexterity}
    table, offered = Table(Ada={}, Bob={}, Guard=guard), 0
    table.do("start_fight", dice=[20, 15, 1])
    for actor in ("Ada", "Ada", "Bob"):
        table.do("other_action", actor=actor, careless=True, threatened_by=["Guard"])
        if table.viewpoint("GM").find(table.system.entities["prompt"]):
            table.do("answer", actor="Guard", dice=[2])
            offered += 1
    assert offered == taken


def test_a_captive_sleeps_off_a_beating_in_the_hours_rolled():
    table = Table(Ada={"hp": 10, "nonlethal": 30})
    table.do("capture", targets=["Ada"], dice=[3])
    table.do("wait", hours=2)
    assert table["Ada"]["nonlethal"] == 28  # 1 per level and hour
    table.do("wait", hours=1)
    assert table["Ada"]["condition"] == "ok"


@pytest.mark.parametrize(("fields", "dice"), [({"soul": 0.3}, [3]), ({"traits": ["steel_soul"]}, [])])
def test_the_machine_stops_when_it_has_nothing_to_take(fields, dice):
    table = Table(Ada=fields)
    table.do("capture", targets=["Ada"], measured=True, dice=[1])
    table.do("wait", days=1, dice=dice)
    assert "measured" not in table["Ada"]["showing"]


def test_lost_soul_cuts_both_the_dice_and_the_bonus_of_a_spell():
    table = Table(Ada={"hp": 1, "max_hp": 20, "soul": 3.0})
    table.do("heal", target="Ada", formula="1d8", points=4, magical=True, dice=[6])
    assert table["Ada"]["hp"] == 6  # half of 10


def test_whoever_died_of_a_fever_comes_back_with_1_constitution():
    table = Table(Ada={"constitution": 2, "hp": 30})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("wait", days=1, dice=[1, 3])
    table.do("bring_back", target="Ada")
    assert (table["Ada"]["weakened"]["constitution"], table["Ada"]["hp"]) == (1, 1)


def test_a_day_in_a_clinic_heals_3_points_of_an_ability():
    table = Table(Ada={"money": 200, "fortitude": 5})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("wait", days=1, dice=[3, 1])
    table.do("wait", days=1, dice=[2, 2, 1])
    table.do("clinic", targets=["Ada"], clinic="doctor", dice=[20])
    assert table["Ada"]["weakened"] == {"dexterity": 2}  # 3 + 2, less the 2 of bed rest and 1 more


def test_a_heart_that_stops_takes_every_wound_point_with_no_save():
    table = Table({"vitality": True}, Ada={"implants": ["heart"]})
    table.do("switch_off", target="Ada", implant="heart")
    assert (table["Ada"]["wounds"], table["Ada"]["condition"]) == (0, "dying")


def test_the_hourly_save_of_the_stable_gets_harder_by_1():
    table = Table({"vitality": True}, Ada={"implants": ["heart", "nanites"]})
    table.do("switch_off", target="Ada", implant="heart")
    table.do("wait", hours=2, dice=[10, 11])
    assert table["Ada"]["condition"] == "stable"
    table.do("wait", hours=1, dice=[11])  # against 12, and the nanites catch her again
    assert "against 12" in str(table.read())


def test_one_pair_of_eyes_within_30_metres_finds_a_lamp():
    lurker = {"npc": True, "hidden": True, "lamp": True}
    table = Table(Ada={}, Bob={}, Lurker=lurker)
    table.do("set_map", width=26)
    table.do("blackout")
    for name, square in (("Ada", "A1"), ("Lurker", "W1"), ("Bob", "B1")):
        table.do("place", target=name, at=square)
    assert table["Lurker"]["hidden"]
    table.do("place", target="Bob", at="C1")  # 20 squares
    assert not table["Lurker"]["hidden"]


def test_the_odds_of_a_check():
    table = Table(Ada={"skills": {"spot": 4}})
    assert table.odds("Ada", "check", actor="Ada", skill="spot", dc=15)["success"] == pytest.approx(0.5)  # 11 or more


@pytest.mark.parametrize(("fields", "hit"), [({}, 0.35), ({"nonlethal": 20}, 0.6)])
def test_a_players_odds_know_that_an_unconscious_foe_is_helpless(fields, hit):
    table = Table(Ada={"gear": ["pistol"]}, Guard={"npc": True} | fields)
    assert table.odds("Ada", "attack", actor="Ada", target="Guard")["hit"] == pytest.approx(hit)  # AC 14, or 9


@pytest.mark.parametrize(("advantage", "rounds"), [("door", "1 round"), ("window", "3 rounds")])
def test_the_game_master_is_told_how_long_the_guard_watches(advantage, rounds):
    table = Table()
    table.do("create", kind="site", values={"name": "Labo"})
    table.do("recon")
    table.do("pick_advantage", advantage=advantage)
    table.do("signal")
    assert rounds in table.read()[0]
