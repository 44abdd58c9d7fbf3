"""The live-action demo with as many more characters as wanted, and every page that its staff can open."""

import re

from paravent.engine.model.fields import describe
from paravent.roster.importing import MOST_ROWS
from paravent.store.discord import setup
from paravent.store.ledger import writing
from paravent.store.models import DiscordSetup, DiscordUser, Seat, new_id
from paravent.store.seats import seating
from tests.web.routes import ROUTES

FIRST_NAMES = ("Élise", "Amaël", "Zoé", "Maëlle", "Noé", "Œdipe", "Léon")
PAGE = 30
SKILLS = ("hacking", "geology", "bounty_hunter", "trade")
# They hold every character by nature.
PRINTED = ("print/party", "print/cards", "print/badges", "print/balances", ".xlsx", "export")


def name_of(number):
    return f"{FIRST_NAMES[number % len(FIRST_NAMES)]} Colon {number}"


def fill(table, size):
    """Up to that many characters. One in five is an NPC, and each other has a seat that is known on Discord."""
    known = {each.id for each in table.entities("character")}
    rows = [
        {"name": name_of(n), "player": f"Joueur {n}", "number": 100 + n, "credits": 500}
        | {"npc": n % 5 == 0, "skills": [SKILLS[n % len(SKILLS)]]}
        for n in range(len(known), size)
    ]
    for start in range(0, len(rows), MOST_ROWS):
        table.gm.act("import_roster", rows=rows[start : start + MOST_ROWS])
    players = [each for each in table.entities("character") if not (each.npc or each.id in known)]
    seats = Seat.objects.bulk_create(
        Seat(campaign=table.campaign, name=each.name, characters=[each.id], code=seating.new_code()) for each in players
    )
    DiscordUser.objects.bulk_create(DiscordUser(campaign=table.campaign, seat=each.id, user_id="1") for each in seats)
    if not setup.setup_of(table.campaign).bot_id:
        DiscordSetup.objects.create(campaign=table.campaign, bot_id="1", bot_state="connected")


def file_orders(table):
    """One from each player's character, in a new downtime. Half of them wait for the staff's verdict."""
    for do in ("close_event", "open_downtime"):
        table.gm.act(do)
    staff, commands = table.seat("EVENTS"), table.campaign.system.commands
    for n, each in enumerate(each for each in table.entities("character") if not each.npc):
        do, fields = ("plot", {"name": "Le port", "text": "Espionner."}) if n % 2 else ("gather", {"ore": "iron"})
        writing.act(staff, commands[do].read({"actor": each.id} | fields), new_id())


def staff_pages(table):
    """By a title that is the same in every campaign. Some are not found, since this game has no such page."""
    gm, npc = table.gm, next(each for each in table.entities("character") if each.npc)
    gm.act("write_note", name=f"Consignes {len(table.entries)}", text="Rien à signaler.")
    if npc.skills != SKILLS:
        gm.act("edit", target=npc.id, values={"skills": SKILLS})  # each opens a page
    gm.act("send_mail", actor=npc.id, to=[table.id("Watt")], subject="Bonjour", body="Bonjour")
    for _ in range(PAGE):  # play goes on, and the roster's entry leaves the journal's first page
        gm.act("adjust_credits", target=npc.id, amount=1, memo="Prime")
    things = _things(table, npc)
    patterns = [each.removeprefix("c/<campaign>/") for each in ROUTES if each.startswith("c/")]
    pages = {each: re.sub(r"(\w*)/?<\w+>", lambda m: _filled(m, things), each) for each in patterns}
    for do, kind in table.campaign.system.commands.items():
        pages[f"do/{do}"] = f"do/{do}"
        if "actor" in describe(kind):
            pages[f"do/{do}, as an NPC"] = f"do/{do}?actor={npc.id}"
    for kind in table.campaign.system.sheets:
        pages[f"sheets/new/{kind}"] = f"sheets/new/{kind}"
    pages["one card"] = f"extranet/print/cards?only={table.id('Silex')}"
    pages["a ship's form"] = f"sheets/{table.entities('ship')[0].id}/edit"
    searches = ["extranet/find?q=e", "extranet/find?q=silex", "search?search=silex", "search?search=colon"]
    # One finds a single character, and the other nearly everyone.
    lists = ("seats", "sheets", "commands", "discord", "do/announce")
    searches += [f"{page}?names={typed}" for page in lists for typed in ("silex", "colon")]
    return pages | {each: each for each in searches}


def _things(table, npc):
    """What an address names, by the word that comes before it."""
    first = {kind: table.entities(kind)[0].id for kind in ("note", "scene")}
    return {
        **dict.fromkeys(["of", "file", "sheets", "portraits"], npc.id),
        **dict.fromkeys(["notes", "handouts"], first["note"]),
        **dict.fromkeys(["journal", "p"], table.entries[-1]),
        "seats": table.seat("Silex").id,
        "hacking": table.id("Watt"),
        "mail": table.entities("thread")[-1].id,
        "books": table.entities("payment")[0].id,
        "scene": first["scene"],
        "fight": table.entities("fight")[0].id,
        "rows": "skills",
        "table": "waiting",
    }


def _filled(match, things):
    before = match[1]
    return f"{before}/{things.get(before, 'x')}" if before else "/x"
