"""Ada gets the same from a campaign full of secrets as from its twin that has none.

"Dracula" is written only in secrets, and "banquier" both in them and in what she reads.
"""

from difflib import unified_diff

from paravent.engine.play.permissions import may_send
from tests.properties.declaration import tells_the_story
from tests.web.twins import EmptyTable, Secretly, Twins, naming, pages, with_queries

SECRET = "Dracula, le banquier"
QUAY = "Le banquier attend [[Ada]] et [[Un banquier]].\n\nVoir le [[Dossier]]."
TICKET = "Au nom du banquier."
WORDS = ("dracula", "banquier", "BANQUIER drac", "b")


def passage(text):
    return f"\n:::mj\n{text}\n:::"


def picture(id):
    return f"![](attachment:{id})"


def notes_and_files(table):
    gm, ada = table.gm, table.player("Ada")
    gm.act("write_note", name="Quai", text=QUAY, tags=["lieux"], everyone=True, readers_edit=True)
    gm.act("write_note", name="Dossier", text="À écrire.")
    for number in range(3):
        ada.act("write_note", name=f"Banquier {number}", text="Vu au [[Quai]], avec [[Ombre]].")
    table.upload(gm, "Carte du banquier", "blue")
    table.upload(ada, "Croquis", "green")


def secret_notes(table):
    gm, bruno = table.gm, table.player("Bruno")
    portrait = table.upload(gm, SECRET, "green")  # the same bytes as Ada's
    gm.act(
        "write_note",
        name="Un banquier",
        text=f"{SECRET} : [[Quai]], [[Ada]], [[Banquier 0]]",
        tags=["Dracula", "LIEUX"],
    )
    bruno.act("write_note", name="Quai de Dracula", text=f"[[Quai]] {picture(table.upload(bruno, 'Dracula', 'black'))}")
    gm.act("edit_note", note=table.titled("Quai"), text=QUAY + passage(f"{SECRET} [[Bruno]] {picture(portrait)}"))
    gm.act("edit_note", note=table.titled("Dossier"), name="Ombre", text=SECRET + picture(portrait), tags=["Dracula"])
    gm.act("edit_note", note=table.titled("Ombre"), name="Dossier", text="À écrire.", tags=[])
    gm.act("edit_note", note=table.titled("Banquier 1"), text="Vu au [[Quai]], avec [[Ombre]]." + passage(SECRET))


def secret_handouts(table):
    for file in (SECRET, "Carte du banquier", "Croquis"):
        table.gm.act("show", file=table.titled(file, "attachment"), to=[table.id("Bruno")])
    for note in ("Un banquier", "Quai"):
        table.gm.act("show", note=table.titled(note), to=[table.id("Bruno")])


def handouts(table):
    gm, ada, dossier = table.gm, table.id("Ada"), table.titled("Dossier")
    gm.act("edit_note", note=dossier, text="Le banquier ment.")
    gm.act("show", note=dossier, to=[ada])
    gm.act("show", file=table.titled("Carte du banquier", "attachment"), to=[ada])
    table.player("Ada").act("edit_note", note=table.titled("Quai"), text=f"De nuit.\n\n{QUAY}")


def secret_second_thoughts(table):
    gm = table.gm
    gm.act("take_back", file=table.titled("Carte du banquier", "attachment"), to=[table.id("Bruno")])
    gm.act("share_note", note=table.titled("Dossier"), to=[table.id("Ada"), table.id("Bruno")])
    gm.act("edit_note", note=table.titled("Dossier"), text="Le banquier ment." + passage(SECRET))
    gm.act("delete_note", note=table.titled("Quai de Dracula"))


def scenes(table):
    gm = table.gm
    gm.act("create", kind="character", values={"name": "Vigile", "npc": True, "hidden": True})
    gm.act("prepare_scene", name="Gare", text="Le banquier descend du train.", cast=[table.id("Vigile")])
    gm.act("prepare_clue", scene=table.id("Gare", "scene"), name="Billet", text=TICKET, abilities=["notice"])


def secret_scenes(table):
    gm, station = table.gm, table.id("Gare", "scene")
    gm.act("create", kind="character", values={"name": "Ombre", "npc": True, "hidden": True, "notes": SECRET})
    cast, files = [table.id("Ombre"), table.id("Vigile")], [table.titled(SECRET, "attachment")]
    gm.act("prepare_scene", name=SECRET, text=SECRET, cast=cast, attachments=files)
    gm.act("move_scene", scene=table.id(SECRET, "scene"), before=station)
    text = "Le banquier descend du train." + passage(SECRET)
    gm.act(
        "edit_scene", scene=station, text=text, gm_notes=SECRET, notes=[table.titled("Un banquier")], attachments=files
    )
    clue = {"scene": station, "text": SECRET}
    gm.act("prepare_clue", **clue, name="Trop cher", abilities=["notice"], cost=2)
    gm.act("prepare_clue", **clue, name="Au labo", abilities=["notice"], delay_hours=9)
    gm.act("prepare_clue", **clue, name="Pour Bruno", abilities=["streetwise"], restricted=True)


