"""The story and GUMSHOE's clues, with the few other actions that cross them."""

from itertools import islice

from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import describe
from paravent.engine.model.seats import GM_ONLY, PUBLIC
from paravent.engine.play.game import Occasion
from paravent.engine.play.prompts import Prompt
from paravent.story.attachments import Attachment
from paravent.story.board.card import Card, Thread
from paravent.story.creation.draft import CharacterDraft
from paravent.story.evenings.draft import draft_of
from paravent.story.evenings.evening import evenings
from paravent.story.evenings.pins import Pin
from paravent.story.messages.stored_message import StoredMessage
from paravent.story.notes.note import Note, NoteVersion, version_key
from paravent.story.scenes.scene import Scene
from paravent.systems.gumshoe.abilities.checks import DemandTest
from paravent.systems.gumshoe.clues.clue import Clue, Finding
from paravent.systems.gumshoe.combat.attack import Attack
from paravent.systems.gumshoe.sheet import Character
from tests.properties.declaration import Declaration, Secret
from tests.properties.hints import anyone, one_of, seldom
from tests.properties.player import WORDS
from tests.properties.systems.gumshoe import a_few, an_agent, played_entry, steps
from tests.properties.table import uploaded

ABILITIES = ("notice", "streetwise")
RATINGS = "{ notice = 6, streetwise = 6, hand_to_hand = 8, health = 30, stability = 9 }"
QUAY = "Voir [[Vigile]].\\n\\nEt [[Taupe]]."
OPENING = steps(
    f'do = "write_note", name = "Quai", text = "{QUAY}"',
    'do = "share_note", note = "Quai", everyone = true, readers_edit = true',  # its readers did not see it written
    'do = "write_note", name = "Plan", text = "Par le [[Quai]].", tags = ["Nord"]',
    'do = "prepare_scene", name = "Gare", text = "Il pleut.", cast = ["Vigile"]',
    'do = "prepare_scene", name = "Cave", text = "Il fait noir.", cast = ["Ombre"], attachments = ["Carte"]',
    'do = "prepare_clue", scene = "Gare", name = "Billet", abilities = ["notice"]',
    'do = "prepare_clue", scene = "Gare", name = "Cendre", abilities = ["streetwise"], cost = 1, restricted = true',
    'do = "prepare_clue", scene = "Gare", name = "Fibre", abilities = ["streetwise"], delay_hours = 1',
    'do = "prepare_clue", scene = "Cave", name = "Clef", abilities = ["notice"], after = "Billet"',
    'do = "open_scene", scene = "Gare"',
    'do = "post_scene_text", scene = "Gare"',
    'do = "investigate", actor = "Ada", ability = "notice"',
    'do = "give_clue", clue = "Clef", to = ["Bruno"]',
    'do = "show", file = "Carte", to = ["Ada"]',
    'do = "pin_to_board", subject = "Vigile"',
    'do = "add_card", name = "Port"',
)
SCENARIO = f"""
system = "gumshoe"
step = [{OPENING}]

[character]
Ada = {{ ratings = {RATINGS} }}
Bruno = {{ ratings = {RATINGS} }}
Vigile = {{ npc = true, ratings = {RATINGS} }}
Ombre = {{ npc = true, hidden = true, ratings = {RATINGS} }}
"""


def known(*kinds):
    """Mostly one that the sender knows of."""

    def hint(player, fields):
        every = [each for kind in kinds for each in player.game.find(kind)]
        shown = [each for each in every if each.knowledge(player.seat, player.game)]
        ids = [each.id for each in (shown if shown and player.chance(0.85) else every)]
        return player.favourite if player.favourite in ids and player.chance(0.3) else player.pick(ids) or "nothing"

    return hint


def prose(player, fields):
    """Lines that come back often, so that edits clash, with links, pictures and a game master's passages."""

    def line():
        link = player.pick(("Quai", "Plan", "Taupe", "Vigile", "Ombre", *WORDS[:3]))
        return player.pick(("", *WORDS[:4], f"Voir [[{link}]].", f"![](attachment:{known(Attachment)(player, {})})"))

    def part():
        return f":::mj\n{line()}\n:::" if player.chance(0.3 if player.seat.is_gm else 0.02) else line()

    return "\n".join(part() for _ in range(player.random.randint(1, 4)))


def a_base(player, fields):
    """Not one for the game master alone, which one twin may lack."""
    versions = player.game.find(NoteVersion, version_key(fields["note"]))
    return player.pick([None, *(each.id for each in versions if each.readers != GM_ONLY)])


