"""Pairs each `[[2d6]]` of a message with what it rolled."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from paravent.engine.secrets.viewpoint import ReadLine
from paravent.story.messages.typed_text import INLINE_ROLL
from paravent.story.messages.wording import EDITED, SAID
from paravent.text.message import Sum, message
from paravent.text.spans import SPEECH, numeral, spans


class Run(NamedTuple):
    """A stretch of the words, and the roll that follows it, if any."""

    text: str
    formula: str | None
    total: str


def runs_of(lines: Sequence[ReadLine], language: str) -> list[Run]:
    said, *rolls = (line.message.values for line in lines)
    sums = (each["roll"] for each in rolls if each["inline"])
    totals = (numeral(str(each.total), language) for each in sums if isinstance(each, Sum))
    pieces = INLINE_ROLL.split("".join(span.text for span in spans(said.get(SPEECH, ""), language)))
    return [Run(text, formula, next(totals, "")) for text, formula in zip_longest(pieces[::2], pieces[1::2])]


def words_with_totals(lines: Sequence[ReadLine], language: str) -> str:
    """For a plain text, where `[[2d6]]` reads "(2d6 = 7)"."""
    return "".join(f"{text}({dice} = {total})" if dice else text for text, dice, total in runs_of(lines, language))


def with_totals(lines: Sequence[ReadLine], language: str) -> Sequence[ReadLine]:
    """The lines of any entry, of which only a message's words change."""
    if not lines or (said := lines[0].message).key not in (SAID, EDITED):
        return lines
    words = message(said.key, who=said.values["who"], speech=words_with_totals(lines, language))
    return [lines[0]._replace(message=words), *lines[1:]]
