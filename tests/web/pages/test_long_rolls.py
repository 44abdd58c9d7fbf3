import re
from importlib import import_module

import pytest
from django.apps import apps

from paravent.engine.model.seats import GM_ONLY
from paravent.engine.play.journal import Line, Wording
from paravent.library import roll
from paravent.store.ledger.stored import entry_of
from paravent.store.models import StoredEntry
from paravent.text.message import message
from tests.web.people import Table


@pytest.mark.parametrize("formula", ["3000d6", "3000 @ 1d6"])
def test_the_table_stays_small_and_every_die_is_one_link_away(db, formula):
    table = Table("epsilon")
    usual, faces = len(table.gm.get().content), [1 + n * n % 6 for n in range(3000)]
    entry = table.gm.act("roll", faces, formula=formula)
    assert len(entry["lines"][0]["text"]) < 300
    for page in (table.gm.get(), table.gm.get("journal"), table.stranger().get(f"/p/{entry['id']}")):
        assert len(page.content) < usual + 6_000
        assert f'href="/p/{entry["id"]}/dice"'.encode() in page.content
    whole = table.stranger().text(f"/p/{entry['id']}/dice")
    assert list(map(int, re.findall(r"(?<=[( ])\d(?=[,)])(?!,\d)", whole))) == faces


def test_a_secret_roll_shows_its_dice_only_to_those_who_read_it(db):
    table = Table("epsilon")
    entry = table.gm.act("create", kind="character", values={"name": "Secret", "npc": True, "hidden": True})["id"]
    row = StoredEntry.objects.get(id=entry)
    secret = Wording(message("tray.rolls", who="GM", roll=roll("500d6").arithmetic), GM_ONLY)
    row.json = entry_of(row).changed({"lines": (Line("", (secret,)),)}).model_dump_json()
    row.save()
    readers = (table.gm, table.player("Ada"), table.stranger())
    assert [reader.get(f"/p/{entry}/dice").status_code for reader in readers] == [200, 404, 404]


def test_the_table_never_parses_the_stored_faces_even_of_an_earlier_release(db):
    table = Table("epsilon")
    entry = table.gm.act("roll", formula="3000d6")
    StoredEntry.objects.update(abridged=None)
    import_module("paravent.store.migrations.0004_corrections").abridge_entries(apps, None)
    StoredEntry.objects.filter(id=entry["id"]).update(json="not to be read")
    assert "and 2,980 more" in table.gm.text()
