"""Passages for the game master alone, between a line `:::mj` and a line `:::`. A faulty mark hides more, never less."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from textwrap import dedent
from typing import NamedTuple

from paravent.text.merging import lines_of

OPENING, CLOSING = ":::mj", ":::"

_LIST_OR_QUOTE = r"(?:[\s>*+-]|\d{1,3}[.)])*+"
_COLONS = r"(?:[:：]\s?){3,}"
_MARK = re.compile(
    rf"(?:[:：;]\s?){{2,9}}\s{{0,3}}(?:mj|gm)|{_COLONS}|^{_LIST_OR_QUOTE}[:：;]\s*(?:mj|gm)\W*$", re.IGNORECASE
)
_CLOSING = re.compile(rf"{_LIST_OR_QUOTE}{_COLONS}\s*")


class Passage(NamedTuple):
    line: int  # how many lines of the open text come before it
    text: str


class Body(NamedTuple):
    text: str = ""  # what players read. Not even a blank line tells where a passage was.
    passages: tuple[Passage, ...] = ()

    @property
    def secret_text(self) -> str:
        return "\n\n".join(passage.text for passage in self.passages)

    def parts(self) -> Iterator[tuple[str, bool]]:
        """In the order of reading, each with whether it is a passage."""
        lines, start = lines_of(self.text), 0
        for line, text in self.passages:
            if start < line:
                yield "\n".join(lines[start:line]), False
            yield text, True
            start = line
        if lines[start:]:
            yield "\n".join(lines[start:]), False

    def with_marks(self) -> str:
        """As the game master edits it."""
        if not self.passages:
            return self.text
        lines = lines_of(self.text)
        for at, text in reversed(self.passages):
            gap = "\n" if at == 0 or not lines[at - 1] else ""
            lines.insert(at, f"{OPENING}\n{text}\n{CLOSING}{gap}")
        return "\n".join(lines).strip()


def line_with_mark(written: str) -> str:
    return next(filter(_MARK.search, lines_of(written)), "")


def without_passages(written: str) -> str:
    return separate(written).text


def separate(written: str) -> Body:
    shown: list[str] = []
    hidden: defaultdict[int, list[str]] = defaultdict(list)
    depth = at = 0
    for line in lines_of(written):
        if _CLOSING.fullmatch(line):
            if not depth:
                # It may close a passage whose opening was mistyped, or open one whose word was left out.
                hidden[at] += shown[at:]
                del shown[at:]
            depth += -1 if depth else 1
            hidden[at].append("")
        elif _MARK.search(line):
            at, depth = len(shown), depth + 1
            hidden[at] += _words_beside_mark(line)
        elif depth:
            hidden[at].append(line)
        elif line.strip():
            shown.append(line)
        elif shown and shown[-1]:
            shown.append("")
    passages = (Passage(line, dedent("\n".join(lines))) for line, lines in hidden.items())
    return body_of("\n".join(shown).strip(), passages)


def _words_beside_mark(line: str) -> list[str]:
    line = _MARK.sub(" ", line).strip()
    if _MARK.search(line):  # what was on either side of one has made another
        line = re.sub("[:：;]", "", line).strip()
    return [] if re.fullmatch(_LIST_OR_QUOTE, line) else [line]


def body_of(text: str, passages: Iterable[Passage]) -> Body:
    """Passages that stand at the same place become one."""
    end, texts = len(lines_of(text)), defaultdict(list)
    for line, words in sorted(passages, key=lambda passage: passage.line):
        if words.strip():
            texts[min(line, end)].append(words.strip("\n"))
    return Body(text, tuple(Passage(line, "\n\n".join(each)) for line, each in texts.items()))
