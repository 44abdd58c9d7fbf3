import html
import re

import pytest

from paravent.web.screens import Screens
from tests.web.people import hidden_field, text_of


def shoot(table, **options):
    return {"actor": table.id("Ada"), "target": table.id("Vigile"), "weapon": "light_pistol"} | options


def copied(response):
    return [html.unescape(text) for text in re.findall(r'data-copy="([^"]*)"', response.content.decode())]


def test_each_weapon_shows_its_odds_before_the_roll(table):
    # 2d6 beats 2d6 by 2 in 435 ways out of 1,296, and by 3 in 310; looses and barakas add less than a point.
    table.gm.act("edit", target=table.id("Vigile"), values={"hp": 1, "armour": 0})
    stage = table.player("Ada").text("table/stage", chosen_for=table.id("Ada"), target=table.id("Vigile"))
    assert "Light pistol 1d6+1 → Vigile 34% to hit34% to drop" in stage
    assert "Knife 1d6−1 → Vigile 25% to hit25% to drop" in stage


def test_a_game_with_no_screens_shows_the_order_of_turns_without_the_hidden(table, monkeypatch):
    monkeypatch.setattr("paravent.web.auth.seat_context.screens_of", lambda system: Screens())
    table.gm.act("edit", target=table.id("Vigile"), values={"hidden": True})
    assert "Vigile" in table.gm.text("table/stage")
    stage = table.player("Ada").get("table/stage").content.decode()
    assert re.search('<li aria-current="step">(<[^>]*>)*Ada</span></li>', stage)
    assert "Vigile" not in stage


def test_options_go_only_to_the_weapons_that_take_them(table, faces):
    faces(6, 5, 1, 2, 4)
    response = table.player("Ada").tap(
        "epsilon/attack", **shoot(table, weapon="knife", ammunition="explosive", scope=2)
    )
    assert "Vigile loses 3 HP (9 → 6)" in text_of(response)


@pytest.mark.parametrize("faulty", [{"attack_penalty": -1}, {"second_weapon": "knife", "second_target": "gone"}])
def test_an_attack_with_a_faulty_option_is_refused_and_not_rolled_without_it(table, faulty):
    table.gm.act("edit", target=table.id("Ada"), values={"ambidextrous": True})
    before = len(table.entries)
    table.player("Ada").tap("epsilon/attack", **shoot(table, **faulty))
    assert len(table.entries) == before


def test_a_form_sent_twice_acts_once_and_a_changed_one_acts_again(table):
    ada, before = table.player("Ada"), len(table.entries)
    first, second = (text_of(ada.tap("do/roll", once="same", formula="1d10000")) for _ in range(2))
    assert (first, len(table.entries)) == (second, before + 1)
    ada.tap("do/roll", once="same", formula="1d6")
    assert len(table.entries) == before + 2


def test_an_answer_sent_twice_acts_once(table):
    table.gm.act("demand_roll", actor=table.id("Ada"), skill="Discrétion", difficulty=7)
    ada, before = table.player("Ada"), len(table.entries)
    assert "Waiting for you Ada must roll: Discrétion, difficulty 7" in ada.text()
    assert "Roll72% to succeed" in ada.text()  # 2d6+1 reaches 7 in 26 ways out of 36
    path = f"answer/demanded_roll/{table.entities('prompt')[0].id}"
    assert [ada.tap(path, once="same").status_code for _ in range(2)] == [200, 200]
    assert len(table.entries) == before + 1


def test_whoever_answers_too_late_is_told_that_the_answer_is_no_longer_awaited(table):
    table.gm.act("demand_roll", actor=table.id("Ada"), skill="Discrétion", difficulty=7)
    ada, path = table.player("Ada"), f"answer/demanded_roll/{table.entities('prompt')[0].id}"
    table.gm.tap(path)
    before = len(table.entries)
    for late in (ada.tap(path), ada.get(path)):
        assert "This answer is no longer awaited" in text_of(late)
    assert len(table.entries) == before


def test_the_api_acts_once_per_key(table):
    body = {"fields": {"formula": "1d10000"}}
    assert table.gm.api("actions/roll", body, key="k").json() == table.gm.api("actions/roll", body, key="k").json()


def test_editing_a_sheet_keeps_a_wound_taken_while_the_form_was_open(table):
    path = f"sheets/{table.id('Vigile')}/edit"
    shown = hidden_field(table.gm.get(path), "as_shown")
    table.gm.act("attack", dice=[6, 5, 1, 2, 3], **shoot(table))
    form = {"name": "Vigile", "side": "Sécurité", "npc": "on", "open_sheet": "on", "hp": 9, "max_hp": 9, "reaction": 3}
    form |= {"strength": 3, "armour": 4, "gear": ["heavy_pistol", "shock_baton", ""], "as_shown": shown}
    form |= {"skills.name": ["Firearms", "Melee", "Observation", ""], "skills.score": [1, 1, 1, ""]}
    assert table.gm.post(path, **form).status_code == 302
    assert (table.sheet("Vigile").hp, table.sheet("Vigile").armour) == (5, 4)
    assert "Sheet corrected, Vigile: Armour 1 → 4." in table.player("Ada").text("journal")


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(table):
    response = table.gm.post("sheets/new/character", name="ÀDA", notes="longue histoire")
    assert response.status_code == 422
    assert "already taken" in text_of(response)
    assert "longue histoire" in text_of(response)


