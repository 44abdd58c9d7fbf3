"""What the rules refuse, and what is tidied when sheets come and go."""

import pytest

from tests.systems.cyber.table import Table, on_a_map, refusal


@pytest.fixture
def table():
    return Table(
        Ada={"gear": ["pistol", "grenade", "submachine_gun"], "implants": ["eyes", "legs"], "traits": ["diver"]},
        Bob={"npc": True, "gear": ["knife"], "implants": ["eyes"]},
        Cyd={"npc": True, "gear": ["knife"]},
        Corpse={"hp": -10},
    )


@pytest.fixture
def fight(table):
    table.do("start_fight", fighters=["Ada", "Bob"], dice=[20, 1])
    return table


@pytest.mark.parametrize(
    ("do", "fields", "key"),
    [
        ("attack", {"target": "Bob", "weapon": "katana"}, "not-carried"),
        ("attack", {"target": "Bob", "nonlethal": True}, "fixed-lethality"),
        ("attack", {"target": "Ada"}, "no-target"),
        ("attack", {"target": "Corpse"}, "no-target"),
        ("attack", {"target": "Bob", "weapon": "grenade"}, "throw-it"),
        ("charge", {"target": "Bob", "weapon": "pistol"}, "charge-weapon"),
        ("throw", {"targets": ["Bob"], "weapon": "pistol"}, "not-explosive"),
        ("throw", {"targets": ["Bob"], "weapon": "grenade", "distance": 11}, "too-far"),  # 5 increments of 2
        ("autofire", {"targets": ["Bob"], "weapon": "pistol"}, "mode"),
        ("autofire", {"targets": ["Bob"], "weapon": "submachine_gun", "distance": 101}, "too-far"),  # 10 of 10
        ("opposed", {"target": "Ada", "skill": "spot"}, "no-target"),
        ("rouse", {"target": "Bob"}, "nothing-to-do"),
        ("pick_up", {}, "nothing-to-do"),
        ("stand_up", {}, "nothing-to-do"),
        ("move", {"to": "A1"}, "not-on-map"),
    ],
)
def test_refused_to_a_runner(table, do, fields, key):
    assert refusal(table, do, actor="Ada", **fields) == key


@pytest.mark.parametrize(
    ("do", "fields", "key"),
    [
        ("heal", {"target": "Ada"}, "no-healing"),
        ("fall", {"targets": ["Ada", "Corpse"], "metres": 3}, "no-target"),
        ("measure", {"targets": ["Corpse"]}, "no-target"),
        ("start_fight", {"fighters": ["Ada", "Corpse"]}, "too-few-fighters"),
        ("end_state", {"target": "Ada", "state": "prone"}, "no-such-state"),
        ("place", {"target": "Ada", "at": "A1"}, "off-map"),
        ("draw", {"layer": "walls", "start": "A1"}, "off-map"),
    ],
)
def test_refused_to_the_game_master(table, do, fields, key):
    assert refusal(table, do, **fields) == key


def test_nobody_strikes_into_a_fight_without_joining_it(fight):
    assert refusal(fight, "attack", actor="Cyd", target="Ada") == "other-fight"
    fight.do("join_fight", actor="Cyd", dice=[10])
    assert fight["fight"]["order"] == ["Ada", "Cyd", "Bob"]
    fight.do("leave_fight", actor="Bob")
    assert fight["fight"]["order"] == ["Ada", "Cyd"]


def test_the_prone_neither_run_nor_get_any_lower(fight):
    fight.do("drop_prone", actor="Ada")
    assert [refusal(fight, do, actor="Ada") for do in ("run", "drop_prone", "kneel")] == [
        "no-run",
        "nothing-to-do",
        "nothing-to-do",
    ]


@pytest.mark.parametrize(("implant", "do", "key"), [("legs", "step", "no-step"), ("eyes", "withdraw", "blind")])
def test_dead_legs_take_no_step_and_the_blind_do_not_withdraw(fight, implant, do, key):
    fight.do("switch_off", target="Ada", implant=implant)
    assert refusal(fight, do, actor="Ada") == key


def test_the_blind_take_no_opportunity(fight):
    fight.do("end_turn", actor="Ada")
    fight.do("end_turn", actor="Bob")
    fight.do("switch_off", target="Bob", implant="eyes")
    fight.do("move", actor="Ada", threatened_by=["Bob"])
    assert fight.viewpoint("GM").find(fight.system.entities["prompt"]) == []


def test_an_opportunity_lapses_once_its_target_is_down(fight):
    fight.do("join_fight", actor="Cyd", dice=[10])
    for actor in ("Ada", "Cyd", "Bob"):
        fight.do("end_turn", actor=actor)
    fight.do("edit", target="Ada", values={"hp": 1})
    fight.do("move", actor="Ada", threatened_by=["Bob", "Cyd"])
    fight.do("answer", actor="Bob", dice=[15, 4])
    assert (fight["Ada"]["hp"], fight.viewpoint("GM").find(fight.system.entities["prompt"])) == (-3, [])


def test_an_empty_off_hand_gun_fires_nothing():
    table = Table(Ada={"gear": ["knife", "taser"]}, Bob={})
    table.do("attack", actor="Ada", target="Bob", weapon="taser", dice=[1])
    assert refusal(table, "attack", actor="Ada", target="Bob", off_hand="taser") == "rounds"


