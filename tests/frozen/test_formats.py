"""What each release stored, which every later one must open whole. `freeze.py` says how to add a format."""

import dataclasses
import gzip
import json
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest

from paravent.dice.faces import GivenFaces
from paravent.engine.corrections.undo import Redo, Undo
from paravent.engine.play.game import Occasion
from paravent.engine.play.journal import Entry
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.play.runner import perform
from paravent.store.database.formats import FORMAT
from paravent.store.ledger.stored import StoredLedger
from paravent.store.maintenance.consistency import faults_of
from paravent.store.models import StoredEntry
from paravent.store.transfer import exporting, importing
from paravent.store.transfer.saving_imports import admit
from paravent.story.bundles.document import read
from paravent.system import load_system
from paravent.systems.extranet.downtime.sector_control import SectorResult
from tests.browser.table import PASSWORD
from tests.properties.wording import faults_in
from tests.servers.browsing import Browser
from tests.servers.event import ForkedSite

FOLDERS = {format: Path(__file__).with_name(f"format-{format}") for format in range(1, FORMAT + 1)}
EXPORTS = [file for folder in FOLDERS.values() for file in sorted(folder.glob("*.paravent"))]
KEPT = ("campaign", "seat", "storedentry", "storedentity", "undoing", "readership", "draft", "picture")
KEPT_FROM_6 = ("keptitem", "tablelink", "arrival")
KEPT_FROM_7 = ("screenlink",)
KEPT_FROM_8 = ("discordsetup", "discorduser", "discordcontrol", "sentmessage")  # a backup leaves out the outbox
# No longer stored, but worked out from the sheets.
NOW_DERIVED = {
    ("character", 1): ("failed", "tasks", "failed_openly", "failed_under_heat", "failed_earlier"),
    ("order", 1): ("credits", "goods"),
    ("fate", 1): [
        *(field.name for field in dataclasses.fields(SectorResult) if field.name != "sector"),
        "new_holder",
        "freed",
    ],
}


def rows(folder, query):
    with closing(sqlite3.connect(folder / "paravent.sqlite3")) as database:
        return database.execute(query).fetchall()


