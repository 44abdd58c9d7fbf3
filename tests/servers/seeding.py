"""Run by `Site.seed` in a process of its own, since Django holds one database for good."""

import json
import os
import sys
from pathlib import Path

from paravent.web.hosting.options import Hosting
from paravent.web.hosting.startup import opened
from tests.servers.event import CREDITS, NAMES
from tests.systems.extranet.table import scenario


def seed():
    with opened(Hosting(Path(sys.argv[1]), database_url=os.environ.get("DATABASE_URL", ""))):
        print(json.dumps(_event(int(sys.argv[2]))))


def _event(targets):
    from django.conf import settings
    from django.contrib.auth.models import User
    from django.test import Client

    from paravent.scenario.playing import play
    from paravent.store.database.locks import writing
    from paravent.store.ledger.stored import StoredLedger
    from paravent.store.models import Seat
    from paravent.store.seats import seating
    from paravent.web.auth.tokens import token_of

    sheet = {"credits": CREDITS, "skills": ["bounty_hunter"], "contacts": list(NAMES)}
    wanted = {f"Cible {n}": {"npc": True, "scan_code": f"C{n:04}"} for n in range(targets)}
    characters = dict.fromkeys(NAMES, sheet) | wanted
    story = scenario({"house": {"claim_seconds": 1}, "character": characters, "step": [{"do": "open_event"}]})
    campaign = seating.create_campaign("Camp", story.system, "Europe/Paris", User.objects.create_superuser("MJ"))
    with writing():
        play(story, StoredLedger(campaign))
    ids = {character.name: character.id for character in StoredLedger(campaign).find("character", "")}
    cookies = {}
    for name in NAMES:
        client = Client(SERVER_NAME="127.0.0.1")
        client.post(
            "/join", {"code": seating.save_seat(Seat(campaign=campaign, name=name, characters=[ids[name]])).code}
        )
        cookies[name] = f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"
    tokens = {seat.name: token_of(seat) for seat in campaign.seats.all()}
    return {"campaign": campaign.id, "ids": ids, "tokens": tokens, "cookies": cookies}
