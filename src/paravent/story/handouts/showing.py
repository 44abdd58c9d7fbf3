"""Showing players a note or a file, and taking it back."""

from collections.abc import Collection, Iterable
from typing import Any

from paravent.engine.model.entities import Character, Entity, reader_key
from paravent.engine.model.fields import Characters, Label
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Audience, Id, Seat, only
from paravent.engine.model.views import View
from paravent.engine.model.visibility import Knowledge, Seen, Unseen
from paravent.engine.play.actions import By
from paravent.engine.play.game import Game, reduced
from paravent.engine.play.journal import Line
from paravent.story.attachments import Attachment, AttachmentId
from paravent.story.authorship import Authored, Sharing, Writing
from paravent.story.handouts.titles import retitle
from paravent.story.notes.note import Note, NoteId
from paravent.story.notes.sharing import line_for_author, require_out_of_bin
from paravent.text.message import Name, Refusal


def item_key(id: Id) -> str:
    return f"item:{id}"


class Handout(Entity):
    """One showing. Each has its own, so that a folder's order says nothing of what others were shown before."""

    kind = "handout"

    item: Seen[Id]  # a note or an attachment
    at: Seen[int]
    entry: Unseen[Id] = ""  # the one that showed it
    everyone: Seen[bool] = False
    to: tuple[Id, ...] = ()
    # What it added to the item's readers, and so all that taking it back takes away.
    opened_to_everyone: Unseen[bool] = False
    opened_to: Unseen[tuple[Id, ...]] = ()

    @property
    def audience(self) -> Audience:
        return PUBLIC if self.everyone else only(*self.to)

    def keys(self) -> Iterable[str]:
        return (item_key(self.item), *map(reader_key, self.audience))

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        item = game.lookup(Authored, self.item) if seat.reads(self.audience) else None
        if not (item and item.knowledge(seat, game)):
            return Knowledge.NOTHING
        return Knowledge.GM if seat.is_gm else Knowledge.SIGHT

    @classmethod
    def within_reach(cls, game: Game[Any]) -> Collection[Id] | None:
        found = [each for key in game.seat.keys for each in game.find(cls, reader_key(key))]
        game.ledger.fetch(each.item for each in found)  # in one query
        return {each.id for each in found}


class HandoutView(View, of=Handout):
    item: Id
    at: int
    everyone: bool
    to: tuple[Id, ...] | None = None


class _AboutItem(Writing):
    by = By.GM

    note: NoteId = ""
    file: AttachmentId = ""

    def item(self, game: Game[Any]) -> Note | Attachment:
        if bool(self.note) == bool(self.file):
            raise Refusal("handout.refused.note-or-file")
        return game.get(Note, self.note) if self.note else game.get(Attachment, self.file)


class Show(_AboutItem, Sharing):
    do = "show"
    housekeeping = False

    caption: Label = ""  # a new title for the file

    def run(self, game: Game[Any]) -> None:
        item, to = self.item(game), () if self.everyone else tuple(dict.fromkeys(self.to))
        if not (self.everyone or to):
            raise Refusal("handout.refused.nobody").about("to")
        _require_showable(item)
        if isinstance(item, Attachment) and self.caption:
            item = retitle(game, item, self.caption)
        handout = game.add(
            Handout,
            item=item.id,
            at=game.occasion.wall,
            entry=game.occasion.entry_id,
            everyone=self.everyone,
            to=to,
            opened_to_everyone=self.everyone and not item.everyone,
            opened_to=tuple(id for id in to if id not in item.to),
        )
        game.update(item, everyone=item.everyone or self.everyone, to=(*item.to, *handout.opened_to))
        title = Name(item.title)
        if self.everyone:
            game.say(PUBLIC, "handout.line.shown-to-everyone", title=title)
        else:
            in_full = game.line(GM_ONLY, "handout.line.shown-to", title=title, who=game.get_each(Character, to))
            game.tell(reduced(in_full, game.line(to, "handout.line.shown", title=title), *_for_author(game, item)))


def _for_author(game: Game[Any], before: Note | Attachment) -> list[Line]:
    return line_for_author(game, before, game.get(Note, before.id)) if isinstance(before, Note) else []


def _require_showable(item: Note | Attachment) -> None:
    if isinstance(item, Note):
        require_out_of_bin(item)
    elif item.binned:
        raise Refusal("handout.refused.binned")


class TakeBack(_AboutItem):
    """Those who could read the item before it was shown still can."""

    do = "take_back"

    to: Characters = ()  # by default, all who have it

    def run(self, game: Game[Any]) -> None:
        item = self.item(game)
        handouts = game.find(Handout, item_key(item.id))
        to_everyone = any(each.everyone for each in handouts)
        if self.to and to_everyone:
            raise Refusal("handout.refused.everyone-has-it").about("to")
        losers = tuple(dict.fromkeys(id for each in handouts for id in each.to if id in self.to or not self.to))
        if not (losers or to_everyone):
            raise Refusal("handout.refused.not-given")
        closed = {id for each in handouts for id in each.opened_to if id in losers}
        everyone = item.everyone and not any(each.opened_to_everyone for each in handouts)
        game.update(item, everyone=everyone, to=tuple(id for id in item.to if id not in closed))
        for handout in handouts:
            _take_from(game, handout, losers)
        _tell_taken_back(game, item, PUBLIC if to_everyone else losers)


def _take_from(game: Game[Any], handout: Handout, losers: Collection[Id]) -> None:
    if to := tuple(id for id in handout.to if id not in losers):
        game.update(handout, to=to, opened_to=tuple(id for id in handout.opened_to if id in to))
    else:
        game.remove(handout)


def _tell_taken_back(game: Game[Any], item: Note | Attachment, losers: Audience) -> None:
    """Players are not told its title, which may have changed since they could read it."""
    who = [sheet for id in losers if (sheet := game.lookup(Character, id))]
    key = "handout.line.taken-from" if who else "handout.line.taken-from-all"
    in_full = game.line(GM_ONLY, key, title=Name(item.title), who=who)
    game.tell(reduced(in_full, game.line(losers, "handout.line.taken-back"), *_for_author(game, item)))
