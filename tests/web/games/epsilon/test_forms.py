"""The screens offer what makes sense now, and little else."""

import html
import re

import pytest

from tests.web.people import text_of


def offered(response, name):
    """The titles of a list's choices, or of a group's boxes."""
    page = response.content.decode()
    if select := re.search(rf'<select name="{name}".*?</select>', page, re.DOTALL):
        titles = re.findall(r'<option value="[^"]+"[^>]*>([^<]*)', select[0])
    else:
        titles = re.findall(rf'<input type="checkbox" name="{name}"[^>]*>([^<]*)', page)
    return [html.unescape(title).strip() for title in titles]


def fight_id(table):
    return table.entities("fight")[-1].id


def test_a_player_is_offered_their_own_skills_while_they_can_act(table):
    ada = table.player("Ada")
    skills = re.findall(r'<button name="skill" value="([^"]*)"', ada.get().content.decode())
    assert skills == ["Discrétion", "Électronique", "firearms", "melee"]
    table.gm.act("edit", target=table.id("Ada"), values={"hp": 0})
    assert "uses a skill" not in ada.text()


@pytest.mark.parametrize(
    ("do", "field", "names"),
    [
        ("join_fight", "actor", ["Tireur embusqué (hidden)"]),
        ("leave_fight", "actor", ["Ada", "Bruno", "Cheffe de quart", "Vigile"]),
        ("seize_turn", "actor", ["Bruno", "Cheffe de quart"]),
        ("bleed", "target", ["Ada", "Cheffe de quart", "Vigile"]),
    ],
)
def test_running_a_fight_offers_only_those_concerned(table, do, field, names):
    table.gm.act("edit", target=table.id("Vigile"), values={"hp": 0})
    table.gm.act("bleed", target=table.id("Bruno"))
    assert offered(table.gm.get(f"do/{do}", fight=fight_id(table)), field) == names


def test_a_turn_is_delayed_only_until_after_someone_who_has_yet_to_act(table):
    for name in ("Ada", "Vigile"):
        table.gm.act("end_turn", actor=table.id(name))
    assert offered(table.player("Bruno").get("do/delay", actor=table.id("Bruno")), "after") == ["Cheffe de quart"]
    table.gm.act("end_turn", actor=table.id("Bruno"))
    assert "do/delay" not in table.gm.get().content.decode()


def test_a_player_is_not_offered_a_target_that_would_be_refused(table):
    ada = table.player("Ada")
    assert offered(ada.get("do/opposed"), "target") == ["Bruno", "Cheffe de quart", "Vigile"]
    assert offered(ada.get("do/declare"), "target") == []


def test_a_fight_takes_only_those_ticked_and_hidden_npcs_start_unticked(table):
    table.gm.act("end_fight")
    page = table.gm.get("do/start_fight").content.decode()
    ticked = set(re.findall(r'name="fighters" value="(\w+)"[^>]* checked', page))
    assert ticked == {table.id(name) for name in ("Ada", "Bruno", "Cheffe de quart", "Vigile")}
    assert table.gm.post("do/start_fight").status_code == 422


def test_time_passes_for_the_fight_under_way_unless_told_otherwise(table):
    assert f'value="{fight_id(table)}" selected' in table.gm.get("do/wait").content.decode()
    table.gm.act("end_fight")
    assert "Time passes for" not in table.gm.text("do/wait")
    assert table.gm.post("do/wait", minutes=3, fight="").status_code == 302


def test_a_fight_with_no_name_goes_by_its_fighters_only_beside_another(table):
    table.gm.act("end_fight")
    table.gm.act("start_fight", fighters=[table.id("Ada"), table.id("Vigile")])
    assert "Ada is up — The fight" in table.gm.text("table/waiting")
    table.gm.act("start_fight", fighters=[table.id("Bruno"), table.id("Cheffe de quart")])
    assert "Ada is up — Ada, Vigile" in table.gm.text("table/waiting")


def test_a_rule_is_found_first_by_its_title(table):
    page = table.gm.get("rules", q="dodge")
    assert "Dodge" in re.search(r"<h3>(.*?)</h3>", page.content.decode())[1]


def test_a_lone_enemy_is_attacked_in_one_tap(table):
    assert 'name="weapon"' not in table.player("Ada").get().content.decode()
    table.gm.act("leave_fight", actor=table.id("Cheffe de quart"))
    page = table.player("Ada").get().content.decode()
    assert f'value="{table.id("Vigile")}" checked' in page
    assert 'name="weapon"' in page


def test_out_of_turn_there_is_no_attack_to_prepare(table):
    page = table.player("Bruno").get().content.decode()
    assert 'name="target"' not in page
    assert 'name="skill"' in page


def test_the_game_master_sees_whether_an_attack_will_wait_for_its_player(table):
    table.gm.act("end_fight")
    ada, vigile = table.id("Ada"), table.id("Vigile")

    def aiming():
        return table.gm.text("table/stage", actor=vigile, chosen_for=vigile, target=ada)

    assert "The attack will wait for Ada" in aiming()
    table.player("Ada").act("preroll_defence", actor=ada, count=3)
    assert "3 defences ahead" in aiming()
    assert "settled at once" in aiming()
    assert "3 defences ahead" not in table.player("Bruno").text("table/stage")


def test_forms_say_what_a_newcomer_could_not_guess(table):
    assert "attacks need not wait for you" in table.player("Ada").text("do/preroll_defence")
    editing = f"sheets/{table.id('Ada')}/edit"
    assert "Correct that roll" in table.gm.text(editing)
    assert "Correct that roll" not in table.player("Ada").text(editing)


def test_out_of_turn_an_npc_may_only_dodge(table):
    table.gm.act("end_turn", actor=table.id("Ada"))
    fight = table.entities("fight")[-1]
    npc = next(id for id in (table.id("Vigile"), table.id("Cheffe de quart")) if id != fight.turn)
    page = table.gm.get("table/stage", moment=f"{fight.id}.{fight.round}.{fight.turn}", actor=npc).content.decode()
    assert f'id="dodge-{npc}"' in page
    assert 'name="target"' not in page


@pytest.mark.parametrize("dodging", [False, True])
def test_a_defender_is_offered_a_dodge_unless_already_dodging(table, dodging):
    ada = table.id("Ada")
    table.gm.act("dodge" if dodging else "end_turn", actor=ada)
    table.gm.act("attack", [3, 4], actor=table.id("Vigile"), target=ada, weapon="heavy_pistol")
    waiting = table.player("Ada").text("table/waiting")
    assert "Defend" in waiting
    assert ("Dodge" in waiting) is not dodging


@pytest.mark.parametrize(("key", "unfolded"), [("slug", True), ("stun", False)])
def test_a_rows_form_hides_no_option_that_the_row_sets(table, key, unfolded):
    page = table.gm.get("house/rows/ammunition", key=key)
    assert "Damage in place of the weapon’s" in text_of(page)
    assert ("<details open>" in page.content.decode()) is unfolded


def test_a_saved_row_leads_back_to_its_table(table):
    saved = table.gm.post("house/rows/ammunition", name="Dum-dum", extra="2")
    assert saved.url.endswith(f"/house?done={table.entries[-1]}#ammunition")


def test_a_secret_npcs_typed_dice_are_marked_so_for_the_forum_too(table):
    table.gm.act("end_fight")
    table.gm.act("attack", [6, 5], actor=table.id("Cheffe de quart"), target=table.id("Ada"), weapon="fists")
    assert "2d6 (6, 5) + ? (typed" in table.stranger().text(f"/p/{table.entries[-1]}")
