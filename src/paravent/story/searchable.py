"""The text that a search looks through, built only from what one seat reads or is shown."""

import re
from collections.abc import Iterator, Sequence

from paravent.engine.model.entities import Entity, Sheet
from paravent.engine.model.fields import describe
from paravent.engine.model.views import View
from paravent.engine.secrets.viewpoint import ReadLine, Viewpoint
from paravent.story.outcomes import Outcomes, tell
from paravent.text.message import Listing, Message, Name, Value
from paravent.text.spans import plain

_WORDED_SHAPES = ("text", "row", "scores")
# Markdown's signs, and where its links lead. Parsing a long note would take far longer than the rest of a search.
_MARKUP = re.compile(r"(?<=\])\([^()\s]*\)|\[\[[^\[\]|\n]*\||!?\[|\]|[*`~]+|^[ >#]*:::.*|^[ >#]+", re.MULTILINE)


def searched_fields(kind: type[Entity]) -> Sequence[str]:
    """A sheet that declares none is found by all its fields that hold words."""
    if kind.searched or not issubclass(kind, Sheet):
        return kind.searched
    return ("name", *(name for name, spec in describe(kind).items() if spec.shape in _WORDED_SHAPES and name != "name"))


def texts_of(viewpoint: Viewpoint, kind: type[Entity], view: View, language: str) -> list[str]:
    """Its title comes first."""
    shown = {name: view.shown[name] for name in searched_fields(kind) if name in view}
    if issubclass(kind, Sheet) and not kind.searched:
        specs = describe(kind)
        return [plain(viewpoint.display(kind, specs[name], value), language) for name, value in shown.items() if value]
    title, *rest = (", ".join(value) if isinstance(value, tuple) else value for value in shown.values())
    return [title, *(_MARKUP.sub("", text) for text in rest)]


def said_in(outcomes: Outcomes, lines: Sequence[ReadLine]) -> Iterator[Message]:
    """An entry's lines, then the sentences by which the journal tells its outcome."""
    yield from (line.message for line in lines)
    if outcomes.tellers:
        keys = {line.message.key for line in lines}
        yield from (each.message for each in tell(outcomes, lines).sentences if each.message.key not in keys)


def names_in(value: Value) -> Iterator[str]:
    match value:
        case Name():
            yield value.name
        case Message():
            yield from (name for inner in value.values.values() for name in names_in(inner))
        case Listing():
            yield from (name for inner in value.items for name in names_in(inner))
