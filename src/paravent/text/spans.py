"""Words a message as styled runs of plain text, which each medium then escapes in its own way."""

import re
from collections.abc import Iterable, Iterator
from string import Formatter
from typing import Literal, NamedTuple

from paravent.text import french
from paravent.text.abridging import GAP, OMITTED, abridged
from paravent.text.catalogue import LANGUAGES, wording
from paravent.text.message import Listing, Message, Name, Rolled, Sum, Term, Value, message
from paravent.text.numbers import grouped, is_quantity, with_decimal_sign

Style = Literal["plain", "name", "total", "die", "dropped", "omitted", "note", "speech"]

SPEECH = "speech"  # a sentence's value of this name is what someone said, which must not pass for our own words

# Control characters drive terminals, direction overrides make text lie, and lone surrogates cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS = re.compile(r"[\n\t]+")


class Span(NamedTuple):
    text: str
    style: Style = "plain"
    rule: str = ""


def spans(value: Value, language: str, *, every_die: bool = False) -> Iterator[Span]:
    return _spans(value if every_die else abridged(value), language)


def _spans(value: Value, language: str) -> Iterator[Span]:
    match value:
        case int():
            yield Span(_signed(grouped(value, language)))
        case str():
            yield Span(_UNPRINTABLE.sub("", value))
        case Name():
            yield Span(_UNPRINTABLE.sub("", value.name), "name")
        case Listing():
            yield from _joined(_spans(item, language) for item in value.items) if value.items else [Span("—")]
        case Sum():
            yield from _sum(value, language)
        case Message(key) if key == OMITTED:
            yield Span("".join(span.text for span in _sentence(value, language)), "omitted")
        case Message():
            yield from _sentence(value, language)


def plain(value: Value, language: str, *, every_die: bool = False) -> str:
    """The words on a single line, so that users' text cannot pass for a line of ours."""
    if isinstance(value, Name | str):  # a form may list thousands
        return one_line(_UNPRINTABLE.sub("", value if isinstance(value, str) else value.name))
    parts = spans(value, language, every_die=every_die)
    return "".join(f"[{s.text}]" if s.style == "dropped" else one_line(s.text) for s in parts)


def in_each_language(value: Value) -> list[str]:
    return [plain(value, language) for language in LANGUAGES]


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)


def numeral(digits: str, language: str) -> str:
    """A number as Python writes it, with a real minus sign, and the reader's thousands and decimal sign."""
    whole, point, decimals = digits.partition(".")
    whole = re.sub(r"\d{4,}", lambda found: grouped(int(found[0]), language), whole)
    return _signed(whole + with_decimal_sign(point, language) + decimals)


def _sentence(said: Message, language: str) -> Iterator[Span]:
    count = said.values.get("count", 1)
    template = wording(said.key, language, count if isinstance(count, int) else 1)
    for text, name, _, _ in Formatter().parse(template):
        if not name:
            yield Span(text)
            continue
        value = said.values.get(name, "?")
        if name == SPEECH:
            yield from (Span(text), *(span._replace(style="speech") for span in _spans(value, language)))
            continue
        as_written = isinstance(value, int) and not is_quantity(name)
        parts = [Span(_signed(str(value)))] if as_written else list(_spans(value, language))
        ours = isinstance(value, Message)
        yield from _in_french(text, parts, ours=ours) if language == "fr" else [Span(text), *parts]


def _in_french(before: str, parts: list[Span], *, ours: bool) -> list[Span]:
    for index, first in enumerate(parts):
        if first.text:
            before, words = french.joined(before, first.text, is_name=first.style == "name" or not ours)
            return [Span(before), first._replace(text=words), *parts[index + 1 :]]
    return [Span(before), *parts]


def _sum(arithmetic: Sum, language: str) -> Iterator[Span]:
    match arithmetic:
        case Sum((Term(amount, reason, rule, ()),), total) if total == amount:  # nothing to add up
            yield from (Span(plain(reason, language), rule=rule), Span(" ")) if reason else ()
            yield Span(_signed(grouped(amount, language)), "total")
            return
    for index, term in enumerate(arithmetic.terms):
        negative = term.amount < 0 and not term.working
        if index:
            yield Span(" − " if negative else " + ")
        elif negative:
            yield Span("− " if term.reason else "−")
        yield from _term(term, language)
    if arithmetic.total is None:
        yield Span(" + ?" if arithmetic.terms else "?")
    else:
        yield from [Span(" = ")] if arithmetic.terms else ()
        yield Span(numeral(str(arithmetic.total), language), "total")
    faces = (
        face for term in arithmetic.terms for part in term.working if isinstance(part, Rolled) for face in part.faces
    )
    if any(face.typed for face in faces):
        yield Span(" ")
        yield Span(wording("dice.typed", language), "note")


def _term(term: Term, language: str) -> Iterator[Span]:
    if term.reason:
        yield Span(plain(term.reason, language), rule=term.rule)
        yield Span(" ")
    if not term.working:
        yield Span(grouped(abs(term.amount), language))
    for part in term.working:
        if isinstance(part, str):
            yield Span(part, "omitted") if part == GAP else Span(_signed(with_decimal_sign(part, language)))
            continue
        yield Span(f"{part.notation} (")
        yield from _joined([Span(_signed(face.value), "dropped" if face.dropped else "die")] for face in part.faces)
        if part.omitted:
            yield Span(", ")
            yield from _spans(message(OMITTED, count=part.omitted), language)
        yield Span(")")


def _joined(items: Iterable[Iterable[Span]]) -> Iterator[Span]:
    for index, item in enumerate(items):
        if index:
            yield Span(", ")
        yield from item


def _signed(number: int | str) -> str:
    return str(number).replace("-", "−")
