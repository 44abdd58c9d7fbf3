"""Who reads a note, as far as a seat knows it."""

from collections.abc import Sequence

from paravent.engine.model.views import SheetView
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.story.notes.note import NoteView
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import say


def readers_in_words(visit: Visit, note: NoteView, most: int) -> str:
    if note.everyone:
        return say("page.notes.for-everyone")
    if note.to is None:
        return say("page.notes.for-you")
    names = [sheet.name for id in note.to[:most] if (sheet := visit.view.get(SheetView, id))]
    author = note.player if visit.seat.is_gm else say("page.notes.you")
    others = ", ".join(dict.fromkeys(filter(None, (author, *names))))
    more = f" +{len(note.to) - most}" if note.to[most:] else ""
    return say("page.notes.for-some", names=others + more) if others else say("page.notes.gm-only")


def as_a_player(visit: Visit, to: Sequence[str]) -> Viewpoint:
    """The first of the chosen characters, or else any player at all."""
    return visit.view.narrowed_to(to[0] if to else "")
