"""The few letters by which the map tells its tokens apart."""

from collections.abc import Iterator
from itertools import chain, count

from paravent.engine.model.views import CharacterView
from paravent.text.matching import fold


def token_labels(tokens: list[CharacterView]) -> dict[str, str]:
    """Hidden tokens are labelled last and change no other label, so the game master reads the same as the players."""
    labels: dict[str, str] = {}
    seen = [each for each in tokens if not each.hidden]
    for token in sorted(tokens, key=lambda each: bool(each.hidden)):
        others = [each.name for each in (tokens if token.hidden else seen) if each is not token]
        taken = set(map(fold, labels.values()))
        numbered = (f"{token.name[0]}·{number}" for number in count(2))
        choices = chain(_unambiguous(token.name, others), _abbreviations(token.name), numbered)
        labels[token.id] = next(label for label in choices if fold(label) not in taken)
    return labels


def _abbreviations(name: str) -> list[str]:
    """Vigile 1 gives V1, Vi1, Vg1 and so on; Marc gives Ma, Mr and Mc."""
    *words, last = name.split()
    stem, number = ("".join(words), last[-3:]) if words and last.isdigit() else (name, "")
    pairs = [stem[0] + letter for letter in stem[1:] if letter.isalnum()]
    return [letters + number for letters in ([stem[0], *pairs] if number or not pairs else pairs)]


def _unambiguous(name: str, others: list[str]) -> Iterator[str]:
    """Those that no other name would shorten to in the same way."""
    rivals = [_abbreviations(other) for other in others]
    for place, label in enumerate(_abbreviations(name)):
        if all(fold(label) != fold(rival[place]) for rival in rivals if place < len(rival)):
            yield label
