"""The few letters by which the map tells its tokens apart."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, count

from paravent.engine.model.views import CharacterView
from paravent.text.matching import fold


def token_labels(tokens: list[CharacterView]) -> dict[str, str]:
    """Hidden tokens are labelled last and change no other label, so the game master reads the same as the players."""
    labels: dict[str, str] = {}
    taken: set[str] = set()
    among_all, among_seen = _uses(tokens), _uses(each for each in tokens if not each.hidden)
    for token in sorted(tokens, key=lambda each: bool(each.hidden)):
        uses, short = among_all if token.hidden else among_seen, _abbreviations(token.name)
        unambiguous = (label for place, label in enumerate(short) if uses[place, fold(label)] == 1)
        numbered = (f"{token.name[0]}·{number}" for number in count(2))
        labels[token.id] = next(label for label in chain(unambiguous, short, numbered) if fold(label) not in taken)
        taken.add(fold(labels[token.id]))
    return labels


def _abbreviations(name: str) -> list[str]:
    """Vigile 1 gives V1, Vi1, Vg1 and so on; Marc gives Ma, Mr and Mc."""
    *words, last = name.split()
    stem, number = ("".join(words), last[-3:]) if words and last.isdigit() else (name, "")
    pairs = [stem[0] + letter for letter in stem[1:] if letter.isalnum()]
    return [letters + number for letters in ([stem[0], *pairs] if number or not pairs else pairs)]


def _uses(tokens: Iterable[CharacterView]) -> Counter[tuple[int, str]]:
    """How many names shorten to each label in the same way."""
    return Counter(way for each in tokens for way in enumerate(map(fold, _abbreviations(each.name))))
