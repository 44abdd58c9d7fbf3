"""What the larger scenarios pass over: who counts as a guard, what lasts how long, what the map keeps."""

import pytest

from tests.systems.cyber.table import Table, encounter, on_a_map, prompts, refusal


@pytest.mark.parametrize(("victim", "state"), [("Vigil", "lockdown"), ("Clerk", "calm"), ("Drone", "calm")])
def test_only_a_living_guard_of_the_site_locks_it_down_by_dying(victim, state):
    table = Table(Vigil={"npc": True}, Clerk={"npc": True}, Drone={"npc": True, "constitution": 0})
    table.do("create", kind="site", values={"name": "Labo", "guards": ["Vigil", "Drone"]})
    table.do("edit", target=victim, values={"hp": -10}, dice=[6, 6, 6] if state == "lockdown" else [])
    assert table["Labo"]["state"] == state


def test_a_calm_site_has_forgotten_its_alert():
    table = Table()
    table.do("create", kind="site", values={"name": "Labo", "squad": 0})
    table.do("lockdown", dice=[1, 1, 1])
    table.do("wait", rounds=2)
    table.do("end_alert", dice=[1])
    table.do("wait", hours=1)
    assert not any(table["Labo"][name] for name in ("over", "radio", "guards_arrived", "team_arrived"))


@pytest.mark.parametrize(("late", "arrived"), [(1, False), (2, True)])
def test_guards_due_at_the_moment_of_a_late_confirmation_are_there(late, arrived):
    table = Table()
    table.do("create", kind="site", values={"name": "Labo", "squad": 0})
    table.do("signal", source="sentinel")
    table.do("wait", rounds=1)
    table.do("wait", rounds=late)
    table.do("answer", confirms=True, dice=[2])
    assert table["Labo"]["guards_arrived"] == arrived


def test_a_confirmation_given_at_once_in_a_fight_gains_no_round():
    table = Table(Ada={}, Bob={"npc": True})
    table.do("create", kind="site", values={"name": "Labo", "squad": 0})
    table.do("start_fight", dice=[20, 1])
    table.do("signal", source="sentinel")
    for actor in ("Ada", "Bob"):
        table.do("end_turn", actor=actor)
    table.do("answer", confirms=True, dice=[1])
    assert (table["Labo"]["state"], table["Labo"]["guards_arrived"]) == ("alert", False)


def test_reloading_puts_the_gun_in_hand():
    table = Table(Ada={"gear": ["knife", "pistol"], "implants": ["arm"]}, Bob={})
    for weapon in ("pistol", "knife"):
        table.do("attack", actor="Ada", target="Bob", weapon=weapon, dice=[1])
    table.do("reload", actor="Ada", weapon="pistol")
    table.do("switch_off", target="Ada", implant="arm")
    assert table["Ada"]["dropped"] == ["pistol"]


def test_the_last_square_that_a_charge_leaves_provokes():
    watcher = {"npc": True, "gear": ["knife"], "traits": ["combat_reflexes"]}
    table = on_a_map(Ada=("A1", {}), Bob=("E1", {"npc": True}), Cyd=("D2", watcher))
    table.do("start_fight", dice=[20, 10, 1])
    table.do("charge", actor="Ada", target="Bob")  # it leaves C1, beside Cyd, and ends on D1
    assert len(prompts(table)) == 1


def test_a_throw_too_far_is_refused_before_it_provokes():
    table = Table(Ada={"gear": ["grenade"]}, Bob={"npc": True, "gear": ["knife"], "traits": ["combat_reflexes"]})
    table.do("start_fight", dice=[20, 1])
    assert refusal(table, "throw", actor="Ada", targets=["Bob"], distance=11, threatened_by=["Bob"]) == "too-far"


def test_a_missed_throw_never_lands_in_a_wall():
    table = on_a_map(Ada=("A5", {"gear": ["emp_grenade"] * 8}))
    for row in "46":
        table.do("draw", layer="walls", start=f"G{row}", end=f"I{row}")
    landed = []
    for face in range(1, 9):
        table.do("throw", actor="Ada", at="H5", dice=[2, face])
        landed += [square for square in ("G5", "H5", "I5") if square in str(table.read())]
    assert sorted(landed) == ["G5", *["H5"] * 6, "I5"]


def test_a_captive_who_was_not_hurt_sleeps_all_the_same():
    table = Table(Ada={})
    table.do("capture", targets=["Ada"], dice=[2])
    for minutes, condition in ((119, "unconscious"), (1, "ok")):
        table.do("wait", minutes=minutes)
        assert table["Ada"]["condition"] == condition


def test_the_day_after_an_implant_is_put_back_is_bed_rest():
    table = Table(Ada={"level": 2, "hp": 1, "max_hp": 10, "spare_implants": ["blades"], "money": 400})
    table.do("reinstall", actor="Ada", implant="blades")
    table.do("wait", days=1)
    assert table["Ada"]["hp"] == 5  # 2 per level


