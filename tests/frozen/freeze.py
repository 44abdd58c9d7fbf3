"""Freezes today's format: `python -m tests.frozen.freeze`. Run it once for each new format, and never again."""

import json
import sqlite3
from base64 import b64encode
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.management import call_command
from PIL import Image

from paravent.dice.faces import RandomFaces
from paravent.engine.builtin.dice_tray import RollDice
from paravent.engine.model.views import CharacterView
from paravent.engine.play.game import Occasion
from paravent.engine.play.ledger import MemoryLedger
from paravent.scenario.playing import play
from paravent.scenario.reading import read_text
from paravent.story.bundles.packing import pack_characters
from paravent.web.hosting.django_settings import configure
from paravent.web.hosting.options import Hosting
from tests.browser.table import PASSWORD
from tests.properties.declaration import declarations
from tests.properties.player import RandomPlayer, seats_of
from tests.properties.table import catch_up, send, upload, wall_times

HERE = Path(__file__).parent


def richest_story(declared):
    """Of all moments of random play, one with a prompt and a timer waiting, and with the most kinds of things."""

    def worth(moment):
        return {"prompt", "timer"} <= moment[1], len(moment[1]), len(moment[0])

    def moments(seed):
        def occasions(number):
            return Occasion(seed=f"{seed} {number}", number=number)

        ledger = MemoryLedger()
        for sender, title in declared.uploads:
            upload(declared.system, ledger, sender, title)
        play(read_text(declared.scenario), ledger, RandomFaces(Random(0)), occasions)
        player = RandomPlayer(declared, seats_of(ledger), Random(seed))
        for n, wall in zip(range(declared.moves), wall_times(declared.system, seed), strict=False):
            catch_up(declared.system, ledger, f"{seed} move {n}", wall)
            send(declared.system, ledger, player.move(ledger), f"{seed} move {n}", wall)
            yield list(ledger.records), {entity.kind for entity in ledger.entities.values()}

    return max((moment for game in range(6) for moment in moments(f"{declared.name} {game}")), key=worth)[0]


def fill_outside_the_journal(campaign, picture):
    """A portrait, an item in the library, and someone who waits at the table's link."""
    from paravent.store.files.portraits import keep_portrait
    from paravent.store.ledger.reading import viewpoint_of
    from paravent.store.seats import arrivals, screen_link
    from paravent.store.transfer import bundles, kept_items

    gm = campaign.seats.get(is_gm=True)
    npcs = [each.id for each in viewpoint_of(gm).find(CharacterView) if each.npc][:2]
    keep_portrait(gm, npcs[0], picture)
    kept_items.keep(gm, "group", "Gardés", bundles.with_pictures(campaign, pack_characters(viewpoint_of(gm), npcs)))
    if not campaign.system.live_action:
        screen_link.open_link(campaign)
        arrivals.open_link(campaign)
        arrivals.ask(campaign, campaign.table_link.code, "a browser", "Camille")


def connect_to_discord(campaign):
    """With made-up tokens, marked as refused, so that no server that opens this data tries them."""
    from paravent.store.discord import controls, setup
    from paravent.store.discord.credentials import BotToken, Webhook
    from paravent.store.models import SentMessage
    from paravent.store.seats import discord_codes

    webhook, bot = Webhook("1" * 18, "frozen"), BotToken("2" * 18, "frozen")
    setup.set_webhook(campaign, webhook)
    setup.set_bot(campaign, bot)
    setup.note_webhook(campaign, webhook, "refused")
    setup.note_bot(campaign, bot, "refused")
    player = campaign.seats.filter(is_gm=False).first()
    discord_codes.new_code(player)
    assert discord_codes.link(campaign, discord_codes.code_of(player), "3" * 18, "camille")
    controls.keep(player, {"frozen": "{}"})
    address = f"webhook {webhook.id} "
    SentMessage.objects.create(campaign=campaign, address=address, subject="test 0", part=0, message_id="4" * 18)


