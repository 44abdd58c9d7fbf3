"""A message as it stands. Entries are never edited, so this has its entry's id and gives that entry's current words."""

from typing import Annotated, Any, Literal

from paravent.engine.model.fields import Key, Refers
from paravent.engine.model.seats import Seat
from paravent.engine.model.views import View
from paravent.engine.model.visibility import Knowledge, SeenByOwner, reading
from paravent.engine.play.game import Game
from paravent.engine.play.journal import Entry, Line, Wording
from paravent.story.authorship import Authored
from paravent.story.messages.wording import EDITED, SAID, WITHDRAWN
from paravent.text.message import Message, message

MessageId = Annotated[Key, Refers("message")]


class StoredMessage(Authored):
    """Its other readers have no view of it: they read the journal."""

    kind = "message"

    text: str  # as it was typed
    words: str  # what the journal shows of that: nothing, for a bare roll
    edited: SeenByOwner[bool] = False
    withdrawn_by: SeenByOwner[Literal["", "author", "gm"]] = ""

    @reading(Knowledge.OWNER, "text")
    def standing_text(self) -> str:
        return "" if self.withdrawn_by else self.text

    @reading(Knowledge.OWNER, "words")
    def standing_words(self) -> str:
        return "" if self.withdrawn_by else self.words

    @reading(Knowledge.OWNER)
    def editable(self, seat: Seat) -> bool:
        return self.is_by(seat) and self.withdrawable(seat)

    def withdrawable(self, seat: Seat) -> bool:
        return bool(self.words) and not self.withdrawn_by and (seat.is_gm or self.is_by(seat))

    def restorable(self, seat: Seat) -> bool:
        """Only by whoever withdrew it."""
        return {"": False, "author": self.is_by(seat), "gm": seat.is_gm}[self.withdrawn_by]

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        return super().knowledge(seat, game) if seat.is_gm or self.is_by(seat) else Knowledge.NOTHING

    def applied_to(self, entry: Entry) -> Entry:
        """Its entry, with the current words in every form of their line."""
        if not (self.edited or self.withdrawn_by):
            return entry
        lines = (
            Line(line.rule, tuple(Wording(self._current(form.message), form.audience) for form in line.forms))
            for line in entry.lines
        )
        return entry.changed({"lines": tuple(lines)})

    def _current(self, line: Message) -> Message:
        if line.key != SAID:
            return line
        if self.withdrawn_by:
            return message(WITHDRAWN, who=line.values["who"])
        return message(EDITED, who=line.values["who"], speech=self.words)


class MessageView(View, of=StoredMessage):
    text: str
    editable: bool


def holds_message(entry: Entry) -> bool:
    return bool(entry.lines) and entry.lines[0].forms[0].message.key == SAID