def investigation(table):
    gm, ada, station = table.gm, table.player("Ada"), table.id("Gare", "scene")
    gm.act("open_scene", scene=station)
    gm.act("post_scene_text", scene=station)
    ada.act("investigate", actor=table.id("Ada"), ability="notice", up_to=1)
    table.player("Bruno").act("investigate", actor=table.id("Bruno"), ability="streetwise")
    ada.act("pin_to_board", subject=table.id("Billet", "clue"))


def secret_pins(table):
    gm, bruno, ticket = table.gm, table.player("Bruno"), table.id("Billet", "clue")
    gm.act("edit_clue", clue=ticket, text=TICKET + passage(SECRET))
    for person, subject in ((bruno, table.id("Pour Bruno", "clue")), (gm, table.id("Ombre"))):
        person.act("pin_to_board", subject=subject)
        person.act("tie_thread", card=subject, to=ticket, text=SECRET)
    gm.act("take_off_board", item=table.id("Ombre"))


def talk(table):
    ada = table.player("Ada")
    ada.act("pin_to_board", subject=table.id("Vigile"))
    ada.act("tie_thread", card=table.id("Vigile"), to=table.id("Billet", "clue"))
    for number in range(11):
        said = ada.act("say", text=f"Le banquier {number}", actor=table.id("Ada"))
    ada.post("read", entry=said["id"])


def whispers(table):
    gm, bruno = table.gm, table.player("Bruno")
    for _ in range(7):
        gm.act("say", text=SECRET, actor=table.id("Ombre"), to=[table.id("Bruno")])
        gm.act("say", text=SECRET, actor=table.id("Ada"), to=[])
        said = bruno.act("say", text=f"{SECRET} [[1d6]]", to=[])
    bruno.act("edit_message", message=said["id"], text="Le banquier Dracula [[1d6]]")
    gm.act("pin_entry", entry=said["id"])
    gm.act("withdraw_message", message=table.entities("message")[-2].id)


def more_talk(table):
    for number in range(11):
        table.gm.act("say", text=f"Le banquier {number}", to=[table.id("Ada")] if number % 2 else None)
    table.gm.act("write_in_recap", text="Le banquier a fui.", everyone=True)
    table.gm.act("end_session")


def secret_parts_of_recap(table):
    gm, item = table.gm, table.entities("recap-edit")[0].key
    gm.act("write_in_recap", evening=1, item=item, text="Le banquier a fui." + passage(SECRET), everyone=True)
    gm.act("write_in_recap", evening=1, text=SECRET, to=[table.id("Bruno")], first=True)


def recap(table):
    table.gm.act("publish_recap", evening=1)
    table.gm.act("write_in_recap", text="À suivre.", everyone=True)
    table.gm.act("publish_recap")


def secret_recaps(table):
    """The first is published again, with more that she may not read. Then both drafts change."""
    gm = table.gm
    gm.act("write_in_recap", evening=1, text=SECRET)
    gm.act("publish_recap", evening=1)
    gm.act("write_in_recap", evening=1, text=SECRET, everyone=True)
    gm.act("write_in_recap", text=SECRET, everyone=True)
    gm.act("give_clue", clue=table.id("Trop cher", "clue"), to=[table.id("Bruno")])
    gm.act("undo")
    gm.act("redo")


NOTES = (notes_and_files, Secretly(secret_notes), Secretly(secret_handouts), handouts, Secretly(secret_second_thoughts))
MYSTERY = (
    *(scenes, Secretly(secret_scenes), investigation, Secretly(secret_pins), talk, Secretly(whispers), more_talk),
    *(Secretly(secret_parts_of_recap), recap, Secretly(secret_recaps)),
)


def ids_of(table, *kinds):
    return [each.id for kind in kinds if kind in table.campaign.system.entities for each in table.entities(kind)]


