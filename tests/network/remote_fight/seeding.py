"""Makes the data folder from which each twin starts, in a process of its own, since Django holds one database."""

import json
import sys
from pathlib import Path

from paravent.scenario.playing import play
from paravent.scenario.reading import read_text
from paravent.web.hosting.options import Hosting
from paravent.web.hosting.startup import opened

CAST = """
system = "epsilon"

[character.Ada]
hp = 14
reaction = 4
armour = 1
skills = { firearms = 2 }
gear = ["light_pistol"]

[character.Bruno]
hp = 18
reaction = 2
skills = { melee = 3 }
gear = ["knife"]

[character.Vigile]
npc = true
hp = 9
reaction = 3
armour = 1
skills = { firearms = 1 }
gear = ["heavy_pistol"]
"""


def _campaign():
    from django.conf import settings
    from django.contrib.auth.models import User
    from django.test import Client

    from paravent.store.database.locks import writing
    from paravent.store.ledger.stored import StoredLedger
    from paravent.store.models import Seat
    from paravent.store.seats import seating

    cast, owner = read_text(CAST), User.objects.create_superuser("MJ")
    campaign = seating.create_campaign("Quai 7", cast.system, "Europe/Paris", owner)
    with writing():
        play(cast, StoredLedger(campaign))
    ids = {character.name: character.id for character in StoredLedger(campaign).find("character", "")}
    clients = {name: Client(SERVER_NAME="127.0.0.1") for name in ("MJ", "Ada", "Bruno")}
    clients["MJ"].force_login(owner)
    for name in ("Ada", "Bruno"):
        seat = seating.save_seat(Seat(campaign=campaign, name=name, characters=[ids[name]]))
        clients[name].post("/join", {"code": seat.code})
    cookies = {name: {settings.SESSION_COOKIE_NAME: client.session.session_key} for name, client in clients.items()}
    return {"campaign": campaign.id, "ids": ids, "cookies": cookies}


if __name__ == "__main__":
    with opened(Hosting(Path(sys.argv[1]))):
        print(json.dumps(_campaign()))
