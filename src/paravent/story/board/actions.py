"""Pinning, moving, tying and taking off. Whoever sees a card or a thread may change it."""

from typing import Annotated, Any

from annotated_types import Ge, Le

from paravent.engine.builtin.dice_tray import sender_of
from paravent.engine.builtin.edit_conflicts import Unchanged
from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import FILLED, Label, Number, Sentence
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.game import Game
from paravent.story.attachments import Attachment
from paravent.story.authorship import Writing
from paravent.story.board.card import (
    ON_BOARD,
    Card,
    FreeSort,
    Item,
    ItemId,
    Sort,
    Thread,
    ends_key,
    is_binned,
    subject_key,
)
from paravent.story.board.layout import MOST_X, MOST_Y, Spot, free_spot
from paravent.text.message import Message, Name, Refusal, Value, message

# Of those that the sender sees, so that a full board tells nobody of a secret card.
MOST_CARDS, MOST_THREADS = 100, 300

_SORTS: dict[str, Sort] = {"clue": "clue", "character": "character", "note": "note"}  # by kind


class AlreadyThere(Refusal):
    pass


class ChangedSince(Refusal):
    pass


class PinToBoard(Writing):
    """What was taken off comes back with its threads."""

    do = "pin_to_board"

    subject: ItemId

    def run(self, game: Game[Any]) -> None:
        if is_binned(subject := game.get(Entity, self.subject)):
            raise Refusal("board.refused.binned")
        if earlier := game.find(Card, subject_key(self.subject)):
            _put_back(game, earlier[0])
        else:
            _add_card(game, sort=_sort_of(subject), subject=self.subject)


class AddCard(Writing):
    do = "add_card"

    name: Annotated[Label, FILLED]
    sort: FreeSort = "person"
    text: Sentence = ""

    def run(self, game: Game[Any]) -> None:
        _add_card(game, **dict(self))


class MoveCard(Writing):
    """Of two moves at once, the later stands."""

    do = "move_card"

    card: ItemId
    x: Annotated[Number, Ge(0), Le(MOST_X)]
    y: Annotated[Number, Ge(0), Le(MOST_Y)]

    def run(self, game: Game[Any]) -> None:
        card = _card_on_board(game, self.card)
        if (card.x, card.y) != (self.x, self.y):
            _tell(game, game.update(card, x=self.x, y=self.y), "board.line.moves")


class _Rewording(Writing):
    # The one that its author read, if another may have written since.
    revision: Annotated[Number, Ge(0), Le(10**9)] | None = None

    def reword(self, game: Game[Any], item: Item, **words: str | None) -> None:
        edited = item.changed({name: text for name, text in words.items() if text is not None})
        if edited == item:
            raise Unchanged
        if self.revision not in (None, item.revision):
            raise ChangedSince("board.refused.changed-since", what=_in_full(item))
        edited = game.update(edited, revision=item.revision + 1)
        _tell(game, edited, "board.line.rewords", what=_in_full(item), new=_in_full(edited))


class EditCard(_Rewording):
    """Fields that are left out do not change."""

    do = "edit_card"

    card: ItemId
    name: Annotated[Label, FILLED] | None = None
    sort: FreeSort | None = None
    text: Sentence | None = None

    def run(self, game: Game[Any]) -> None:
        if (card := _card_on_board(game, self.card)).subject:
            raise Refusal("board.refused.not-free")
        self.reword(game, card, name=self.name, sort=self.sort, text=self.text)


class TieThread(Writing):
    do = "tie_thread"

    card: ItemId
    to: ItemId
    text: Label = ""

    def run(self, game: Game[Any]) -> None:
        ends = _card_on_board(game, self.card).id, _card_on_board(game, self.to).id
        if ends[0] == ends[1]:
            raise Refusal("board.refused.same-card").about("to")
        thread = next(iter(game.find(Thread, ends_key(*ends))), None)
        if thread and thread.is_on_board:
            raise AlreadyThere("board.refused.already-tied")
        _require_room(game, Thread)
        if thread is None:
            thread = game.add(Thread, ends=ends, text=self.text)
        else:
            thread = game.update(thread, taken_off=None, text=self.text or thread.text, revision=thread.revision + 1)
        _tell(game, thread, "board.line.ties", what=_in_full(thread))