def test_a_pulse_grenade_switches_off_implants_and_hurts_nobody(table):
    table.do("explosion", weapon="emp_grenade", targets=["Ada"], dice=[2])
    assert (table["Ada"]["off"], table["Ada"]["hp"]) == (["eyes", "legs"], 10)
    table.do("wait", rounds=2)
    assert table["Ada"]["off"] == []


@pytest.mark.parametrize(("save", "dc", "chance"), [("will", 15, 0.45), ("will", 2, 0.95), ("reflex", 40, 0.05)])
def test_a_save_fails_on_a_1_and_succeeds_on_a_20(save, dc, chance):
    table = Table(Ada={"will": 2})
    odds = table.odds("GM", "save", targets=["Ada"], save=save, dc=dc, bonus=1)  # 12 + 2 + 1 reaches 15
    assert odds["success"] == pytest.approx(chance)


def test_help_and_a_dropped_weapon_must_be_within_reach():
    table = on_a_map(Ada=("A1", {"gear": ["pistol"], "implants": ["arm"]}), Bob=("C1", {"hp": -2}))
    assert refusal(table, "stabilise", actor="Ada", target="Bob") == "not-beside"
    table.do("switch_off", target="Ada", implant="arm")
    table.do("move", actor="Ada", to="A3")
    assert refusal(table, "pick_up", actor="Ada") == "lies-at"


def test_a_lamp_in_a_dark_square_gives_its_bearer_away():
    table = on_a_map(Ada=("A1", {}), Lurker=("F1", {"npc": True, "hidden": True, "lamp": True}))
    table.do("draw", layer="dark", start="G1")
    assert table["Lurker"]["hidden"]
    table.do("place", target="Lurker", at="G1")
    assert not table["Lurker"]["hidden"]


def test_a_copy_does_not_stand_on_its_originals_square():
    table = on_a_map(Ada=("A1", {}))
    table.do("clone", target="Ada")
    table.do("create", kind="character", values={"name": "Bob", "at": "B1"})
    assert (table["Ada 2"]["at"], table["Bob"]["at"]) == ("", "B1")


def test_a_new_alarm_before_the_calm_calls_guards_and_team_again(table):
    table.do("create", kind="site", values={"name": "Labo", "squad": 0})
    table.do("lockdown", dice=[6, 6, 6])
    assert refusal(table, "lockdown") == "already-alerted"
    table.do("end_alert", dice=[1])
    table.do("alarm", dice=[1, 1, 1])  # guards in 1d6 rounds, team in 2d6
    table.do("wait", rounds=2)
    assert [table["Labo"][name] for name in ("state", "guards_arrived", "team_arrived")] == ["lockdown", True, True]


def test_an_alert_makes_the_guards_findings_moot(table):
    table.do("create", kind="site", values={"name": "Labo"})
    table.do("signal", source="sentinel")
    table.do("wait", rounds=1)
    table.do("alarm", dice=[6])
    assert table.viewpoint("GM").find(table.system.entities["prompt"]) == []


def test_a_captive_erases_no_traces_and_has_no_implant_put_back(table):
    table.do("create", kind="site", values={"name": "Labo"})
    table.do("capture", targets=["Ada"], dice=[1])
    assert refusal(table, "erase_traces", actor="Ada") == "unable"
    assert refusal(table, "reinstall", actor="Ada", implant="eyes") == "unable"


def test_a_locker_is_seen_by_its_owner_and_goes_with_their_sheet(table):
    table.do("capture", targets=["Ada"], dice=[1])
    kind = table.system.entities["locker"]
    assert [len(table.viewpoint(name).find(kind)) for name in ("Ada", "Corpse")] == [1, 0]
    table.do("remove", target="Ada")
    assert table.viewpoint("GM").find(kind) == []


def test_a_clinic_stabilises_the_dying():
    table = Table(Ada={"hp": -3, "max_hp": 10, "money": 200})
    table.do("clinic", targets=["Ada"], clinic="doctor", later=True)
    assert table["Ada"]["condition"] == "stable"


def test_a_second_paralysis_never_shortens_the_first():
    table = Table({"weapons": {"taser": {"magazine": 0}}}, Ada={"gear": ["taser"]}, Bob={})
    for rounds in (4, 1):
        table.do("attack", actor="Ada", target="Bob", dice=[15, 1, 2, rounds])
    table.do("wait", rounds=3)
    assert table["Bob"]["showing"] == ["paralysed"]
    table.do("wait", rounds=1)
    assert table["Bob"]["showing"] == []


def test_a_correction_undoes_a_death_and_an_outage(table):
    table.do("edit", target="Corpse", values={"hp": 5})
    table.do("switch_off", target="Ada", implant="eyes")
    table.do("edit", target="Ada", values={"implants": ["legs"]})
    assert (table["Corpse"]["condition"], table["Ada"]["off"]) == ("ok", [])


def test_a_machine_keeps_its_damage_as_wounds():
    table = Table(Drone={"constitution": 0, "hp": 6, "max_hp": 16})
    table.do("set_house", values={"vitality": True})
    assert table["Drone"]["wounds"] == 6


@pytest.mark.parametrize(("trusted", "values"), [(False, {"hp": 9}), (True, {"soul": 5.0}), (True, {"tracker": True})])
def test_what_a_player_may_not_edit(trusted, values):
    table = Table({"players_edit_sheets": trusted}, Ada={})
    assert refusal(table, "edit", by="Ada", target="Ada", values=values) == "sheet.not-editable"
    table.do("edit", by="Ada", target="Ada", values={"hp": 9} if trusted else {"belongings": "keys"})
