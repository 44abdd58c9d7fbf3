"""What the pages of every tabletop game keep within reach."""

import re

import pytest
from django.template.loader import get_template

from paravent.engine.model.fields import describe
from paravent.system import load_system, system_ids
from tests.web.people import Table, hidden_field


@pytest.fixture
def table(db):
    return Table("cyber")


def top_bar(response):
    return re.search(r'<header class="top".*?</header>', response.content.decode(), re.DOTALL)[0]


def test_the_switch_for_real_dice_is_at_the_top_of_every_page(table):
    for path in ("", "sheets", "do/check"):
        assert 'name="real_dice"' in top_bar(table.gm.get(path))
    table.campaign.seats.update(may_type_dice=False)
    assert "real_dice" not in top_bar(table.player("Ines").get())
    assert "real_dice" not in top_bar(Table("extranet").gm.get("journal"))


def test_a_result_can_be_undone_from_its_notice_by_the_game_master_alone(table):
    ines = table.id("Ines")
    assert "do/undo" not in table.player("Ines").tap("do/kneel", actor=ines).content.decode()
    notice = table.gm.tap("do/drop_prone", actor=ines).content.decode()
    assert re.search(f'do/undo" hx-vals="[^"]*{table.entries[-1]}', notice)
    ids = re.findall(r' id="([^"]+)"', table.gm.get(done=table.entries[-1]).content.decode())
    assert len(ids) == len(set(ids))


def test_a_form_names_the_sheet_that_it_acts_on(table):
    assert "— Vigile" in table.gm.text("do/clone", target=table.id("Vigile"))
    assert table.gm.get("do/clone", target="nobody").status_code == 200


def test_each_chapter_of_the_rules_is_one_tap_away(table):
    page = table.gm.get("rules").content.decode()
    chapters = re.findall(r'<h2 id="([^"]+)"', re.search("<main.*</main>", page, re.DOTALL)[0])
    assert len(chapters) > 1
    assert re.findall(r'href="#(chapter-\d+)"', page) == chapters


def test_a_sheet_sets_out_its_large_numbers(table):
    assert "12,000" in table.gm.text(f"sheets/{table.id('Kader')}")


@pytest.mark.parametrize(("shown", "back"), [("http://host{}sheets#top", "sheets"), ("http://host//elsewhere", "")])
def test_one_real_die_is_one_tap_and_leads_back_to_the_same_page(table, shown, back):
    gm = table.gm
    gm.post("dice/real", real_dice="on")
    headers = {"HX-Request": "true", "HX-Current-URL": shown.format(gm.address(""))}
    gm.client.post(gm.address("do/roll"), {"formula": "1d20"}, headers=headers)
    page = gm.get("dice")
    assert '<button name="face0" value="17">' in page.content.decode()
    sent = gm.post("dice", digest=hidden_field(page, "digest"), held=0, face0=17)
    assert sent.url == f"{gm.address(back)}?done={table.entries[-1]}"


def test_a_table_row_says_no_to_what_others_have(db):
    assert "Enclosed no" in Table("gumshoe").gm.text("house")


@pytest.mark.parametrize("system", system_ids())
def test_no_field_hides_what_the_page_reads_from_its_form(system):
    """In a template, `form.x` is the field x if there is one."""
    page = get_template("forms/page.html").template.source
    game = load_system(system)
    models = (*game.actions.values(), *game.sheets.values(), game.house, *game.house.tables().values())
    assert {name for model in models for name in describe(model)} & set(re.findall(r"form\.(\w+)", page)) == set()
