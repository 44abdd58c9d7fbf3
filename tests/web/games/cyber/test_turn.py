"""The cyberpunk table, round after round: few buttons, and a clock that says what it will do."""

import re

import pytest

from tests.small_lab import in_small_lab
from tests.web.games.cyber.test_screens import HEIST, edit, fight, offered, playing, press
from tests.web.people import Table, text_of


@pytest.fixture
def table(db):
    return in_small_lab(Table("cyber"))


@pytest.fixture
def ids(table):
    return [table.id(name) for name in ("Ines", "Kader", "Vigile")]


@pytest.fixture
def mapless(table, ids):
    table.gm.act("remove_map")
    fight(table, ids)


def in_sight(stage):
    """The actions of the turn that no fold hides."""
    turn = re.search(r'<section id="turn".*?</section>', stage.content.decode(), re.DOTALL)[0]
    return re.findall(r"/do/(\w+)", re.sub(r"<details.*?</details>", "", turn, flags=re.DOTALL))


def test_a_turn_without_a_map_shows_only_the_likely(table, ids, mapless):
    ines, kader, _guard = ids
    table.gm.act("end_turn", actor=ines)
    stage = playing(table.gm, kader)
    assert in_sight(stage) == ["end_turn", "move", "throw", "autofire"]
    assert offered(stage) >= {"step", "run", "withdraw", "kneel", "ready", "delay", "other_action"}
    assert "Add a map" in text_of(stage)
    table.gm.act("total_defence", actor=kader)
    assert in_sight(playing(table.gm, kader)) == ["end_turn", "move"]


def test_a_move_without_a_map_is_one_tap(table, ids, mapless):
    player = table.player("Ines")
    press(player, player.get(), f"move-{ids[0]}")
    assert table.entities("fight")[0].budget.moves == 1


def test_without_a_map_a_form_asks_for_foes_and_no_square(table, ids, mapless):
    form = table.gm.get("do/move", actor=ids[0]).content.decode()
    assert 'name="to"' not in form
    threats = re.findall(r'name="threatened_by" value="([^"]+)"', form)
    assert ids[2] in threats
    assert not {*ids[:2]} & {*threats}
    assert 'name="at"' not in table.gm.get("do/throw", actor=ids[1]).content.decode()


def test_next_round_ticks_what_it_announced(table, ids, faces):
    gm, (ines, kader, guard) = table.gm, ids
    # The chief keeps the fight going once the guard is down.
    gm.act("start_fight", [20, 15, 5, 1], fighters=[*ids, table.id("Cheffe de poste")])
    edit(table, guard, hp=-2)
    gm.act("fire", [1, 1], targets=[ines])
    gm.act("switch_off", target=kader, implant="eyes", rounds=1)
    gm.act("alarm", [2])
    stage = gm.text("table/stage")
    soon = re.search("In 1 round: (.*?) In 2 rounds: ", stage)[1]
    assert sorted(re.findall(r"\((\w+)\)", soon)) == ["Ines", "Kader", "Vigile"]
    assert not re.search("In 1 round|Next round", table.player("Ines").text())

    hp = table.sheet("Ines").hp
    faces(50, 1, 3)  # the guard bleeds on, and Ines burns for 3
    press(gm, gm.get(), "next-round")
    assert (table.sheet("Vigile").hp, table.sheet("Ines").hp, table.sheet("Kader").off) == (-3, hp - 3, ())
    assert "In 2 rounds" not in gm.text("table/stage")
    assert re.search(r"loses 1 hit point.*no turn for Ines, Kader.*Round 2\..*−2 → −3", gm.text("journal"))


def test_time_passes_from_the_table_outside_a_fight(table, ids):
    gm = table.gm
    assert "Next round" not in gm.text()
    gm.act("switch_off", target=ids[1], implant="eyes", rounds=1)
    press(gm, gm.get(), "next-round")
    assert table.sheet("Kader").off == ()
    before = table.entities("clock")[0].now
    press(gm, gm.get(), "wait-3-days")
    assert table.entities("clock")[0].now - before == 3 * 86_400


@pytest.mark.parametrize(("couronne", "who"), [(False, "The police arrive"), (True, "The gang arrives")])
def test_a_civil_site_says_who_is_coming(table, couronne, who):
    edit(table, table.entities("site")[0].id, category="civil", couronne=couronne, guards=[])
    table.gm.act("alarm", [3, 3, 3])
    assert f"{who} 9 minutes" in table.gm.text(HEIST)


def test_a_site_whose_alert_is_over_can_still_be_locked_down(table):
    table.gm.act("alarm")
    table.gm.act("end_alert")
    assert "lockdown" in offered(table.gm.get(HEIST))