def lay_out_a_map(campaign):
    """An imported map under the fog, with its picture and a door in each state, which the team has begun to explore."""
    from paravent.store.files.maps import keep_map_file
    from paravent.store.ledger.writing import act

    gm = campaign.seats.get(is_gm=True)
    Image.new("RGB", (192, 128), "teal").save(picture := BytesIO(), "PNG")
    file = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 32},
        "line_of_sight": [[{"x": 3, "y": 0}, {"x": 3, "y": 4}]],
        "image": b64encode(picture.getvalue()).decode(),
    }
    id = keep_map_file(gm, BytesIO(json.dumps(file).encode()), "Cave", lambda share: None).map
    states = ("open", "closed", "locked", "secret")
    steps = [
        *(("draw_door", {"points": [[3, y], [3, y + 1]], "state": state}) for y, state in enumerate(states)),
        ("draw_window", {"points": "5,0 5,1"}),
        ("add_light", {"spot": "E2"}),
        ("draw", {"layer": "entrances", "start": "A1"}),
        ("draw", {"layer": "walls", "start": "F2"}),
        ("draw", {"layer": "cover", "start": "E4"}),
        ("mark_fog", {"mark": "revealed", "start": "F4"}),
        ("bring_team", {}),
    ]
    for number, (do, fields) in enumerate(steps):
        act(gm, campaign.system.command(do).read(fields | {"map": id}), f"map {number}")


def fill():
    from django.contrib.auth.models import User

    from paravent.store.ledger import drafts
    from paravent.store.ledger.stored import StoredLedger
    from paravent.store.models import Seat, StoredFile
    from paravent.store.seats import seating
    from paravent.store.transfer.demo import demo_of

    account = User.objects.create_superuser("MJ", password=PASSWORD)
    Image.new("RGB", (8, 8), "teal").save(picture := BytesIO(), "WEBP")
    for declared in declarations():
        system = declared.system
        demo = demo_of(system, f"Démo {system.id}")
        if not declared.story_with:
            fill_outside_the_journal(demo, picture.getvalue())
        if declared.name == "gumshoe":
            lay_out_a_map(demo)
        if declared.name == "epsilon":
            connect_to_discord(demo)
        campaign = seating.create_campaign(f"Hasard {declared.name}", system, "Europe/Paris", account)
        ledger = StoredLedger(campaign)
        for record in richest_story(declared):
            ledger.append(record)
        for character in ledger.find("character", "")[:2]:
            seat = Seat(campaign=campaign, name=f"Joueur {character.born}", characters=[character.id])
            seating.save_seat(seat)
        if not system.live_action:
            drafts.begin(campaign.seats.get(is_gm=True), RollDice(formula="3d6"), "waiting for real dice")
        for file in ledger.find("attachment", ""):
            StoredFile.objects.create(id=file.id, campaign=campaign, data=bytes(file.size))
    StoredFile.objects.create(id="0" * 24, campaign=campaign, data=picture.getvalue())


def freeze(data):
    from paravent.store.database.formats import FORMAT
    from paravent.store.models import Campaign
    from paravent.store.transfer.exporting import SUFFIX, export

    (folder := HERE / f"format-{FORMAT}").mkdir()
    for campaign in Campaign.objects.filter(is_demo=False):
        with (folder / f"{campaign.name.split()[-1]}{SUFFIX}").open("wb") as file:
            export(campaign, file)
    with closing(sqlite3.connect(data / "paravent.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(data / "copy")])
    with ZipFile(folder / "backup.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("backup.json", json.dumps({"format": FORMAT}))
        archive.writestr("secret.key", "frozen-" * 8)
        archive.write(data / "copy", "paravent.sqlite3")


if __name__ == "__main__":
    with TemporaryDirectory() as made:
        configure(Hosting(Path(made)))
        call_command("migrate", verbosity=0)
        fill()
        freeze(Path(made))
