"""A site's security: the guard at the screens, who comes, and the clock that they come by."""

import pytest

from paravent.dice.chance import Roller
from paravent.dice.faces import GivenFaces
from paravent.engine.model.seats import GAME_MASTER
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.runner import run_to_the_end
from paravent.engine.play.timers import Timer, seconds_left
from paravent.engine.secrets.known_world import KnownWorld
from paravent.scenario.playing import reader
from paravent.systems.cyber.alert.doubt import Findings
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import Site
from paravent.systems.cyber.turns.fight import Fight
from tests.systems.cyber.table import BLEEDS, FOE, Table, refusal, said, timers

HIDDEN = FOE | {"hidden": True}


def names(table):
    return [each.name for each in table.game().find(Creature)]


def backdated(table):
    """Confirms the doubt, and the guards roll 6 rounds."""
    table.do("answer", confirms=True, dice=[6])
    return [line.removeprefix("The alert dates from the guard’s check, ") for line in table.read() if "dates" in line]


def test_the_radio_is_heard_until_the_alarm():
    table = Table(Ada={}).site()
    table.do("signal", masked=True)
    assert table.read("Ada") == ["At Labo, a guard asks over the radio what is going on."]
    table.do("alarm", dice=[1])
    assert not table["Labo"]["radio"]


@pytest.mark.parametrize(("bonus", "dice", "state"), [(14, [1, 1], "doubt"), (-6, [20], "calm")])
def test_the_guards_sense_motive_is_a_check_that_neither_a_1_nor_a_20_decides(bonus, dice, state):
    table = Table().site(sense_motive=bonus)
    table.do("signal", masked=True)
    table.do("wait", rounds=1, dice=dice)
    assert table["Labo"]["state"] == state
    assert table.read()[1].startswith("Labo, Sense Motive: ")


def test_the_game_master_reads_the_roll_that_a_bluff_must_match():
    table = Table(Ada={}).site(sense_motive=0)
    table.do("signal", masked=True)
    assert table.odds("GM", "bluff", actor="Ada")["success"] == pytest.approx(210 / 400)  # ties included
    table.do("bluff", actor="Ada", dice=[5, 5])
    assert table.read()[0].startswith("Labo, Sense Motive: ")


def test_the_odds_of_sneaking():
    assert Table(Ada={}).odds("Ada", "sneak", actor="Ada")["success"] == pytest.approx(6 / 20)  # 15 or more


def test_ready_guards_are_announced_and_come_with_their_gear():
    table = Table(Ada={}).site(squad=1, names_in="en")
    table.do("alarm", dice=[1])
    table.do("wait", rounds=1)
    assert said(table.entry)[1:] == ["arrive", "sheet.appears"]
    assert table[names(table)[1]]["gear"] == ["pistol", "shock_baton"]


@pytest.mark.parametrize(
    ("deleted", "gear", "implants"),
    [(("weapons", "gel_pistol"), ["assault_rifle", "shock_baton"], ["eyes"]),
     (("implants", "eyes"), ["assault_rifle", "gel_pistol", "shock_baton"], [])],
)  # fmt: skip
def test_an_opponent_comes_without_what_the_house_has_deleted(deleted, gear, implants):
    table = Table()
    table.do("delete_row", table=deleted[0], key=deleted[1])
    table.do("add_opponents", model="responder")
    responder = table[names(table)[0]]
    assert (responder["gear"], responder["implants"]) == (gear, implants)


@pytest.mark.parametrize(
    ("here", "bob", "comes"), [(True, {}, True), (True, {"nonlethal": 11}, False), (False, {}, False)]
)
def test_a_named_team_comes_alone_if_it_is_awake_and_the_runners_are_there(here, bob, comes):
    table = Table(Bob=HIDDEN | bob).site(team=["Bob"], here=here)
    table.do("lockdown", site="Labo", dice=[6, 1, 1])
    table.do("wait", rounds=2)
    assert (names(table), table["Bob"]["hidden"]) == (["Bob"], not comes)