def test_clones_are_numbered_and_hiding_takes_one_tap(table):
    table.gm.post("do/clone", target=table.id("Vigile"), copies=2)
    table.gm.post(f"sheets/{table.id('Vigile 3')}/edit", only="hidden", hidden="on")
    assert table.sheet("Vigile 3").gear == ("heavy_pistol", "shock_baton")
    sheets = table.player("Ada").text("sheets")
    assert ("Vigile 2" in sheets, "Vigile 3" in sheets) == (True, False)


def test_a_weapon_added_to_the_house_rules_can_be_carried_and_then_not_deleted(table):
    assert table.gm.post("house/rows/weapons", name="Hache", skill="Melee", damage="2d6").status_code == 302
    assert re.search("Hache changed +Melee 2d6", table.player("Ada").text("house"))
    table.gm.act("edit", target=table.id("Ada"), values={"gear": ["hache"]})
    assert "still on a sheet: Ada" in text_of(table.gm.tap("do/delete_row", table="weapons", key="hache"))
    assert "cannot be read" in text_of(
        table.gm.post("house/rows/weapons", name="Bêche", skill="Melee", damage="1d6 2d6)")
    )


def test_a_permanent_link_shows_public_lines_the_answer_and_a_later_undo(table):
    table.gm.act("end_fight")
    chief = {"actor": table.id("Cheffe de quart"), "target": table.id("Ada"), "weapon": "fists"}
    entry = table.gm.act("attack", dice=[2, 3], **chief)["id"]
    table.gm.act("answer", dice=[4, 5], prompt=table.entities("prompt")[0].id)
    reader = table.stranger()
    page = reader.text(f"/p/{entry}")
    assert "Cheffe de quart, attack: 2d6 (2, 3) + ?" in page
    assert "The attack misses Ada." in page
    assert "undone" not in page
    table.gm.tap("do/undo", entry=entry)
    assert reader.text(f"/p/{entry}").count("undone") == 2
    assert len(entry) >= 24


def test_a_redo_is_offered_until_it_is_done(table):
    entry = table.gm.act("attack", dice=[1, 2, 5, 6], **shoot(table))["id"]
    table.gm.act("undo")
    assert "Play again on the same dice" in table.gm.text("journal")
    table.gm.tap("do/redo", entry=entry)
    assert "Play again on the same dice" not in table.gm.text("journal")


def test_a_secret_entry_has_no_permanent_link_and_no_copy(table):
    entry = table.gm.act("check", actor=table.id("Tireur embusqué"), skill="Discrétion")["id"]
    assert table.stranger().get(f"/p/{entry}").status_code == 404
    assert not any("Tireur" in text for text in copied(table.gm.get("journal")))


def test_the_game_master_copies_only_what_anyone_may_read(table):
    entry = table.gm.act("attack", dice=[3, 4, 5, 6], **shoot(table, target=table.id("Cheffe de quart")))["id"]
    page = table.gm.get("table/journal")
    assert "2d6 (5, 6) + REACTION 1 + armour 2 = 14" in text_of(page)
    bbcode, discord = copied(page)[:2]
    assert "[b]Cheffe de quart[/b], defence: 2d6 (5, 6) + ?" in bbcode
    assert f"[url=http://testserver/p/{entry}]" in bbcode
    assert "**Cheffe de quart**, defence: 2d6 (5, 6) + ?" in discord


def test_real_dice_are_asked_for_by_name_and_commit_only_when_complete(table, faces):
    ada, before = table.player("Ada"), table.entries
    table.gm.post(f"seats/{table.seat('Ada').id}", name="Ada", characters=[table.id("Ada")], may_type_dice="on")
    ada.post("dice/real", real_dice="on")
    assert ada.tap("epsilon/attack", **shoot(table)).status_code == 202

    def supply(asked, **fields):
        page = ada.get("dice")
        assert asked in text_of(page)
        assert table.entries == before
        return ada.post("dice", digest=hidden_field(page, "digest"), held=hidden_field(page, "held"), **fields)

    assert "A d6 cannot show 7" in text_of(supply("Ada, attack — 2d6", face0=7, face1=1))
    faces(1, 2)  # the guard's defence is not hers to roll
    supply("Ada, attack — 2d6", face0=6, face1=5)
    assert "Ada is typing in real dice — Attack 6 5" in table.gm.text()
    faces()
    supply("Ada, damage — 1d6", faces="4")
    journal = ada.text("journal")
    assert "2d6 (6, 5) + Firearms 2 = 13 (typed in)" in journal
    assert "2d6 (1, 2) + REACTION 3 + armour 1 = 7 §" in journal
    assert table.sheet("Vigile").hp == 4


def test_a_player_who_is_not_allowed_real_dice_gets_the_servers(table):
    ada = table.player("Ada")
    ada.post("dice/real", real_dice="on")
    assert "Ada rolls 1d6" in text_of(ada.tap("do/roll", formula="1d6"))


def test_the_rule_reference_is_searched_without_accents_and_marks_rulings(table):
    reader = table.stranger()
    reader.client.cookies["language"] = "fr"
    page = reader.text("/rules/epsilon", q="PRECISION rafale")
    assert "1d6 de plus" in page
    assert "Notre arbitrage" in page
    assert "Deux 6 donnent" not in page


def test_times_are_in_the_campaigns_zone(table):
    from paravent.web.pages.template_filters import moment

    table.campaign.time_zone = "America/Montreal"
    assert moment(86_400 + 3 * 3_600, table.campaign) == "1 janv. 1970, 22:00"
