"""Wherever a game master writes Markdown, a passage reaches no player."""

from io import BytesIO

from paravent.store.maintenance.consistency import faults_of
from paravent.store.models import Campaign
from tests.web.people import Table
from tests.web.story.test_notes import picture, players

# As Word breaks its lines and spaces its colons.
TEXT = "Harbour\vfog.\r\n\u00a0:\u00a0::mj\r\nZanzibar\r\n:::"


def test_the_api_gives_a_player_no_passage_of_a_scene_a_clue_or_a_recap(db):
    table = Table("gumshoe")
    gm, (player, _) = table.gm, players(table)[0]
    gm.act("prepare_scene", name="Quay", text=TEXT, gm_notes="Zanzibar")
    scene = table.id("Quay", "scene")
    gm.act("prepare_clue", scene=scene, name="Ticket", text=TEXT, abilities=["law"])
    gm.act("open_scene", scene=scene)
    gm.act("post_scene_text", scene=scene)
    gm.act("give_clue", clue=table.id("Ticket", "clue"), everyone=True)
    player.act("pin_to_board", subject=table.id("Ticket", "clue"))
    gm.act("write_in_recap", text=TEXT, everyone=True)
    item = table.entities("recap-edit")[-1].key
    for more in ("\nRain.\n:::mj\nZanzibar again\n:::", "\nWind."):  # from two tabs
        gm.act("write_in_recap", item=item, seen=TEXT, text=TEXT + more, everyone=True)
    gm.act("publish_recap")
    read = {kind: player.api(f"entities/{kind}").content.decode() for kind in table.campaign.system.entities}
    read |= {"journal": player.api("journal").content.decode()}
    assert all("Harbour\\nfog." in read[kind] for kind in ("scene", "clue", "recap"))
    assert [kind for kind in read if "Zanzibar" in read[kind]] == []
    assert player.api("journal?search=Zanzibar").json() == []


def test_an_import_keeps_a_notes_versions_and_who_opens_its_pictures(table):
    gm, (player, _) = table.gm, players(table)[0]
    seat = table.campaign.seats.filter(is_gm=False).order_by("name")[0]
    own, secret = picture(player, "red"), picture(gm, "blue")
    player.act("write_note", name="Diary", text=(text := f"![](attachment:{own})"))
    note = table.entities("note")[-1].id
    gm.act("edit_note", note=note, text=f"{text}\nRead.\n:::mj\n![](attachment:{secret})\n:::")

    def read():
        return [each.api(f"entities/{kind}").json() for each in (gm, player) for kind in ("note", "note_version")]

    before, export = read(), b"".join(gm.get("export").streaming_content)
    Campaign.objects.all().delete()
    gm.post("/import", campaign=BytesIO(export))
    player.post("/join", code=seat.code)
    assert read() == before
    assert [player.get(f"files/{id}").status_code for id in (own, secret)] == [200, 404]
    assert list(faults_of(table.campaign)) == []