def test_a_guard_already_in_sight_does_not_appear_again():
    table = Table(Bob=FOE).site(guards=["Bob"])
    table.do("alarm", dice=[1])
    table.do("wait", rounds=1)
    assert said(table.entry)[1:] == ["arrive"]


def test_a_guard_whose_sheet_is_removed_leaves_the_roster():
    table = Table(Bob=FOE, Cyd=FOE).site(guards=["Bob", "Cyd"], team=["Bob"])
    table.do("remove", target="Bob")
    assert (table["Labo"]["guards"], table["Labo"]["team"]) == (["Cyd"], [])


def test_a_fight_carries_the_countdowns_of_the_site_where_the_team_is():
    table = Table(Ada={}, Bob=FOE).site(squad=0).site("Dock", squad=0)
    for site in ("Labo", "Dock"):
        table.do("alarm", site=site, dice=[1])
    table.fight("Ada", "Bob").do("edit", target="Dock", values={"here": True})
    table.pass_turns(2)
    assert [table[site]["guards_arrived"] for site in ("Labo", "Dock")] == [False, True]
    table.do("wait", rounds=1)
    assert table["Labo"]["guards_arrived"]


@pytest.mark.parametrize(("removed", "site"), [("Cyd", "Labo"), ("Labo", "")])
def test_a_fight_keeps_its_site_until_that_is_removed(removed, site):
    table = Table(Ada={}, Bob=FOE, Cyd={}).site().fight("Ada", "Bob", "Cyd")
    table.do("remove", target=removed)
    assert table["fight"]["site"] == site


@pytest.mark.parametrize(("turns", "ago"), [(1, []), (2, ["6 seconds ago."])])
def test_a_late_confirmation_counts_whole_rounds_from_the_turn_of_the_check(turns, ago):
    table = Table(Ada={}, Bob=FOE).site().fight("Ada", "Bob")
    table.pass_turns(1)
    table.do("signal", source="sentinel")
    table.pass_turns(2 + turns)  # the check ends as Bob's next turn begins
    assert backdated(table) == ago


def test_a_late_confirmation_adds_the_rounds_of_a_fight_begun_since():
    table = Table(Ada={}, Bob=FOE).site()
    table.do("signal", source="sentinel")
    table.do("wait", rounds=2)
    table.fight("Ada", "Bob").pass_turns(4)
    assert backdated(table) == ["18 seconds ago."]  # 1 round before the fight, and 2 of it
    assert timers(table) == ["alert_lasts", "guards_arrive"]


def test_a_question_stored_with_no_date_raises_the_alert_as_of_its_answer():
    table = Table(Ada={}).site()
    table.do("signal", source="sentinel")
    table.do("wait", rounds=3)
    undated = Findings(site=table.id("Labo"), confirms=True)
    game = Game(table.system, table.ledger, Occasion(GAME_MASTER), Roller(GivenFaces.typed([2])))
    run_to_the_end(game, undated)
    assert sorted(seconds_left(game, timer) for timer in game.find(Timer)) == [12, 60]  # 2 rounds, and 10


def test_a_players_odds_expect_no_reinforcements():
    table = Table(Ada={}).site(squad=5)
    assert [site.squad for site in KnownWorld(table.viewpoint("Ada")).find(Site.kind, "here")] == [0]


def test_a_diver_erases_the_traces_in_everyones_sight():
    table = Table(Ada={"traits": ["diver"]}).site()
    table.do("alarm", dice=[1])
    table.do("end_alert", dice=[4])
    table.do("erase_traces", actor="Ada")
    assert table.read("Ada") == ["Ada erases the traces.", "Labo is calm again."]


def test_a_watch_takes_a_day_and_a_lone_runner_gets_the_whole_of_a_patrols_xp():
    table = Table(Ada={})
    table.do("recon", way="watch")
    assert table.ledger.get("clock").now == 24 * 3_600
    table.do("pick_advantage", advantage="patrol")
    assert {"cyber.recon", "cyber.recon-patrol"} <= set(table.entry.rules)
    table.do("answer", xp=300)
    assert table["Ada"]["xp"] == 300


