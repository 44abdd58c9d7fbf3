"""The copy of an entry that pages read, when its dice are too many to parse at each view."""

from dataclasses import replace

from paravent.engine.play.journal import Entry, Wording
from paravent.text.abridging import MOST_FACES, abridged


def abridged_text(entry: Entry) -> str | None:
    """None for an entry that is short enough as it is."""
    lines = tuple(
        replace(line, forms=tuple(Wording(abridged(form.message), form.audience) for form in line.forms))
        for line in entry.lines
    )
    if lines == entry.lines and sum(len(throw.faces) for throw in entry.throws) <= MOST_FACES:
        return None
    return entry.changed({"lines": lines, "throws": ()}).model_dump_json()