def unless_note(player, fields):
    return None if "note" in fields else known(Attachment)(player, fields)


def a_speaker(player, fields):
    return player.pick((None, anyone(player, fields) if player.seat.is_gm else min(player.seat.characters)))


def a_finding(player, fields):
    findings = [each for each in player.game.find(Finding) if each.finder == fields["actor"]]
    return player.pick(findings).clue if findings else known(Clue)(player, fields)


def an_evening(player, fields):
    return player.pick(evenings(player.game)).number if player.chance(0.5) else None


def in_recap(player, fields):
    evening = [each for each in evenings(player.game) if fields.get("evening") in (None, each.number)][-1]
    return player.pick(item.key for item in draft_of(player.game, evening).items) or "nothing"


def any_entry(player, fields):
    return player.pick(islice(reversed(player.game.ledger.records), 8)).entry.id


def small_edit(player, fields):
    return player.pick([{"name": player.pick(WORDS)}, {"hidden": True}, {"hidden": False}, {"notes": "Nuit"}])


def as_read(player, fields):
    draft = player.game.lookup(CharacterDraft, fields.get("draft", ""))
    return draft.revision if draft and player.chance(0.9) else 0


def a_step(player, fields):
    name = f"{player.pick(WORDS)} {player.pick(WORDS)}" if player.chance(0.8) else player.pick(("Ombre", "Vigile"))
    return {"name": name} | player.pick([{}, {}, {"ratings": {"notice": 2, "athletics": 9}}, {"hidden": True}])


def an_npc(player, fields):
    return player.pick(each.id for each in player.game.find(Character) if each.npc) or "nothing"


def a_bundle(**parts):
    return {"game": "gumshoe", "house_version": 1} | parts


def packed_character(player, fields):
    sheet = {"name": player.pick(WORDS), "npc": player.seat.is_gm and player.chance(0.5), "gear": ["lance"]}
    contact = {
        "kind": "asset",
        "fields_version": 1,
        "fields": {"ability": "network", "name": "Igor", "rating": 2, "pool": 1},
    }
    rows = {"weapons": {"lance": {"name": "Lance", "family": "melee", "damage": player.pick((1, 2))}}}
    return a_bundle(characters=[{"fields_version": 2, "fields": sheet, "possessions": [contact]}], rows=rows)


def packed_rules(player, fields):
    rows = {"weapons": {"sword": player.pick((None, {"damage": 2}))}}
    return a_bundle(settings={"lost_minutes": player.random.randint(1, 9)}, changed_rows=rows)


def never(player, fields):
    return None


def made_first(kind, step=0):
    """The id of what a secret's step makes."""
    return Occasion(seed=f"secret {step}").derive_id(kind, 1)


PORTRAIT, NOTE, SCENE, CLUE = uploaded("Portrait"), made_first("note"), made_first("scene"), made_first("clue")
OUTSIDERS = ("Ada", "")


def reaches_outsiders(game, audience):
    """Anyone but Bruno, since Ada may have been renamed."""
    bruno = Occasion(seed="2").derive_id("character", 1)
    return audience == PUBLIC or any(game.lookup(Character, key) for key in audience if key != bruno)


def is_given_away(id):
    """To an outsider, or to a scene or a note that could then not be written in the twin that lacks it."""

    def shows(game, action, record):
        item = game.lookup(Entity, id)
        copied = action.do in ("prepare_scene", "edit_scene") and id in repr(action)
        return copied or bool(item and reaches_outsiders(game, item.audience)) or is_in_open_text(game, id)

    return shows


def is_in_open_text(game, id):
    return any(id in note.mentions.files for note in game.find(Note))


def is_needed_by_another(game, clues):
    ids = {clue.id for clue in clues}
    return any(each.after in ids and each.id not in ids for each in game.find(Clue))


def is_played(game, action, record):
    """The scene is opened, or one of its clues comes into play."""
    scene, clues = game.lookup(Scene, SCENE), [each for each in game.find(Clue) if each.scene == SCENE]
    in_play = any(each.found(game) for each in clues) or is_needed_by_another(game, clues)
    return in_play or bool(scene and scene.status(game) != "prepared")


def is_found(game, action, record):
    clue = game.lookup(Clue, CLUE)
    return bool(clue) and (clue.found(game) or is_needed_by_another(game, [clue]))


def is_passed_on(game, action, record):
    clue = game.lookup(Clue, CLUE)
    return bool(clue) and (reaches_outsiders(game, clue.audience(game)) or is_needed_by_another(game, [clue]))


