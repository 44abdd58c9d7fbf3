"""Merges two edits of a text that may hold passages for the game master."""

from typing import NamedTuple

from paravent.engine.builtin.edit_conflicts import both_versions
from paravent.engine.model.fields import tidy
from paravent.story.passages import Body, Passage, body_of, line_with_mark, separate, without_passages
from paravent.text.merging import Change, changes, merge_text


class Merged(NamedTuple):
    body: Body
    clashes: list[str]  # a line from each place that both changed
    secret_clashes: list[str]


def merge(base: Body, theirs: Body, ours: Body) -> Merged:
    """The open text and the passages are merged apart, so that no line can pass from one to the other."""
    if base == theirs:
        return Merged(ours, [], [])
    text, clashes = merge_text(base.text, theirs.text, ours.text)
    text = without_passages(text)  # for its blank lines
    old, first, second = (dict(with_text(each, text).passages) for each in (base, theirs, ours))
    places = {at: merge_text(old.get(at, ""), first.get(at, ""), second.get(at, "")) for at in first | second}
    body = body_of(text, (Passage(at, words) for at, (words, _) in places.items()))
    return Merged(body, clashes, [line for _, lines in places.values() for line in lines])


def both_versions_with_passages(base: str, theirs: str, mine: str) -> str:
    """For a text that is stored with its marks. Merged as plain lines, a secret could land outside them."""
    texts = [tidy(text) for text in (base, theirs, mine)]
    return merge(*map(separate, texts)).body.with_marks() if any(map(line_with_mark, texts)) else both_versions(*texts)


def with_text(body: Body, text: str) -> Body:
    """Each passage stays behind the line that it followed."""
    made = changes(body.text, text) if body.passages else []
    return body_of(text, (Passage(_moved(at, made), words) for at, words in body.passages))


def _moved(at: int, made: list[Change]) -> int:
    shift = 0
    for start, end, lines in made:
        if start < at < end:
            return start + shift + min(at - start, len(lines))
        if start < at:
            shift += len(lines) - (end - start)
    return at + shift
