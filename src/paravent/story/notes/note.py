"""A note, as it stands."""

from typing import Annotated

from paravent.engine.model.fields import Key, Label, Refers
from paravent.engine.model.views import View
from paravent.engine.model.visibility import Seen
from paravent.story.authorship import Authored

NoteId = Annotated[Key, Refers("note")]


class Note(Authored):
    kind = "note"

    title: Seen[Label]
    text: str = ""  # a player's view has it without the game master's passages
    tags: Seen[tuple[Label, ...]] = ()


class NoteView(View, of=Note):
    title: str
    text: str
    tags: tuple[str, ...]
