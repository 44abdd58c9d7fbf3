"""The line that holds a message's words, and how it names who speaks and who is spoken to."""

from collections.abc import Sequence
from typing import Any

from paravent.engine.builtin.dice_tray import sender_of
from paravent.engine.model.entities import Character
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Audience, holder_of, joined, only
from paravent.engine.play.game import Game
from paravent.text.message import Listing, Message, Value, message

SAID, EDITED, WITHDRAWN = "message.said", "message.edited", "message.withdrawn"
# The lines of the entries that change a message. Their value `entry` is its id.
CHANGES = EDITS, WITHDRAWS, RESTORES = "message.edits", "message.withdraws", "message.restores"


def is_message(line: Message) -> bool:
    return line.key in (SAID, EDITED, WITHDRAWN)


def names_speaker(line: Message) -> bool:
    """Whether this form of a message's line tells who speaks, and not only that a voice does."""
    who = line.values.get("who")
    return names_speaker(who) if isinstance(who, Message) else who is not None


def speaker_forms(
    game: Game[Any], speaker: Character | None, to: Sequence[Character] | None
) -> list[tuple[Audience, Value]]:
    """Who speaks to whom, for each set of readers in turn. A character is named only to those who know of them."""
    readers = PUBLIC if to is None else tuple(each.id for each in to)
    known_to = {each.id: each.known_to(game) for each in (speaker, *(to or ())) if each}
    insiders = joined(*(audience for audience in known_to.values() if audience != PUBLIC))

    def known_with(key: str) -> list[str]:
        return [id for id, audience in known_to.items() if holder_of(key).reads(audience)]

    knowing = [(only(*filter(None, [game.seat.author_key])), [*known_to])]
    knowing += [((key,), known_with(key)) for key in insiders if key not in GM_ONLY and (to is None or key in readers)]
    knowing += [(readers, known_with(*PUBLIC))] if readers else []
    forms = [(audience, _who(game, speaker, to, known)) for audience, known in knowing]
    if insiders:
        return forms
    return [(PUBLIC if to is None else (*forms[0][0], *readers), forms[0][1])]


def _who(game: Game[Any], speaker: Character | None, to: Sequence[Character] | None, known: Sequence[str]) -> Value:
    who: Value
    if speaker is None:
        who = message("message.narrator") if game.seat.is_gm else sender_of(game)
    elif speaker.id not in known:
        who = message("message.voice")
    else:
        who = message("message.unseen", who=speaker.named) if speaker.hidden else speaker.named
    if to is None:
        return who
    if named := tuple(each.named for each in to if each.id in known):
        return message("message.whispering", who=who, to=Listing(named))
    return message("message.whispering-gm", who=who)
