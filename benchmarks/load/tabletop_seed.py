"""A fight of five against six in each tabletop game. 3363d2d runs this, so that both versions play the same ones."""

import json
import secrets
import sys
import tomllib
from pathlib import Path

from paravent.engine.system import load_system
from paravent.web.config import configure

from paravent.web.hosting import Hosting

GAMES = ("epsilon", "gumshoe", "cyber")
STURDY = 90  # hit points, so that the fight lasts


def cast_of(game):
    cast = tomllib.loads((Path(__file__).parents[1] / f"fights/{game}.toml").read_text())["character"]
    for name, values in (cast | {"Eli": cast["Ada"]}).items():
        sturdy = {"ratings": values["ratings"] | {"health": STURDY}} if game == "gumshoe" else {"hp": STURDY}
        yield values | sturdy | {"name": name, "npc": name.startswith("Guard")}


def fight_in(game, account):
    from paravent.store import seating, writing
    from paravent.store.ledger import StoredLedger
    from paravent.store.models import Seat

    campaign = seating.create_campaign(game, load_system(game), "Europe/Paris", account)

    def act(do, **fields):
        writing.act(campaign.seats.get(is_gm=True), campaign.system.commands[do].read(fields), secrets.token_hex())

    for values in cast_of(game):
        act("create", kind="character", values=values)
    cast = sorted(StoredLedger(campaign).find("character", ""), key=lambda each: each.name)
    act("start_fight", fighters=[each.id for each in cast])
    seats = (Seat(campaign=campaign, name=each.name, characters=[each.id]) for each in cast if not each.npc)
    return {
        "campaign": campaign.id,
        "codes": {seat.name: seating.save_seat(seat).code for seat in seats},
        "cast": {each.name: {"id": each.id, "weapon": each.gear[0], "npc": each.npc} for each in cast},
    }


def main(folder):
    configure(Hosting(folder))
    from django.contrib.auth.models import User
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    login = {"username": "MJ", "password": secrets.token_hex()}
    account = User.objects.create_superuser(**login)
    (folder / "fights.json").write_text(
        json.dumps({game: fight_in(game, account) | {"login": login} for game in GAMES})
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