def within(old, new):
    """Every value that was stored is still there. A later format may add fields, and upgrade an action that waits."""
    if isinstance(old, dict) and old.keys() == {"do", "version", "fields"}:
        return old["do"] == new["do"] and old["version"] <= new["version"] and within(old["fields"], new["fields"])
    if isinstance(old, dict):
        return all(name in new and within(value, new[name]) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def _query_of_all(folder, table):
    """A later format may add columns."""
    columns = rows(folder, f"SELECT name FROM pragma_table_info('store_{table}')")
    return f"SELECT {', '.join(name for (name,) in columns)} FROM store_{table}"


@pytest.fixture(scope="module", params=FOLDERS)
def frozen(request, tmp_path_factory):
    site = ForkedSite(tmp_path_factory.mktemp("frozen") / "data")
    site.run("restore", FOLDERS[request.param] / "backup.zip")
    tables = KEPT + KEPT_FROM_6 * (request.param >= 6) + KEPT_FROM_7 * (request.param >= 7)
    tables += KEPT_FROM_8 * (request.param >= 8)
    site.format, site.queries = request.param, {table: _query_of_all(site.folder, table) for table in tables}
    site.stored = {table: rows(site.folder, query) for table, query in site.queries.items()}
    site.found = site.run("check")
    yield site
    site.close()


def test_it_is_backed_up_then_upgraded_and_keeps_every_row(frozen):
    campaigns = 8 if frozen.format < 5 else 9  # the story has a random game of its own
    assert (len(frozen.found["campaigns"]), frozen.found["faults"]) == (campaigns, [])
    assert {table: rows(frozen.folder, query) for table, query in frozen.queries.items()} == frozen.stored
    owners = "SELECT COUNT(DISTINCT campaign_id), COUNT(*) FROM store_seat WHERE is_owner"
    assert rows(frozen.folder, owners) == [(campaigns, campaigns)]
    kept = []
    for file in frozen.folder.glob("backups/*-before-upgrade.zip"):
        with ZipFile(file) as archive:
            kept.append(json.loads(archive.read("backup.json"))["format"])
    assert kept == [frozen.format] * (frozen.format < FORMAT)


def test_every_value_is_read_and_every_line_has_its_words(frozen):
    joined = "SELECT system_id, {} FROM store_{} JOIN store_campaign ON store_campaign.id = campaign_id"
    for id, text in rows(frozen.folder, joined.format("json", "storedentity")):
        stored = json.loads(text)
        fields = load_system(id).dump(load_system(id).load(stored))["fields"]
        derived = NOW_DERIVED.get((stored["kind"], stored["version"]), ())
        assert within({name: value for name, value in stored["fields"].items() if name not in derived}, fields), stored
    for id, version, text in rows(frozen.folder, joined.format("version, json", "storedentry")):
        entry = Entry.model_validate(Entry.upgraded(version, json.loads(text)))
        assert faults_in(load_system(id), [form.message for line in entry.lines for form in line.forms]) == []


def test_its_maps_keep_their_walls_cover_and_plan_with_their_tokens_and_an_old_one_has_no_fog(frozen):
    stored = [json.loads(text) for (text,) in rows(frozen.folder, "SELECT json FROM store_storedentity")]
    maps = [each for each in stored if each["kind"] == "map"]
    assert any(each["fields"]["walls"] and each["fields"]["cover"] for each in maps)
    for each in maps:
        old, opened = each["fields"], load_system("cyber").load(each)
        assert ([*opened.walls], [*opened.cover], opened.plan) == (old["walls"], old["cover"], old["plan"])
        assert frozen.format >= 7 or (opened.id, opened.fog, opened.thin_walls) == ("map", "off", "")
    placed = [each["fields"] for each in stored if each["kind"] == "character" and each["fields"].get("at")]
    indexed = rows(frozen.folder, "SELECT key FROM store_lookup WHERE key LIKE 'character/on:%'")
    assert (
        sorted(key for (key,) in indexed)
        == sorted(f"character/on:{each.get('on_map', 'map')}" for each in placed)
        != []
    )
    if frozen.format >= 7:
        assert any(each["fields"]["fog"] == "own" and each["fields"]["plan"] for each in maps)
        assert {"door", "exploration", "map_picture"} <= {each["kind"] for each in stored}


@pytest.mark.parametrize("folder", [FOLDERS[2], FOLDERS[6]], ids=lambda folder: folder.name)
def test_an_old_stroke_and_an_old_placing_are_undone_and_replayed(db, folder):
    campaign = admit(importing.read(BytesIO((folder / "cyber.paravent").read_bytes())), None)
    stored, ledger, met = StoredLedger(campaign), MemoryLedger(), set()
    entries = StoredEntry.objects.filter(campaign=campaign).order_by("number").values_list("id", flat=True)
    while met != {"draw", "place"}:
        ledger.append(record := stored.record(entries[len(ledger.records)]))
        met |= {record.entry.action["do"]} & {"draw", "place"}
    played = dict(ledger.entities)
    for number, action in enumerate([Undo(), Undo(), Redo(), Redo()]):
        perform(campaign.system, ledger, action, GivenFaces(()), Occasion(seed=str(number)))
        assert (ledger.entities == played) == (number == 3)


def test_every_item_of_its_library_is_read(frozen):
    items = rows(frozen.folder, "SELECT json FROM store_keptitem")
    assert len(items) == (4 if frozen.format >= 6 else 0)
    assert all(read(text).bundle.characters for (text,) in items)


def test_its_game_master_logs_in_sees_each_table_and_plays_on(frozen):
    waiting = (
        "SELECT system_id FROM store_campaign c JOIN store_storedentity ON c.id = campaign_id WHERE json LIKE '%{}%'"
    )
    assert len(set(rows(frozen.folder, waiting.format('"kind": "prompt"')))) == 4
    assert rows(frozen.folder, waiting.format('"kind": "timer"'))
    server = frozen.serve()
    browser = Browser(server)
    browser.submit("/login", username="MJ", password=PASSWORD)
    for campaign in frozen.found["campaigns"]:
        table, api = f"/c/{campaign['id']}/", f"/api/campaigns/{campaign['id']}/"
        for page in ("", "journal", "sheets", "house", "seats"):
            assert campaign["name"] in browser.open(table + page)
        latest = json.loads(browser.open(api + "journal"))[0]
        assert latest in json.loads(browser.open(f"{api}journal?{urlencode({'search': latest['lines'][0]['text']})}"))
        for prompt in json.loads(browser.open(api + "entities/prompt"))[:1]:
            browser.send(api + "actions/cancel_prompt", fields={"prompt": prompt["id"]})
    assert frozen.run("check")["faults"] == []
    assert server.log.read_text() == ""


@pytest.mark.parametrize("file", EXPORTS, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_an_export_is_imported_whole(db, file):
    campaign = admit(importing.read(BytesIO(file.read_bytes())), None)
    assert list(faults_of(campaign)) == []
    exporting.export(campaign, again := BytesIO())
    assert gzip.decompress(again.getvalue()).splitlines()[1:] == gzip.decompress(file.read_bytes()).splitlines()[1:]


def test_this_format_is_frozen_for_all_four_games_and_the_story():
    frozen = {file.stem for file in FOLDERS[FORMAT].glob("*.paravent")}
    assert frozen == {"cyber", "epsilon", "extranet", "gumshoe", "story"}
