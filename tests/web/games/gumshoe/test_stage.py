"""The GUMSHOE table and board put what matters now within a tap or two."""

import re
from pathlib import Path

import pytest

from paravent.engine.model.base import label
from paravent.systems import gumshoe
from paravent.systems.gumshoe.combat.attack import Attack
from paravent.text.message import Message
from tests.web.games.gumshoe.test_screens import drive, edit, offered, options, playing
from tests.web.people import Table, text_of


@pytest.fixture
def table(db):
    return Table("gumshoe")


@pytest.fixture
def calm(table):
    """Léna, Max and the guard, once the demo's fight is over."""
    table.gm.act("end_fight")
    return [table.id(name) for name in ("Léna", "Max", "Garde")]


def chips(response, name):
    """Their values, the chosen ones starred."""
    found = re.findall(rf'name="{name}" id="[^"]+" value="([^"]+)"( checked)?', response.content.decode())
    return [value + "*" * bool(chosen) for value, chosen in found]


def knock_out(table, attacker, victim):
    """A 6 on the damage die leaves Health at −6 or less, and a 1 fails to stay conscious."""
    table.gm.act("attack", [5, 6, 1], actor=attacker, target=victim)


def test_the_last_enemy_standing_is_already_the_target_and_the_fallen_come_after(table, calm):
    (lena, _, guard), lieutenant = calm, table.id("Lieutenant")
    edit(table, lena, ratings={"shooting": 20})
    table.gm.act("start_fight", fighters=[lena, guard, lieutenant])
    assert not any("*" in chip for chip in chips(playing(table.gm, lena), "target"))
    knock_out(table, lena, guard)
    table.gm.act("end_turn", actor=lieutenant)
    stage = playing(table.gm, lena)
    assert chips(stage, "target") == [f"{lieutenant}*", guard]
    assert "Garde down" in text_of(stage)


def test_agents_who_fight_each_other_are_no_allies(table, calm):
    lena, max_, guard = calm
    assert "on the same side" in text_of(playing(table.gm, lena, target=max_))
    edit(table, max_, side="Rouge")
    edit(table, lena, side="rouge")
    assert "on the same side" in text_of(playing(table.gm, lena, target=max_))
    assert "on the same side" not in text_of(playing(table.gm, lena, target=guard))
    table.gm.act("start_fight", fighters=[lena, max_])
    first = table.entities("fight")[-1].turn
    stage = playing(table.gm, first)
    assert chips(stage, "target") == [f"{max_ if first == lena else lena}*"]
    assert "on the same side" not in text_of(stage)


def test_a_menu_leaves_out_what_the_rules_would_refuse(table):
    lena = table.player("Léna")
    assert "new_face" not in offered(lena.get("table/stage"))  # not in the middle of a fight
    table.gm.act("end_fight")
    assert {"new_face", "buy"} <= offered(lena.get("table/stage"))
    assert "buy" not in offered(table.player("Max").get("table/stage"))  # he has no Streetwise


def test_those_ticked_on_the_board_start_in_an_explosions_damage_zone(table, calm):
    form = table.gm.get("do/explosion", targets=calm[0])
    assert [line.endswith("*") for line in options(form, f"zones.{calm[0]}")] == [False, True, False]
    assert not any(line.endswith("*") for line in options(form, f"zones.{calm[1]}"))


def test_a_game_master_picks_whom_to_play_on_the_roster_and_a_lone_agent_does_not(table, calm):
    assert f"{calm[1]}*" in chips(playing(table.gm, calm[1]), "actor")
    assert chips(table.player("Max").get("table/stage"), "actor") == []


def test_dead_opponents_leave_the_table_with_their_fight(table, calm):
    lena, max_, guard = calm
    for dead in (guard, max_):
        edit(table, dead, pools={"health": -12})
    roster = re.search(r'<ol class="roster.*?</ol>', playing(table.gm, lena).content.decode(), re.DOTALL)[0]
    assert "Max" in roster
    assert "Garde" not in roster


def test_an_ally_on_fire_or_bleeding_gets_a_button_and_an_enemy_none(table, calm):
    lena, max_, guard = calm
    edit(table, lena, ratings={"athletics": 4, "first_aid": 4})
    table.gm.act("fire", [1, 1], targets=[max_, guard], exposure="minor")
    stage = table.player("Léna").text("table/stage")
    assert "Put out the fire on Max" in stage
    assert "fire on Garde" not in stage
    edit(table, max_, pools={"health": -7})
    assert "Stop the bleeding of Max" in table.player("Léna").text("table/stage")


def test_stopping_ones_own_bleeding_shows_its_price(table, calm):
    edit(table, calm[1], pools={"health": -7})
    assert re.search(r"Stop the bleeding of Max 2\sFirst Aid", table.player("Max").text("table/stage"), re.IGNORECASE)


def test_a_pool_below_zero_is_listed_with_a_minus_sign(table, calm):
    edit(table, calm[0], pools={"stability": -2})
    assert "Stability (−2/7)" in table.player("Léna").text("do/test")


def test_the_board_warns_of_who_would_die_as_time_passes(table, calm):
    assert "may die" not in table.gm.text("gumshoe/board")
    knock_out(table, calm[0], calm[2])
    assert "1 day Garde may die meanwhile." in table.gm.text("gumshoe/board")


def test_experience_to_spend_is_in_plain_sight(table, calm):
    table.gm.act("end_session")
    table.gm.act("end_operation")
    assert "Spend 4 experience points" in table.player("Max").text("table/stage")  # with the demo's first evening