def steps_out(game, action, record):
    cards = [game.lookup(Character, each.subject) for each in game.find(Card) if each.id == made_first(Card.kind)]
    return any(each and not each.hidden for each in cards)


def told_first(words):
    return steps(
        f'do = "write_note", name = "Dossier {words}", text = "{words} [[Quai]]", tags = ["{words}"]',
        'do = "edit_note", note = "last", name = "Dossier", text = "Classé.", tags = []',
        'do = "share_note", note = "last", everyone = true, readers_edit = true',
    )


def with_passage(start, words):
    return f'text = "{start}\\n:::mj\\n{words}\\n:::"'


def clue(fields):
    return f'do = "prepare_clue", name = "Sceau", text = "Taupe", abilities = ["notice", "streetwise"], {fields}'


# Whether a recap can be edited or published depends on all that it holds, and a secret may open a picture to Bruno.
HINDERS = (
    *(f"recap.refused.{cause}" for cause in ("no-item", "empty", "already-published", "stale")),
    "note.refused.no-such-file",
)


def secret(name, one, other="", *, shows=lambda game, action, record: False, about=""):
    """A game master who orders a recap does so among its secret items, and could give the same order without them."""

    def shows_or_reorders(game, action, record):
        return action.do == "move_in_recap" or shows(game, action, record)

    return Secret(name, one, other, shows_or_reorders, about, OUTSIDERS, HINDERS)


SECRETS = [
    secret("a whisper", steps('do = "say", text = "Taupe [[1d6]]", actor = "Ombre", to = ["Bruno"]')),
    secret(
        "a secret note",
        steps('do = "write_note", name = "Taupe", text = "Sur le [[Quai]].", tags = ["Nord"], to = ["Bruno"]'),
        shows=is_given_away(NOTE),
        about=NOTE,
    ),
    secret(
        "a game master's passage",
        steps(
            'do = "edit_note", note = "Quai", ' + with_passage(QUAY, f"[[Plan]] ![](attachment:{PORTRAIT})"),
            'do = "edit_clue", clue = "Billet", ' + with_passage("", "Un faux."),
        ),
    ),
    secret("a secret version", told_first("Taupe"), told_first("Traître"), about=NOTE),
    secret(
        "an unshown picture",
        "",
        steps('do = "bin_file", file = "Portrait"', 'do = "delete_file", file = "Portrait"'),
        shows=is_given_away(PORTRAIT),
        about=PORTRAIT,
    ),
    secret(
        "a handout to another player",
        steps('do = "show", file = "Portrait", to = ["Bruno"]'),
        shows=is_given_away(PORTRAIT),
        about=PORTRAIT,
    ),
    secret(
        "an unopened scene",
        steps('do = "prepare_scene", name = "Crypte", cast = ["Vigile", "Ombre"]', clue('scene = "Crypte"')),
        shows=is_played,
        about=SCENE,
    ),
    secret("an unfound clue", steps(clue('scene = "Gare", cost = 2')), shows=is_found, about=CLUE),
    secret(
        "a restricted clue",
        steps(clue('scene = "Gare", restricted = true'), 'do = "investigate", actor = "Bruno", ability = "notice"'),
        steps(clue('scene = "Cave", cost = 2'), 'do = "investigate", actor = "Bruno", ability = "notice"'),
        shows=is_passed_on,
        about=CLUE,
    ),
    secret(
        "a secret pin",
        steps('do = "pin_to_board", subject = "Ombre"', 'do = "tie_thread", card = "Ombre", to = "Port"'),
        shows=steps_out,
    ),
    secret(
        "an unpublished recap",
        steps('do = "write_in_recap", text = "Taupe", everyone = true', 'do = "pin_entry"'),
        shows=lambda game, action, record: action.do == "publish_recap",
    ),
    secret(
        "a partly secret recap",
        steps(
            'do = "write_in_recap", text = "Taupe", to = ["Bruno"], first = true',
            'do = "write_in_recap", everyone = true, ' + with_passage("Il a plu.", "Taupe"),
            'do = "publish_recap"',
        ),
        steps(
            'do = "write_in_recap", text = "Traître"',
            'do = "write_in_recap", everyone = true, text = "Il a plu."',
            'do = "publish_recap"',
        ),
    ),
]