def of_any_game(table):
    """Also the proof that the secrets are there."""
    ada, system = table.player("Ada"), table.campaign.system
    assert "Un banquier" in table.player("Bruno").text("search", search="dracula")
    messages = ids_of(table, "message")
    entries = [*messages[:1], *messages[-12:-10], table.entries[-1]]
    story = {
        do: kind
        for do, kind in system.commands.items()
        if tells_the_story(kind) and may_send(table.seat("Ada").role, kind)
    }
    arguments = {
        "notes/<id>": ids_of(table, "note"),
        "files/<id>": ids_of(table, "attachment"),
        "handouts/<id>": ids_of(table, "attachment", "note"),
        "scenes/<id>": ids_of(table, "scene"),
        "board/<id>": ids_of(table, "board_card", "board_thread"),
        **dict.fromkeys(("sheets/<id>", "agents/<id>"), ids_of(table, "character")),
        "portraits/<id>": [*ids_of(table, "character"), table.titled("Un banquier")],
        "pictures/<file>": [*ids_of(table, "attachment"), table.titled("Un banquier")],
        "evenings/<number>": (1, 2, 3),
        "<entry>": entries,
        "table/<name>": ("waiting", "stage", "journal"),
        "entities/<kind>": system.entities,
        "board/do/<name>": (),
        "do/<name>": story,
        **dict.fromkeys(("<name>", "<theme>", "<do>", "<chase>", "<actor>", "chances/<id>"), ()),
        **dict.fromkeys(("<thread>", "<target>", "scene/<id>", "fight/<id>"), ()),
    }
    yield from pages(table, "Ada", arguments, ids_of(table, *system.entities))
    yield from (f"/p/{entry}" for entry in table.entries[::3])
    yield from with_queries(ada, "search", search=WORDS)
    yield from with_queries(ada, "search", search=[None, "banquier"], kind=["notes", "files"])
    yield from with_queries(ada, "notes", tag=["dracula"])
    versions = table.entities("note_version")
    yield from (ada.address(f"notes/{each.note}/versions?at={each.id}") for each in versions)
    yield from (ada.address(f"files/{id}?small") for id in ids_of(table, "attachment"))
    api = f"/api/campaigns/{table.campaign.id}/journal"
    yield from with_queries(ada, api, search=WORDS)
    yield from with_queries(ada, api, search=[None, "banquier"], before=entries)
    yield from (ada.address(f"journal?{name}={entry}") for name in ("at", "before") for entry in entries)
    secrets = {"note": [table.titled("Un banquier")], "attachment": [table.titled(SECRET, "attachment")]}
    yield from naming(story, secrets | {"message": messages[-12:-11], "": secrets["note"]})
    yield "handouts/unseen", {}
    yield "notes/preview", {"text": "[[Un banquier]] [[Ombre]] [[Quai]]"}
    yield "actions/write_note", {"name": "Un banquier", "text": picture(*secrets["attachment"])}


def of_the_mystery(table):
    ada, bruno = table.player("Ada"), table.seat("Bruno")
    assert SECRET in table.player("Bruno").text("evenings/1")
    yield from of_any_game(table)
    yield from with_queries(ada, "search", search=[None, "banquier"], kind=["clues", "scenes", "sheets", "recaps"])
    yield from with_queries(ada, "search", search=["banquier"], character=ids_of(table, "character"))
    yield from with_queries(ada, "search", search=["banquier"], evening=[1, 2])
    yield from with_queries(ada, "chronicle", format=["html", "markdown", "bbcode"], **{"as": ["me", "everyone"]})
    yield from with_queries(ada, "chronicle", format=["html"], evening=[2], **{"as": ["me", bruno.id]})
    yield from with_queries(ada, "evenings/1", published=[None, 1], **{"as": [bruno.id]})
    yield from with_queries(ada, "board", off=ids_of(table, "board_card"))
    look = {"actor": table.id("Ada"), "ability": "notice"}
    yield from (("offers/investigate", look | {"up_to": points}) for points in (0, 1, 2))
    yield "actions/investigate", look | {"ability": "streetwise", "up_to": 2}
    for clue in ids_of(table, "clue"):
        yield "actions/pin_to_board", {"subject": clue}
        yield "actions/share_clue", {"actor": table.id("Ada"), "clue": clue, "everyone": True}


def check(twins, chapters, requests):
    differences = twins.differences(chapters, lambda: requests(twins.table))
    assert not differences, "\n".join(f"{request}\n{told_apart(*pair)}" for request, pair in differences.items())
    unasked = [content for request, (*_, content) in twins.received.items() if "drac" not in request.lower()]
    assert not any(b"Dracula" in content for content in unasked)
    assert sum(b"banquier" in content for content in unasked) > 20
    assert all(status < 500 for status, *_ in twins.received.values())


def told_apart(one, other):
    lines = (str(each).split("\\n") for each in (other, one))
    return "\n".join(list(unified_diff(*lines, n=0))[2:8])[:600]


def test_a_player_gets_the_same_whatever_the_secrets_of_the_story(db, monkeypatch):
    table = EmptyTable("gumshoe", ["Ada", "Bruno"], ratings={"notice": 3, "streetwise": 3, "health": 8, "stability": 8})
    check(Twins(table, "Ada", monkeypatch), (*NOTES, *MYSTERY), of_the_mystery)


def test_a_phone_gets_the_same_whatever_the_secret_notes_and_handouts(db, monkeypatch):
    check(Twins(EmptyTable("extranet", ["Ada", "Bruno"]), "Ada", monkeypatch), NOTES, of_any_game)
