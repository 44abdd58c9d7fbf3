"""Words a message as styled runs of plain text, which each medium then escapes in its own way."""

import re
from collections.abc import Iterable, Iterator
from string import Formatter
from typing import Literal, NamedTuple

from paravent.text.catalogue import LANGUAGES, wording
from paravent.text.message import Listing, Message, Name, Rolled, Sum, Term, Value

Style = Literal["plain", "name", "total", "die", "dropped", "note"]

# Control characters drive terminals, direction overrides make text lie, and lone surrogates cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Span(NamedTuple):
    text: str
    style: Style = "plain"
    rule: str = ""


def spans(value: Value, language: str) -> Iterator[Span]:
    match value:
        case int():
            yield Span(_signed(value))
        case str():
            yield Span(_UNPRINTABLE.sub("", value))
        case Name():
            yield Span(_UNPRINTABLE.sub("", value.name), "name")
        case Listing():
            yield from _joined(spans(item, language) for item in value.items) if value.items else [Span("—")]
        case Sum():
            yield from _sum(value, language)
        case Message():
            yield from _sentence(value, language)


def plain(value: Value, language: str) -> str:
    """The words on a single line, so that users' text cannot pass for a line of ours."""
    return "".join(f"[{s.text}]" if s.style == "dropped" else one_line(s.text) for s in spans(value, language))


def in_each_language(value: Value) -> list[str]:
    return [plain(value, language) for language in LANGUAGES]


def one_line(text: str) -> str:
    return re.sub(r"[\n\t]+", " ", text)


def numeral(digits: str, language: str) -> str:
    """A number as Python writes it, with a real minus sign and the reader's decimal sign."""
    return _signed(digits.replace(".", wording("value.decimal-sign", language)) if "." in digits else digits)


def _sentence(message: Message, language: str) -> Iterator[Span]:
    count = message.values.get("count", 1)
    template = wording(message.key, language, count if isinstance(count, int) else 1)
    for text, name, _, _ in Formatter().parse(template):
        yield Span(text)
        if name:
            yield from spans(message.values.get(name, "?"), language)


def _sum(arithmetic: Sum, language: str) -> Iterator[Span]:
    match arithmetic:
        case Sum((Term(amount, reason, rule, ()),), total) if total == amount:  # nothing to add up
            yield from (Span(plain(reason, language), rule=rule), Span(" ")) if reason else ()
            yield Span(_signed(amount), "total")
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
        yield Span(str(abs(term.amount)))
    for part in term.working:
        if isinstance(part, str):
            yield Span(numeral(part, language))
            continue
        yield Span(f"{part.notation} (")
        yield from _joined([Span(_signed(face.value), "dropped" if face.dropped else "die")] for face in part.faces)
        yield Span(")")


def _joined(items: Iterable[Iterable[Span]]) -> Iterator[Span]:
    for index, item in enumerate(items):
        if index:
            yield Span(", ")
        yield from item


def _signed(number: int | str) -> str:
    return str(number).replace("-", "−")