def test_a_civil_sites_caretaker_comes_at_once_and_the_police_later():
    table = Table(Bob=HIDDEN).site(category="civil", guards=["Bob"], squad=1)
    table.do("alarm", dice=[1, 1, 1])
    assert "Now arriving at Labo: the caretaker." in table.read()
    assert (names(table), table["Bob"]["hidden"]) == (["Bob"], False)
    table.do("wait", minutes=3)
    assert names(table) == ["Bob", "Policier 1"]


def test_the_screen_can_be_masked_once_while_the_guard_watches_it():
    table = Table(Ada={}).site()
    table.do("sneak", actor="Ada", dice=[14])
    assert "a failed Stealth test" in table.read()[-1]
    assert refusal(table, "signal") == "not-calm"
    table.do("signal", masked=True)
    assert table.read("Ada") == ["At Labo, a guard asks over the radio what is going on."]
    assert (table["Labo"]["radio"], refusal(table, "signal", masked=True)) == (True, "not-calm")
    table.do("wait", rounds=1, dice=[12])  # 12 + 2 misses DC 15
    assert table["Labo"]["state"] == "calm"


def test_it_is_too_late_to_mask_the_screen_once_someone_is_sent():
    table = Table().site()
    table.do("signal")
    table.do("wait", rounds=1, dice=[4])
    assert refusal(table, "signal", masked=True) == "not-calm"


@pytest.mark.parametrize(
    "step", [{"do": "alarm", "dice": [6]}, {"do": "start_fight", "fighters": ["Bob", "Cyd"], "dice": [9, 8]}]
)
def test_nobody_gathers_information_on_alert_or_while_the_team_fights(step):
    table = Table(Ada={}, Bob=FOE, Cyd={}).site()
    table.do(**step)
    assert refusal(table, "gather_information", actor="Ada") == "too-late-for-recon"


def test_a_doubt_is_not_given_away_by_a_refusal_to_gather_information():
    table = Table(Ada={}).site()
    table.do("signal")
    table.do("gather_information", by="Ada", actor="Ada", dice=[20])
    assert table["operation"]["to_pick"] == 1


@pytest.mark.parametrize(("guards", "comes"), [(["Bob"], False), (["Bob", "Cyd"], True)])
def test_only_a_caretaker_who_is_awake_comes(guards, comes):
    table = Table(Bob=FOE | {"nonlethal": 11}, Cyd=FOE).site(category="civil", guards=guards)
    table.do("alarm", dice=[1, 1, 1])
    assert ("arrive" in said(table.entry)) == comes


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


def test_an_alarm_needs_a_site():
    assert refusal(Table(), "alarm") == "no-site"


@pytest.mark.parametrize(("advantage", "rounds"), [("door", "1 round"), ("window", "3 rounds")])
def test_the_game_master_is_told_how_long_the_guard_watches(advantage, rounds):
    table = Table()
    table.do("create", kind="site", values={"name": "Labo"})
    table.do("recon")
    table.do("pick_advantage", advantage=advantage)
    table.do("signal")
    assert rounds in table.read()[0]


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
    assert table.shown("GM", table.system.entities["prompt"]) == []


def test_a_site_keeps_counting_in_the_fight_that_goes_on():
    table = Table(Ada={}, Bob={"npc": True}, Eve={}, Cyd={"npc": True})
    table.do("create", kind="site", values={"name": "Lab"})
    table.do("start_fight", name="Hall", fighters=["Ada", "Bob"], dice=[2, 1])
    table.do("start_fight", name="Roof", fighters=["Eve", "Cyd"], dice=[2, 1])
    table.do("end_fight", fight="Hall")
    assert Fight.of(reader(table.system, table.ledger), table.id("Lab")).name == "Roof"


def test_a_lockdown_during_an_alert_says_why():
    table = Table()
    table.do("create", kind="site", values={"name": "Labo"})
    table.do("alarm", dice=[6])
    assert said(table.do("lockdown", cause="explosive", dice=[6, 6]))[:2] == ["alarm-cause", "lockdown"]
