"""Brings together two people's changes to one text, line by line. What either wrote is kept."""

from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from paravent.story.passages import Body, Passage, body_of, lines_of, without_passages

_MOST_COMPARED = 1_000  # lines; past this, comparing could take seconds, and the changed part counts as rewritten


class Change(NamedTuple):
    """These lines take the place of those from `start` to just before `end`."""

    start: int
    end: int
    lines: list[str]

    def overlaps(self, other: "Change") -> bool:
        return self.start < other.end and other.start < self.end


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


def with_text(body: Body, text: str) -> Body:
    """Each passage stays behind the line that it followed."""
    changes = _changes(body.text, text) if body.passages else []
    return body_of(text, (Passage(_moved(at, changes), words) for at, words in body.passages))


def _moved(at: int, changes: list[Change]) -> int:
    shift = 0
    for start, end, lines in changes:
        if start < at < end:
            return start + shift + min(at - start, len(lines))
        if start < at:
            shift += len(lines) - (end - start)
    return at + shift


def merge_text(base: str, theirs: str, ours: str) -> tuple[str, list[str]]:
    if theirs in (base, ours):
        return ours, []
    first, second, clashes = _changes(base, theirs), [], []
    for change in (each for each in _changes(base, ours) if each not in first):
        near = [each for each in first if each.overlaps(change) or each[:2] == change[:2]]
        written = [line for each in near for line in each.lines if line]
        second.append(change._replace(lines=_without(change.lines, set(written))))
        if any(map(change.overlaps, near)):
            clashes += [line for line in (*written, *change.lines) if line][:1]
    old, merged, done = lines_of(base), [], 0
    for start, end, lines in sorted(first + second, key=lambda change: change[:2]):
        merged += old[done:start] + lines
        done = max(done, end)
    return "\n".join(merged + old[done:]), clashes


def _without(lines: list[str], unwanted: set[str]) -> list[str]:
    return [line for line in lines if line not in unwanted]


def _changes(before: str, after: str) -> list[Change]:
    old, new = lines_of(before), lines_of(after)
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > _MOST_COMPARED:
        return [Change(head, head + len(old), new)]
    differing = (each[1:] for each in SequenceMatcher(None, old, new).get_opcodes() if each[0] != "equal")
    return [Change(head + start, head + end, new[first:last]) for start, end, first, last in differing]


def _alike(old: list[str], new: list[str]) -> int:
    """How many lines they begin with in common."""
    return sum(takewhile(bool, map(str.__eq__, old, new)))
