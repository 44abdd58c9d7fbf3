"""What the game master prepares ahead, and what is hidden, as the players' pages show it."""

import re
from types import SimpleNamespace

import pytest

from paravent.store.models import StoredFile
from paravent.web.maps.token_labels import token_labels
from tests.small_lab import in_small_lab
from tests.web.people import Table

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def table():
    return in_small_lab(Table("cyber"))


def field(response, name):
    return re.search(rf'<input[^>]*name="{name}"[^>]*>', response.content.decode())[0]


def token(name, *, hidden=False):
    return SimpleNamespace(id=name, name=name, hidden=hidden)


def all_that_ines_reads(table):
    return " ".join(table.player("Ines").text(page) for page in ("", "cyber/operation", "sheets", "journal"))


def test_a_new_site_is_unknown_until_the_team_enters_it(table):
    assert 'name="here"' not in table.gm.get("sheets/new/site").content.decode()
    table.gm.post("sheets/new/site", name="Tour Mirage")
    table.gm.act("leave_site")
    assert "checked" not in field(table.gm.get("sheets/new/site"), "here")
    assert "checked" in field(table.gm.get("do/add_opponents"), "hidden")
    table.gm.post("sheets/new/site", name="Dock Mirage")
    assert "Mirage" not in all_that_ines_reads(table)
    assert "Enter the site Tour Mirage" in table.gm.text()
    assert "Enter the site" not in all_that_ines_reads(table)
    table.gm.tap("do/enter_site", site=table.id("Tour Mirage", "site"))
    assert "Tour Mirage" in table.player("Ines").text("cyber/operation")
    assert "Dock" not in all_that_ines_reads(table)
    assert "Leave the site" in table.gm.text("cyber/operation")


def test_the_form_of_a_site_does_not_move_the_team(table):
    site = table.entities("site")[0]
    assert site.here
    assert 'name="here"' not in table.gm.get(f"sheets/{site.id}/edit").content.decode()


def test_a_hidden_map_is_drawn_for_the_game_master_alone(table):
    table.gm.act("hide_map")
    assert [b'id="map"' in each.get(square="I5").content for each in (table.gm, table.player("Ines"))] == [True, False]
    assert "I5" not in table.player("Ines").text(f"sheets/{table.id('Vigile')}")
    assert "Show it now" in table.gm.text()


def test_the_picture_of_a_hidden_map_is_not_served_to_players(table):
    table.gm.act("hide_map")
    StoredFile.objects.create(id="vault", campaign=table.campaign, data=b"pixels")
    table.gm.act("set_plan", plan="vault")
    tile = f"maps/{table.entities('map')[0].id}/tiles/0/0/0"
    assert [each.get(tile).status_code for each in (table.gm, table.player("Ines"))] == [200, 404]


def test_the_form_that_resizes_the_map_starts_from_its_size(table):
    form = table.gm.get("do/set_map")
    assert ('value="14"' in field(form, "width"), 'value="10"' in field(form, "height")) == (True, True)


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Ines", "Vigile 1", "Vigile 2"], ["In", "V1", "V2"]),
        (["Vigile 1", "Vigile 2", "Voyou 1"], ["Vi1", "V2", "Vo1"]),
        (["Marc", "Marie"], ["Mc", "Mi"]),
        (["Léa", "Lena"], ["La", "Ln"]),
        (["Vigile 10", "Vigile 100"], ["V10", "V100"]),
    ],
)
def test_tokens_are_labelled_by_what_tells_their_names_apart(names, labels):
    found = token_labels([token(name) for name in names])
    assert [found[name] for name in names] == labels


def test_no_two_tokens_share_a_label_and_a_hidden_one_changes_none():
    names = ["A", "A!", "A?", "A 1", "A 01", "A1", "Al", "Al 1", "Ali", "Alix", "Al B", "7", "7 7", "V 1001", "V 2001"]
    tokens = [token(name) for name in names]
    for hidden in tokens:
        seen = [each for each in tokens if each is not hidden]
        labels = token_labels([token(hidden.name, hidden=True), *seen])
        assert len(set(labels.values())) == len(names)
        assert token_labels(seen).items() <= labels.items()


def test_hidden_fighters_cannot_be_named_counted_or_found_on_a_players_pages():
    def pages(lurkers):
        table = in_small_lab(Table("cyber"))
        for name, at in lurkers.items():
            table.gm.act("create", kind="character", values={"name": name, "npc": True, "hidden": True, "at": at})
        fighters = [table.id(name) for name in ("Kader", *lurkers, "Ines", "Vigile")]
        table.gm.act("start_fight", fighters=fighters, dice=[20, *[15, 14][: len(lurkers)], 5, 1])
        for name in ("Kader", *lurkers):
            table.gm.act("end_turn", actor=table.id(name))
        ines, chosen = table.player("Ines"), {"chosen_for": table.id("Ines"), "target": table.id("Vigile")}
        texts = [ines.text(square=square, **chosen) for square in ("C7", "F6")]
        texts += [
            ines.text(page, actor=table.id("Ines")) for page in ("cyber/operation", "sheets", "do/delay", "do/attack")
        ]
        return [re.sub(r"\d\d? \w+( \d{4})?, \d\d:\d\d", "", text) for text in texts]

    assert pages({"Vipère": "C7"}) == pages({"Ombre": "F6", "Spectre": "B6"})


@pytest.mark.parametrize("plan", ["Zoé", "a/b"])
def test_a_plan_that_is_no_picture_leaves_the_table_open(table, plan):
    table.gm.act("set_plan", plan=plan)
    assert table.gm.get().status_code == 200