def test_a_skill_is_shown_in_french_and_rolled_with_its_bonus(table, ids, faces):
    gm = table.gm
    gm.client.cookies["language"] = "fr"
    assert 'id="id_skill" value="Sécurité"' in gm.get("do/check", actor=ids[0], skill="security").content.decode()
    faces(10)
    # Ines has +7.
    assert "= 17" in text_of(gm.tap("do/check", actor=ids[0], skill="Sécurité"))


def test_the_screen_can_be_blanked_while_a_guard_is_in_doubt(table):
    gm = table.gm
    gm.act("signal")
    press(gm, gm.get(HEIST), r"signal-[^\"]+")
    assert table.entities("site")[0].radio
    assert "signal" not in offered(gm.get(HEIST))


def test_a_patrol_is_picked_among_the_opposition(table, ids):
    table.gm.act("recon")
    table.gm.act("pick_advantage", advantage="patrol")
    form = table.gm.get(f"answer/remove_patrol/{table.entities('prompt')[0].id}").content.decode()
    assert ids[2] in form
    assert ids[0] not in form


def test_a_tap_is_said_to_place_whoever_is_on_no_map(table):
    table.gm.act("add_opponents", model="drone")
    assert "Tap a free square" in table.gm.text("table/stage")


def test_someone_dying_is_not_told_to_tap_a_square(table, ids):
    player = table.player("Ines")
    assert "tap a square" in player.text("table/stage")
    edit(table, ids[0], hp=-2)
    assert "tap a square" not in player.text("table/stage")


def test_the_odds_of_a_hazard_read_as_a_phrase(table, ids):
    edit(table, ids[0], hp=1)
    assert re.search(r"% to take down", table.gm.text("do/fire", targets=ids[0], odds=1))


def test_cover_is_named_once(table, ids):
    """Kader stands between Ines and the guard."""
    for target, at in zip(ids, ("E5", "F5", "H5"), strict=True):
        table.gm.act("place", target=target, at=at)
    fight(table, ids)
    stage = text_of(playing(table.gm, ids[0], target=ids[2]))
    assert "Cover (+4)" in stage
    assert "(cover" not in stage


def test_a_button_says_what_it_takes_of_the_turn(table, ids):
    assert "standard action" not in text_of(playing(table.gm, ids[0]))
    fight(table, ids)
    stage = text_of(playing(table.gm, ids[0]))
    assert "Total defence standard action" in stage
    assert "Kneel free action" in stage


def test_a_side_is_the_same_however_it_is_spelt(table, ids):
    ines, kader, _guard = ids
    edit(table, ines, side="Équipe")
    edit(table, kader, side="equipe")
    assert "Attack Kader, who is on the same side" in text_of(playing(table.gm, ines, target=kader))


def test_a_blast_warns_of_a_comrade_in_a_brawl_only_once_they_are_down(table, ids):
    ines, kader, _guard = ids
    table.gm.act("place", target=kader, at="G6")
    table.gm.act("place", target=ines, at="G1")
    table.gm.act("add_opponents")
    edit(table, table.id("Vigile 1"), npc=False, side=table.sheet("Kader").side)
    assert "it would catch Ines" in text_of(playing(table.gm, kader, square="G1"))
    table.gm.act("start_fight", [20, 5, 1], fighters=[kader, ines, table.id("Vigile 1")])
    assert "in the area: Ines" in text_of(playing(table.gm, kader, square="G1"))
    assert "it would catch" not in text_of(playing(table.gm, kader, square="G1"))
    edit(table, ines, hp=-2)
    assert "it would catch Ines" in text_of(playing(table.gm, kader, square="G1"))


def test_a_foe_is_said_to_be_provoked_once_in_a_turn(table, ids):
    ines, _kader, guard = ids
    edit(table, guard, gear=["baton"], traits=["combat_reflexes"], dexterity=18)
    for target, at in ((ines, "G5"), (guard, "H5")):
        table.gm.act("place", target=target, at=at)
    fight(table, ids)
    assert "1 square provokes Vigile" in text_of(playing(table.gm, ines, square="G6"))
    table.gm.act("move", actor=ines, to="G6")
    table.gm.act("answer", prompt=table.entities("prompt")[0].id, reply={"decline": True})
    assert "1 square" in (stage := text_of(playing(table.gm, ines, square="G5")))
    assert "provokes" not in stage


def test_what_the_rules_would_refuse_has_no_button(table, ids):
    ines, kader, _guard = ids
    assert {"rest", "clinic"} <= offered(table.gm.get(f"sheets/{kader}"))
    fight(table, ids)
    assert not {"rest", "clinic"} & offered(table.gm.get(f"sheets/{kader}"))
    assert "delay" in offered(playing(table.gm, ines))
    table.gm.act("total_defence", actor=ines)
    assert "delay" not in offered(playing(table.gm, ines))


def test_without_a_map_the_foes_to_tick_are_in_sight(table, ids, mapless):
    assert "<details open>" in table.gm.get("do/move", actor=ids[0]).content.decode()
