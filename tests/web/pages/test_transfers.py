from dataclasses import replace
from io import BytesIO

from paravent.store.models import Campaign
from paravent.text.message import message
from paravent.web.hosting.auto_backups import AutoBackups
from tests.web.people import Table, text_of


def test_a_campaign_leaves_by_the_menu_and_comes_back_by_the_home_page(db):
    table = Table("gumshoe")
    file, entries = b"".join(table.gm.get("export").streaming_content), table.entries
    Campaign.objects.all().delete()
    refused = table.gm.post("/import", campaign=BytesIO(file[:-9]))
    assert (refused.status_code, Campaign.objects.count()) == (422, 0)
    assert "damaged or incomplete" in text_of(refused)
    assert f"with {len(entries)} entries" in text_of(table.gm.post("/import", campaign=BytesIO(file)))
    assert table.entries == entries
    assert table.gm.get().status_code == 200


def test_a_removed_campaign_comes_back_whole_from_the_copy_kept(db, settings, tmp_path):
    settings.HOSTING = replace(settings.HOSTING, backups=tmp_path / "stick")
    table, other = Table("cyber"), Table("cyber")
    before, others = (b"".join(each.gm.get("export").streaming_content) for each in (table, other))
    player = table.player(table.campaign.seats.filter(is_gm=False).first().name)
    said = text_of(table.gm.post("remove", name=table.campaign.name.upper()))
    (kept,) = (tmp_path / "stick").iterdir()
    assert kept.name in said
    assert (player.get().status_code, list(Campaign.objects.all())) == (302, [other.campaign])
    assert b"".join(other.gm.get("export").streaming_content) == others
    table.gm.post("/import", campaign=BytesIO(kept.read_bytes()))
    assert b"".join(table.gm.get("export").streaming_content) == before


def test_an_import_over_a_campaign_says_what_became_of_the_seats(db):
    table = Table("epsilon")
    file = b"".join(table.gm.get("export").streaming_content)
    table.gm.post(f"seats/{table.seat('Ada').id}/dismiss")
    assert "the file’s opens nothing: Ada." in text_of(table.gm.post("/import", campaign=BytesIO(file)))


def test_a_campaign_stays_without_its_name_or_without_a_copy(db, settings, tmp_path):
    settings.HOSTING = replace(settings.HOSTING, backups=tmp_path / "unplugged" / "stick")
    table = Table("epsilon")
    assert "not the name" in text_of(table.gm.post("remove", name="Another"))
    assert "Cannot make a backup" in text_of(table.gm.post("remove", name=table.campaign.name))
    assert table.entries


def test_game_masters_alone_are_told_that_backups_fail(db, monkeypatch):
    table = Table("epsilon")
    monkeypatch.setattr(AutoBackups, "failure", message("backup.failed", folder="/stick", cause=message("cause.full")))
    assert "Cannot make a backup in /stick: the disk is full" in table.gm.text()
    assert "/stick" not in table.player(table.campaign.seats.filter(is_gm=False).first().name).text()
