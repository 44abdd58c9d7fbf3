"""Compares words as people do, whatever their accents and letter case."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from paravent.text.message import Refusal, Value, message

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})


@lru_cache(maxsize=4_096)
def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


@lru_cache(maxsize=4_096)
def alphabetical(name: str) -> str:
    """A key for sorting, by which "Garde 2" comes before "Garde 10"."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), fold(name))


def unknown(what: Value, word: object, known: Iterable[str]) -> Refusal:
    """The refusal of a word that names nothing, with the nearest one that does."""
    typed = str(word)[:80]
    spellings = {fold(candidate): candidate for candidate in known}
    if nearest := get_close_matches(fold(typed), spellings, n=1, cutoff=0.5):
        return Refusal("input.unknown-near", what=what, word=typed, nearest=spellings[nearest[0]])
    return Refusal("input.unknown", what=what, word=typed)


def unknown_key(word: object, known: Iterable[str]) -> Refusal:
    return unknown(message("input.key"), word, known)
