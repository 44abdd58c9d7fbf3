"""An evening is a stretch of the journal. One is always under way, and it is stored once it has ended."""

from typing import Any, NamedTuple

from paravent.engine.model.entities import Entity
from paravent.engine.model.visibility import Seen, Unseen
from paravent.engine.play.game import Game


class Evening(Entity):
    kind = "evening"
    public = True

    number: Seen[int]
    last_entry: Unseen[int]  # its number, which counts secret entries too


class Stretch(NamedTuple):
    """The numbers of an evening's entries. No seat may be told them."""

    after: int
    up_to: int | None  # None while it is under way


def stretches(game: Game[Any]) -> dict[int, Stretch]:
    """By the evening's number."""
    found, number, after = {}, 0, 0
    for evening in game.find(Evening):
        found[number := evening.number] = Stretch(after, after := evening.last_entry)
    return found | {number + 1: Stretch(after, None)}
