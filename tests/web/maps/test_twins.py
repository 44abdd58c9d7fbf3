"""Two campaigns that differ only behind a closed door, between C2 and D2, give Ada the same until it opens."""

import json
import re
from io import BytesIO

from django.db import transaction

from paravent.maps.files import preparing
from paravent.store.files import map_process
from paravent.store.files.maps import keep_map_file
from tests.maps.files.samples import BLUE, picture, uvtt
from tests.web.story.test_twins import told_apart
from tests.web.twins import EmptyTable, Secretly, Twins, pages, with_queries

SQUARES = ("A1", "C2", "D2", "E1", "F4")
GEAR = ["pistol", "knife", "grenade"]


def act(table, do, dice=None, **fields):
    """Characters go by name."""
    named = {name: table.id(fields[name]) for name in ("actor", "target") if name in fields}
    if "fighters" in fields:
        named["fighters"] = [table.id(name) for name in fields["fighters"]]
    table.gm.act(do, dice, **fields | named)


def guard(table, name, at, **sheet):
    act(table, "create", kind="character", values={"name": name, "npc": True, "hidden": True, "gear": GEAR} | sheet)
    act(table, "place", target=name, at=at)
    act(table, "edit", target=name, values={"hidden": False})


def another_picture(table):
    table.east = (0, 200, 0)


def the_west_room(table):
    file = BytesIO(uvtt(image=picture(right=vars(table).pop("east", BLUE))))
    keep_map_file(table.campaign.seats.get(is_gm=True), file, "Crypte", lambda *progress: None)
    act(table, "set_map", light="unlit")
    act(table, "add_light", spot="B2", radius=8)
    act(table, "place", target="Ada", at="C2")
    act(table, "place", target="Bruno", at="A4")
    guard(table, "Vigile", "A1")


def the_east_room(table):
    act(table, "draw_wall", points="4,3 6,3")
    act(table, "draw_door", points="3,3 3,4", state="secret")
    act(table, "draw_door", points="4,3 5,3", state="open")
    act(table, "draw", layer="walls", start="D1")
    act(table, "draw", layer="cover", start="D3")
    act(table, "add_light", spot="E2", radius=6)
    act(table, "set_door", spot="3,1.5", state="locked", dc=31)
    guard(table, "Dracula", "D2", lamp=True, hp=40, open_sheet=True)
    guard(table, "Draco", "F1", side="rivals", hp=40)


def a_fight(table):
    act(table, "start_fight", [20, 10, 5], fighters=["Ada", "Bruno", "Vigile"])


def a_fight_next_door(table):
    act(table, "draw_weapon", actor="Dracula", weapon="knife")
    act(table, "start_fight", [15, 3], fighters=["Dracula", "Draco"], name="Duel de Dracula")
    act(table, "move", actor="Dracula", to="E2")
    act(table, "attack", [18, 2], actor="Dracula", target="Draco", weapon="knife")
    act(table, "place", target="Draco", at="F2")
    act(table, "undo")


def the_door_opens(table):
    act(table, "set_door", spot="3,1.5", state="open")


CHAPTERS = (Secretly(another_picture), the_west_room, Secretly(the_east_room), a_fight, Secretly(a_fight_next_door))


def of_the_map(table):
    ada, map = table.player("Ada"), table.sheet("Crypte", "map").id
    data = json.loads(re.search(r"data-map='([^']*)'", ada.get("table/stage").content.decode())[1])
    keys = " ".join(f"{part}-0-0" for part in ("ground", "doors", "sight", "watched"))
    yield from with_queries(ada, f"maps/{map}/blocks", keys=[keys], watched=[None, "on"])
    yield from (ada.address(f"maps/{map}/tiles/{zoom}/0/0") for zoom in range(3))
    yield from with_queries(ada, data["play"]["proposals"], map=[map], token=[table.id("Ada")], to=SQUARES)


def of_everything(table):
    ada, me, secret = table.player("Ada"), table.id("Ada"), table.id("Dracula")
    doors = [each.id for each in table.entities("door")]
    kinds = ("map", "door", "exploration", "noise", "character", "fight", "prompt")
    arguments = {"entities/<kind>": kinds, "table/<name>": ("stage", "journal"), "<entry>": table.entries[-3:]}
    arguments |= {"<name>": ["attack"], "<file>": ["none"], "maps/<id>": [table.sheet("Crypte", "map").id]}
    arguments |= dict.fromkeys(("<theme>", "<do>", "<number>"), ())
    yield from of_the_map(table)
    yield from pages(table, "Ada", arguments, [secret])
    yield from with_queries(ada, "search", q=["drac"])
    yield from with_queries(ada, "table/stage", square=["D2"], target=[None, secret, table.id("Vigile")])
    asked = [("attack", {"target": id, "weapon": "pistol"}) for id in (secret, table.id("Vigile"))]
    asked += [("move", {"to": "E2"}), ("throw", {"weapon": "grenade", "at": "E2"}), ("delay", {})]
    asked += [(do, {"door": id}) for do in ("open_door", "pick_lock") for id in doors]
    for do, fields in asked:
        yield from ((f"{path}/{do}", {"actor": me} | fields) for path in ("offers", "odds"))


def test_a_player_gets_the_same_whatever_is_behind_a_closed_door(db, monkeypatch):
    monkeypatch.setattr(map_process, "prepared", lambda folder, grid, report: preparing.prepare(folder, report))
    twins = Twins(EmptyTable("cyber", ["Ada", "Bruno"], hp=30, gear=GEAR), "Ada", monkeypatch)
    with transaction.atomic():
        differences = twins.differences(CHAPTERS, lambda: of_everything(twins.table))
        transaction.set_rollback(True)
    assert not differences, "\n".join(f"{request}\n{told_apart(*pair)}" for request, pair in differences.items())
    assert all(status < 500 and b"Dracula" not in content for status, _, content in twins.received.values())
    assert sum(b"Vigile" in content for *_, content in twins.received.values()) > 5

    differing = " ".join(twins.differences((*CHAPTERS, the_door_opens), lambda: of_the_map(twins.table)))
    assert [part for part in ("/blocks", "/tiles/2/", "to=D2") if part not in differing] == []
