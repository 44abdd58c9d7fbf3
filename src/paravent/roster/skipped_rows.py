"""The rows of a table that are no characters: totals, and those that were laid out but never filled in."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from paravent.roster.cells import figure, is_unfilled
from paravent.text.matching import fold

Rows = Mapping[int, Sequence[str]]

# In the singular, and folded.
_TOTAL_WORDS = {
    *("total", "totale", "totaux", "subtotal", "somme", "sum", "σ", "∑", "cumul", "cumule", "recap", "recapitulatif"),
    *("moyenne", "average", "nombre", "nb"),
}
_TOTAL_OR_NAME = {"tot", "bilan", "masse", "ensemble", "resultat", "count", "effectif", "overall"}
_SMALL_WORDS = {
    *("de", "du", "d", "le", "la", "l", "en", "of", "the", "in", "sou", "sub", "grand", "general", "generale"),
    *("generaux", "global", "jeu", "play", "circulation", "monetaire", "personnage", "character", "pj", "pnj"),
}


class Verdict(Enum):
    CHARACTER = auto()
    TOTAL = auto()
    LIKELY_TOTAL = auto()  # under a label that might be a name: a fault, since either guess could be wrong
    POSSIBLE_TOTAL = auto()  # only its figures suggest it: a character, with a note


def without_unfilled(rows: Rows, name: int | None, number: int | None) -> Rows:
    """Boxes, formulas and numbers are dragged down further than the list goes. The arguments are columns."""

    def is_bare(cells: Sequence[str], but: int | None) -> bool:
        rest = (text for column, text in enumerate(cells) if text and not (column == but and figure(text)))
        return _cell(cells, name) in ("", "0") and all(map(is_unfilled, rest))

    # A number alone, between two numbered characters, is one whose name was forgotten.
    last = max((line for line, cells in rows.items() if _cell(cells, number) and not is_bare(cells, number)), default=0)
    return {line: cells for line, cells in rows.items() if not is_bare(cells, number if line > last else None)}


def verdicts(header: Sequence[str], rows: Rows, number: int | None) -> dict[int, Verdict]:
    """A character may work for Total, or be called Total Recall, so that a word alone does not decide."""
    plain_words = _TOTAL_WORDS | _SMALL_WORDS | _words(" ".join(header))
    found, above = {}, _Above()
    for line, cells in rows.items():
        labels = [text for text in cells if _is_label(text)]
        words = _words(labels[0]) if labels else set()
        bare = len(labels) <= 1
        numbered = figure(_cell(cells, number)) is not None
        lacks_number = not numbered and above.fills(number)
        adds_up, has_gaps = above.adds_up_to(cells, but=number), above.fills_a_gap_of(cells)
        says_total = bool(words & _TOTAL_WORDS or (words & _TOTAL_OR_NAME and (adds_up or lacks_number)))
        stands_out = not numbered and (adds_up or has_gaps)
        if says_total and words <= plain_words:
            is_total = bare or lacks_number or (adds_up and not numbered)
        else:
            is_total = bare and (stands_out if says_total else adds_up and not labels and not numbered)
        if is_total:
            found[line] = Verdict.TOTAL
        elif bare and adds_up and not numbered:
            found[line] = Verdict.LIKELY_TOTAL if has_gaps else Verdict.POSSIBLE_TOTAL
        else:
            found[line] = Verdict.CHARACTER
        if not is_total:
            above.add(cells)
    # Among the characters, it is by chance that a row adds up those above it.
    for line in [line for line in found if found[line] != Verdict.TOTAL][:-1]:
        found[line] = Verdict.CHARACTER
    return found


class _Above:
    """What the characters read so far have in each column."""

    def __init__(self) -> None:
        self._count = 0
        self._filled: Counter[int] = Counter()
        self._terms: Counter[int] = Counter()
        self._sums: Counter[int] = Counter()

    def add(self, cells: Sequence[str]) -> None:
        self._count += 1
        for column, text in enumerate(cells):
            if text:
                self._filled[column] += 1
            if amount := figure(text):
                self._terms[column] += 1
                self._sums[column] += amount

    def adds_up_to(self, cells: Sequence[str], but: int | None) -> bool:
        summed = [column for column, terms in self._terms.items() if terms > 1 and column != but]
        return any(figure(_cell(cells, column)) == self._sums[column] for column in summed)

    def fills(self, column: int | None) -> bool:
        return column is not None and 0 < self._count == self._filled[column]

    def fills_a_gap_of(self, cells: Sequence[str]) -> bool:
        return any(self.fills(column) and not _cell(cells, column) for column in self._filled)


def _cell(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _is_label(text: str) -> bool:
    """Neither a figure, nor a count such as "12 PJ", nor a formula."""
    return bool(_words(text)) and not (text[0].isdigit() or text[0] == "=" or is_unfilled(text))


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d_]+|∑", fold(text[:2_000]))}
