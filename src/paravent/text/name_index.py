"""One text for each name, by which a database both sorts names and searches them, whatever the accents and case."""

import re
from functools import lru_cache
from typing import NamedTuple

from paravent.text.matching import alphabetical, fold

# Signs that sort before any letter, and that no search holds. The first ends the part that is only there for sorting.
START, _WORD, _INITIALS = "\x01", "\x02", "\x03"
_SORTED_ON, _LONGEST = 150, 600  # PostgreSQL indexes no row of over 2,700 bytes
_MOST_TYPED, _MOST_WORDS = 200, 8


@lru_cache(maxsize=4_096)
def index_text(name: str, also: str = "") -> str:
    """`also` is searched too: a player's name, say."""
    both = fold(f"{name} {also}")
    initials = "".join(word[0] for word in re.findall(r"\w+", fold(name)))
    words = "".join(_WORD + word for word in re.findall(r"\w+", both))
    return f"{alphabetical(name)[:_SORTED_ON]}{START}{both}{_INITIALS}{initials}{words}"[:_LONGEST]


class NameSearch(NamedTuple):
    """With no word, it finds every name."""

    words: tuple[str, ...] = ()  # a text holds them all, after its `START`

    @classmethod
    def typed(cls, text: str) -> "NameSearch":
        printable = "".join(filter(str.isprintable, fold(text[:_MOST_TYPED])))
        return cls(tuple(printable.split()[:_MOST_WORDS]))

    @property
    def best(self) -> list[str]:
        """What the best matches hold, in order: the beginning of the name, of its initials, or of a word."""
        return [sign + " ".join(self.words) for sign in (START, _INITIALS, _WORD)] if self.words else []

    def finds(self, text: str) -> bool:
        return all(word in text.partition(START)[2] for word in self.words)

    def rank(self, text: str) -> int:
        return next((rank for rank, part in enumerate(self.best) if part in text), len(self.best))
