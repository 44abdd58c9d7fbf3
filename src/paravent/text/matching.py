"""Compares words as people do, whatever their accents and letter case."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from anyascii import anyascii

from paravent.text.message import Refusal, Value, message

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})
_FIRST_ASIAN_SIGN = "\u0900"  # from here on, a combining sign makes another letter, as in ハ and バ


def unaccented(text: str) -> str:
    """In lower case and without accents. Unlike `fold`, it tells Ø from O."""
    signs = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    kept = (sign for sign in signs if sign >= _FIRST_ASIAN_SIGN or not unicodedata.combining(sign))
    return " ".join("".join(kept).split())


@lru_cache(maxsize=4_096)
def fold(text: str) -> str:
    """Only Latin letters are respelt: in ASCII, 李 and 丽 would be one name."""
    return "".join(
        anyascii(sign).lower() if unicodedata.name(sign, "").startswith("LATIN") else sign for sign in unaccented(text)
    )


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