def test_a_shot_too_dear_in_a_chase_can_be_paid_from_the_chase_pool(table, calm):
    lena, max_, guard = calm
    drive(table, max_, guard, lead=4, runner_passengers=[lena])
    edit(table, max_, pools={"shooting": 2})  # a shot on the move costs 3
    edit(table, lena, ratings={"shooting": 2, "driving": 6}, pools={"shooting": 2, "driving": 6})
    refused = playing(table.player("Max"), max_, target=guard)
    assert chips(refused, "option") == ["chase-pool"]
    assert "attack" in offered(refused)
    paid = playing(table.player("Max"), max_, target=guard, option="chase-pool")
    assert "a tap rolls the die" in text_of(paid)
    assert not {"sights", "scope", "laser"} & set(chips(paid, "option"))  # the range is free, so they save nothing
    for aboard in ("Léna", "Max"):
        assert "Shoot at Garde 3 Driving" in table.player(aboard).text("table/stage")


@pytest.mark.parametrize(("shooting", "way"), [(1, "scope"), (0, "sights")])
def test_sights_are_offered_for_a_range_that_the_pool_cannot_pay(table, calm, shooting, way):
    _, max_, guard = calm
    edit(table, max_, gear=["sniper_rifle"], pools={"shooting": shooting})
    stage = playing(table.player("Max"), max_, target=guard, range="kilometre", option=way)
    assert f"{way}*" in chips(stage, "option")


def test_an_empty_rifle_is_still_a_club_that_may_spare_its_victim(table, calm):
    _, max_, guard = calm
    table.gm.act("run_dry", actor=max_)
    assert chips(playing(table.player("Max"), max_, target=guard), "option") == ["club"]
    assert "nonlethal" in chips(playing(table.player("Max"), max_, target=guard, option="club"), "option")


def test_a_rifles_butt_spends_weapons_and_has_no_range(table, calm):
    _, max_, guard = calm
    edit(table, max_, ratings={"shooting": 1, "weapons": 3}, pools={"shooting": 1, "weapons": 3})
    stage = playing(table.player("Max"), max_, target=guard, option="club")
    assert "Points of Weapons to spend, out of 3" in text_of(stage)
    assert 'id="attack-3"' in stage.content.decode()
    assert chips(stage, "range") == chips(stage, "cover") == []


def test_a_loaded_gun_may_run_dry_while_another_waits_to_be_reloaded(table, calm):
    _, max_, guard = calm
    table.gm.act("run_dry", actor=max_)
    assert offered(playing(table.gm, max_, target=guard)) & {"reload", "run_dry"} == {"reload"}
    edit(table, max_, gear=["light_pistol", *table.sheet("Max").gear])
    assert {"reload", "run_dry"} <= offered(playing(table.gm, max_, target=guard))


def test_a_game_masters_retry_of_a_heat_test_comes_ticked(table, calm):
    table.gm.act("test", [1], actor=calm[1], ability="athletics", under_heat=True)
    assert "under_heat=True" in playing(table.gm, calm[1], pool="athletics").content.decode()


def test_a_crash_tells_vehicles_by_their_type(table):
    assert "Van (type 3)" in options(table.gm.get("do/crash"), "vehicle")


def test_a_crash_lists_speeds_from_the_slowest_and_a_refusal_leads_to_its_field(table, calm):
    page = table.gm.post("do/crash", targets=calm[0], collision="head_on", speed="road").content.decode()
    assert re.findall(r'value="(crawl|town|road|motorway)"', page) == ["crawl", "town", "road", "motorway"]
    assert re.findall(r'name="(\w+)"[^>]* autofocus', page) == ["vehicle"]


def test_a_new_sheet_shows_the_health_and_stability_that_it_would_get(table):
    page = table.gm.get("sheets/new/character").content.decode()
    assert re.findall(r'name="ratings\.(\w+)" value="(\d*)"', page)[:2] == [("health", "6"), ("stability", "6")]


def test_every_stake_has_words_and_ending_a_chase_shows_no_odds(table, calm):
    sources = "".join(file.read_text("utf-8") for file in Path(gumshoe.__file__).parent.rglob("*.py"))
    noted = re.findall(r'(?<!: )"(\w+)"(?!:)|: "(\w+)"', " ".join(re.findall(r"game\.note\((.*)\)", sources)))
    stakes = {one or other for one, other in noted}
    assert "escaped" in stakes
    assert [stake for stake in stakes if not isinstance(label(Attack, "stake", stake), Message)] == []
    chase = drive(table, calm[1], calm[2])
    assert "%" not in table.gm.text("do/end_chase", odds=1, chase=chase, winner="runner")


def test_a_passenger_is_offered_the_wheel_of_a_driver_who_fell_after_sealing(table, calm):
    lena, max_, guard = calm
    drive(table, max_, guard, runner_passengers=[lena])
    table.player("Max").act("chase_spend", actor=max_, spend=1)
    assert "takes the wheel" not in table.gm.text("table/stage")
    edit(table, max_, pools={"health": -6})
    for person in (table.gm, table.player("Léna")):
        assert "Léna takes the wheel" in person.text("table/stage")


def test_a_driver_who_fell_before_sealing_is_offered_no_spend_that_would_lose_the_chase(table, calm):
    lena, max_, guard = calm
    drive(table, max_, guard, runner_passengers=[lena])
    assert f'value="{lena}" selected' in table.player("Max").get("do/hand_over", actor=max_).content.decode()
    edit(table, max_, pools={"health": -6})
    stage = table.player("Max").text("table/stage")
    assert "Max can no longer keep up the chase. Léna takes the wheel" in stage
    assert "Seal a spend" not in stage