def test_the_prone_crawl_one_square_per_move():
    table = on_a_map(Ada=("A1", {}), Bob=("J9", {"npc": True}))
    table.do("start_fight", dice=[20, 1])
    table.do("drop_prone", actor="Ada")
    assert refusal(table, "move", actor="Ada", to="D1") == "out-of-reach"
    table.do("move", actor="Ada", to="C1")


@pytest.mark.parametrize(
    ("layer", "kept"),
    [("floor", []), ("walls", ["walls", "dark"]), ("dark", ["cover", "dark"]), ("high", ["high", "dark"])],
)
def test_darkness_lies_over_anything_and_the_other_layers_replace_each_other(layer, kept):
    table = on_a_map(cover=["B2"])
    for drawn in ("dark", layer):
        table.do("draw", layer=drawn, start="B2")
    (floor,) = table.viewpoint("GM").find(table.system.entities["map"])
    assert [name for name in ("walls", "cover", "high", "dark", "exits") if floor[name]] == kept


def test_the_odds_of_a_recon():
    table = Table(Ada={"skills": {"gather_information": 6}})
    assert table.odds("Ada", "gather_information", actor="Ada")["success"] == pytest.approx(0.35)  # 14 or more


@pytest.mark.parametrize(("constitution", "condition"), [(10, "disabled"), (0, "dead")])
def test_a_sheet_written_with_no_wound_points_left(constitution, condition):
    table = Table({"vitality": True}, Ada={"constitution": constitution})
    table.do("edit", target="Ada", values={"wounds_lost": 10})
    assert table["Ada"]["condition"] == condition


def test_vitality_starts_coming_back_as_soon_as_the_variant_is_taken_up():
    table = Table(Ada={"level": 2, "hp": 4, "max_hp": 10})
    table.do("set_house", values={"vitality": True})
    table.do("wait", hours=1)
    assert table["Ada"]["hp"] == 6


def test_a_machine_regenerates_its_wounds():
    drone = {"constitution": 0, "wounds_lost": 8, "fast_healing": 2, "regeneration": 3}
    table = Table({"vitality": True}, Drone=drone)
    table.do("wait", rounds=1)
    assert table["Drone"]["wounds"] == 7  # 10 - 8 + 2 + 3


def test_lost_soul_cuts_the_wounds_that_a_spell_heals():
    table = Table({"vitality": True}, Ada={"hp": 1, "max_hp": 20, "wounds_lost": 6, "soul": 3.0})
    table.do("heal", target="Ada", formula="1d8+4", magical=True, dice=[6])
    assert (table["Ada"]["hp"], table["Ada"]["wounds"]) == (4, 6)  # half of 6, and half of 4


def test_the_odds_of_a_closed_sheet_rest_on_the_stand_ins():
    table = Table(Ada={}, Boss={"npc": True, "hp": 90, "ac": 30, "fortitude": 12, "constitution": 20})
    view = table.viewpoint("Ada")
    known = view.known_world().get(table.id("Boss"))
    assert (known.hp, known.ac, known.fortitude, known.reflex, known.threshold(view.game.house)) == (13, 14, 2, 2, 12)


@pytest.mark.parametrize(
    ("do", "fields", "dice", "time", "again", "rule"),
    [
        ("fire", {}, [2, 1], {"rounds": 1}, [20], "fire"),
        ("fire", {"building": True}, [1, 20], {"rounds": 1}, [1, 20], "fire"),
        ("electricity", {}, [1, 1, 1, 2], {"rounds": 1}, [1, 1, 1, 20], "electricity"),
        ("collapse", {}, [2, 1, 1, 1, 1], {"minutes": 1}, [1], "collapse"),
        ("seine", {}, [2, 1], {"days": 2}, [1, 1, 20], "seine"),
    ],
)
def test_a_danger_that_bites_again_is_named(do, fields, dice, time, again, rule):
    table = Table(Ada={"hp": 30})
    for entry, named in (
        (table.do(do, targets=["Ada"], dice=dice, **fields), 0),
        (table.do("wait", dice=again, **time), 1),
    ):
        reminders = [line.rule for line in entry.lines if line.forms[0].message.key == "cyber.line.state-lasts"]
        assert reminders == [f"cyber.{rule}"] * named


@pytest.mark.parametrize(
    ("fields", "sketched"),
    [({}, True), ({"gear": ["gel_pistol"]}, False), ({"gear": []}, False), ({"nonlethal": 1}, False)],
)
def test_a_sketch_declines_what_it_does_not_cover(fields, sketched):
    table = Table(Ada={"gear": ["pistol"]} | fields, Bob={"npc": True, "gear": ["knife"]})
    table.do("start_fight", dice=[20, 1])
    game, fight = encounter(table)
    assert bool(fight.sketch(game)) == sketched


def test_the_tactics_close_in_by_a_whole_move_and_throw_nothing():
    table = on_a_map(Ada=("A1", {"gear": ["knife"]}), Bob=("K1", {"npc": True}))
    table.do("start_fight", dice=[20, 1])
    game, fight = encounter(table)
    assert [move.to for move in fight.moves(game) if move.do == "move"] == ["G1"]  # a speed of 6
    assert [fight.is_arm(game.house.weapons[key]) for key in ("pistol", "grenade")] == [True, False]
