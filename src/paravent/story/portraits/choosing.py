"""Giving a character a portrait, and taking it away."""

from typing import Annotated, Any

from paravent.engine.model.entities import Character, Entity
from paravent.engine.model.fields import Key, Refers
from paravent.engine.model.seats import ANONYMOUS, PUBLIC, Audience, Id, Seat, only
from paravent.engine.play.actions import By
from paravent.engine.play.game import Game
from paravent.engine.play.permissions import known
from paravent.story.authorship import Writing
from paravent.story.portraits.portrait import PortraitFile, choose_file, file_of, may_choose
from paravent.text.message import Name, Refusal


class SetPortrait(Writing):
    """Nobody may send it: the store runs it as it keeps the bytes."""

    do = "set_portrait"
    by = By.RULES

    subject: Id
    digest: str
    size: int

    def run(self, game: Game[Any]) -> None:
        subject = _own_subject(game, self.subject)
        current = game.lookup(PortraitFile, file_of(game, subject.id))
        if current and current.digest == self.digest:
            return
        choose_file(game, subject.id, game.add(PortraitFile, digest=self.digest, size=self.size).id)
        game.say(_readers(game, subject), "portrait.line.chosen", name=Name(subject.portrait_name))


class RemovePortrait(Writing):
    do = "remove_portrait"

    subject: Annotated[Key, Refers("")]

    def run(self, game: Game[Any]) -> None:
        subject = _own_subject(game, self.subject)
        if not file_of(game, subject.id):
            raise Refusal("portrait.refused.none")
        choose_file(game, subject.id, "")
        game.say(_readers(game, subject), "portrait.line.removed", name=Name(subject.portrait_name))


def _own_subject(game: Game[Any], id: Id) -> Entity:
    if (subject := known(game, id)) is None or not subject.portrait_name:
        raise Refusal("engine.not-found")
    if not may_choose(game, subject):
        raise Refusal("engine.not-yours")
    return subject


def _readers(game: Game[Any], subject: Entity) -> Audience:
    """All who know the subject, and the sender."""
    if subject.knowledge(ANONYMOUS, game):
        return PUBLIC
    ids = (each.id for each in game.find(Character))
    knowing = (id for id in ids if subject.knowledge(Seat(characters=frozenset([id])), game))
    return only(*knowing, *filter(None, [game.seat.author_key]))