DECLARATION = Declaration(
    id="gumshoe",
    story_with=(
        *("investigate", "attack", "demand_test", "end_scene", "end_session", "wait"),
        *("create", "edit", "remove", "undo", "redo", "correct"),
    ),
    scenario=SCENARIO,
    uploads=[
        ("MJ", "Carte"),
        ("MJ", "Portrait"),
        *((name, f"{name} {n}") for name in ("Ada", "Bruno") for n in (1, 2)),
    ],
    portraits=("Ada", "Bruno", "Vigile", "Ombre"),
    secrets=SECRETS,
    seeks_rare=10,
    games=3,
    moves=150,
    twins=1,
    scale=0.1,
    rightly_shown={
        "PostedText scene text": "its scene's view gives it, as `posted`",
        "Evening last_entry": "a recap is `early` if it has changed, which takes an undo that everyone reads",
    },
    hints={
        "actor": an_agent,
        "to": seldom(a_few, 0.6),
        "everyone": one_of(None, None, True),
        "readers_edit": one_of(None, True),
        "seen": never,
        "bundle": packed_character,
        "use_house_rules.bundle": packed_rules,
        "say.actor": a_speaker,
        "say.to": lambda player, fields: player.pick((None, [], a_few(player, fields), [anyone(player, fields)])),
        **dict.fromkeys(("say.text", "edit_message.text"), one_of(*WORDS[:6], "Nuit [[1d6]]", "Sas [[1d6]]", "/r 2d6")),
        "message": known(StoredMessage),
        **{f"{do}.text": prose for do in ("write_note", "prepare_scene", "prepare_clue", "write_in_recap")},
        **{f"{do}.text": seldom(prose, 0.8) for do in ("edit_note", "edit_scene", "edit_clue")},
        "note": known(Note),
        "base": a_base,
        "file": known(Attachment),
        **{f"{do}.note": seldom(known(Note), 0.5) for do in ("show", "take_back")},
        **{f"{do}.file": unless_note for do in ("show", "take_back")},
        "caption": seldom(one_of(*WORDS), 0.5),
        "subject": known(Character, Clue, Note, Attachment),
        **dict.fromkeys(("card", "tie_thread.to"), known(Card)),
        "thread": known(Thread),
        **{f"{do}.item": known(Card, Thread) for do in ("take_off_board", "put_back_on_board")},
        "abilities": one_of(*([each] for each in ABILITIES), list(ABILITIES)),
        "cost": one_of(None, 0, 1, 2),
        "share_clue.clue": a_finding,
        "evening": an_evening,
        "item": in_recap,
        "write_in_recap.item": seldom(in_recap, 0.3),
        "move_in_recap.before": seldom(in_recap, 0.7),
        **dict.fromkeys(("readers", "based_on"), never),
        "pin_entry.entry": seldom(any_entry, 0.7),
        "unpin_entry.entry": lambda player, fields: player.pick(each.entry for each in player.game.find(Pin)),
        "investigate.ability": one_of(*ABILITIES),
        "investigate.up_to": one_of(None, 1, 2),
        **{f"investigate.{name}": never for name in ("steadying", "feared", "obsession")},
        "attack.weapon": one_of("fists"),
        **{f"attack.{name}": never for name in describe(Attack).keys() - {"actor", "target", "weapon"}},
        "draft": known(CharacterDraft),
        **{f"{do}_character.revision": as_read for do in ("accept", "send_back")},
        "fill_in_character.values": a_step,
        **{f"demand_test.{name}": never for name in describe(DemandTest)},
        "demand_test.targets": lambda player, fields: [an_agent(player, fields)],
        "demand_test.ability": one_of("hand_to_hand"),
        "answer_by_default.prompt": known(Prompt),
        "answer_by_default.reply": never,
        "nudge.target": lambda player, fields: (
            player.pick(each.owner for each in player.game.find(Prompt)) or "nothing"
        ),
        "wait.hours": one_of(1, 2),
        "wait.fight": never,
        "create.kind": one_of("character"),
        "create.values": lambda player, fields: {"name": player.pick(WORDS), "npc": True, "hidden": player.chance(0.5)},
        "edit.values": small_edit,
        "remove.target": an_npc,
        "remove_portrait.subject": known(Character),
        "undo.entry": played_entry,
    },
    weights={
        **dict.fromkeys(("edit_note", "investigate", "publish_recap", "open_scene", "tie_thread"), 3),
        **dict.fromkeys(("say", "show", "share_note", "pin_to_board", "restore_file", "restore_note"), 2),
        **dict.fromkeys(("end_session", "end_scene", "close_scene", "create", "delete_note", "delete_file"), 0.4),
        **dict.fromkeys(("fill_in_character", "submit_character"), 2),
        **dict.fromkeys(("discard_character", "set_answer_delay", "nudge"), 0.3),
        "correct": 1,
    },
)
