"""Brings together two people's changes to one text, line by line. What either wrote is kept."""

from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

_MOST_COMPARED = 1_000  # lines; past this, comparing could take seconds, and the changed part counts as rewritten


class Change(NamedTuple):
    """These lines take the place of those from `start` to just before `end`."""

    start: int
    end: int
    lines: list[str]

    def overlaps(self, other: "Change") -> bool:
        return self.start < other.end and other.start < self.end

    def is_part_of(self, other: "Change") -> bool:
        """The other writes all its lines, in their order and at the same place."""
        rest = iter(other.lines)
        return (self.overlaps(other) or self[:2] == other[:2]) and all(line in rest for line in self.lines)


def lines_of(text: str) -> list[str]:
    return text.split("\n") if text else []


def merge_text(base: str, theirs: str, ours: str) -> tuple[str, list[str]]:
    """The text, and a line from each place that both changed."""
    if theirs in (base, ours):
        return ours, []
    first = changes(base, theirs)
    second = [each for each in changes(base, ours) if each not in first]
    clashes = [line for change in second for line in _clash(change, first)]
    second = [_unless_repeated(change, first) for change in second]
    first = [_unless_repeated(change, second) for change in first]
    return _applied(base, first + second), clashes


def lines_in_common(one: str, other: str) -> str:
    return _applied(one, [change._replace(lines=[]) for change in changes(one, other)])


def _clash(change: Change, others: list[Change]) -> list[str]:
    met = list(filter(change.overlaps, others))
    return [line for each in (*met, change) for line in each.lines if line][:1] if met else []


def _unless_repeated(change: Change, others: list[Change]) -> Change:
    """An edit that is sent again, even with more in it, is written once."""
    return change._replace(lines=[]) if any(map(change.is_part_of, others)) else change


def _applied(text: str, made: list[Change]) -> str:
    old, new, done = lines_of(text), [], 0
    for start, end, lines in sorted(made, key=lambda change: change[:2]):
        new += old[done:start] + lines
        done = max(done, end)
    return "\n".join(new + old[done:])


def changes(before: str, after: str) -> list[Change]:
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