class LabelThread(_Rewording):
    do = "label_thread"

    thread: ItemId
    text: Label = ""

    def run(self, game: Game[Any]) -> None:
        thread = game.get(Thread, self.thread)
        _require_on_board(thread)
        self.reword(game, thread, text=self.text)


class TakeOffBoard(Writing):
    do = "take_off_board"

    item: ItemId

    def run(self, game: Game[Any]) -> None:
        _require_on_board(item := _item(game, self.item))
        _tell(game, game.update(item, taken_off=game.occasion.wall), "board.line.takes-off")


class PutBackOnBoard(Writing):
    do = "put_back_on_board"

    item: ItemId

    def run(self, game: Game[Any]) -> None:
        _put_back(game, _item(game, self.item))


def _sort_of(subject: Entity) -> Sort:
    if isinstance(subject, Attachment) and subject.media == "picture":
        return "picture"
    if subject.kind not in _SORTS:
        raise Refusal("board.refused.not-pinnable").about("subject")
    return _SORTS[subject.kind]


def _add_card(game: Game[Any], **fields: str) -> None:
    """It makes way only for the cards that everybody sees, or the gap would give the others away."""
    _require_room(game, Card)
    spot = free_spot([Spot(card.x, card.y) for card in game.find(Card, ON_BOARD) if card.seen_by_all(game)])
    card = game.add(Card, **fields, x=spot.x, y=spot.y)
    _tell(game, card, "board.line.pins", what=_in_full(card))


def _put_back(game: Game[Any], item: Item) -> None:
    if item.is_on_board:
        raise AlreadyThere("board.refused.already-there")
    _require_room(game, type(item))
    _tell(game, game.update(item, taken_off=None), "board.line.puts-back")


def _require_room(game: Game[Any], kind: type[Item]) -> None:
    key, limit = ("board.refused.cards", MOST_CARDS) if kind is Card else ("board.refused.threads", MOST_THREADS)
    if sum(each.is_known_to(game.seat, game) for each in game.find(kind, ON_BOARD)) >= limit:
        raise Refusal(key, limit=limit)


def _item(game: Game[Any], id: Id) -> Item:
    item = game.lookup(Item, id) or next(iter(game.find(Card, subject_key(id))), None)
    if item and item.is_known_to(game.seat, game):
        return item
    raise Refusal("board.refused.not-there")


def _card_on_board(game: Game[Any], id: Id) -> Card:
    _require_on_board(item := _item(game, id))
    return game.get(Card, item.id)


def _require_on_board(item: Item) -> None:
    if not item.is_on_board:
        raise Refusal("board.refused.not-there")


def _tell(game: Game[Any], item: Item, key: str, **values: Value) -> None:
    audience = item.readers(game)
    if audience != PUBLIC and not game.seat.reads(audience):  # it knows each end of a thread by a different key
        audience = (*audience, game.seat.author_key)
    game.say(audience, key, rule="", who=sender_of(game), **({"what": _briefly(item)} | values))


def _briefly(item: Item) -> Message:
    """A line never names a card's subject, which it would go on naming once that is secret again."""
    if not isinstance(item, Card):
        return message("board.a.thread")
    return message(f"board.a.{item.sort}") if item.subject else message(f"board.a.{item.sort}", name=Name(item.name))


def _in_full(item: Item) -> Message:
    """With the words that someone wrote on it, so that the journal keeps each version."""
    return message("board.with-words", what=_briefly(item), words=item.text) if item.text else _briefly(item)
