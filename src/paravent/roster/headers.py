"""Which row is the header, and which field each of its cells names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from paravent.text.matching import fold

_SEARCHED_ROWS = 50

# What heads the fields that every character has. Their labels do too, in both languages.
NAME = (
    *("personnage", "perso", "nom du personnage", "nom de personnage", "nom du perso", "nom du pj", "nom en jeu"),
    *("character", "character name", "nom", "name"),
)
NPC = ("pnj", "npc", "pj/pnj", "pc/npc", "pnj/pj", "npc/pc", "non joueur")
NOTES = ("note", "notes du joueur", "player notes")
GM_NOTES = (
    "notes mj",
    "notes orga",
    "notes secrètes",
    "secrets",
    "gm notes",
    "staff notes",
    "remarques",
    "commentaires",
)

# These give way to a more telling header: beside "Personnage", "Nom" more likely holds the player's surname.
_VAGUE = ("nom", "name", "id", "code")
_FILLERS = {"de", "du", "des", "d", "le", "la", "l", "of", "the", "s"}
_ACCENTED = re.compile(r"[^\0-\x7f]")
_TYPED_INSTEAD = {"é", "è", "°", "º", "˚", "’", "‘", "´", "·", "•"}  # by a slip of the hand, and not of the encoding


def _gist(header: str) -> str:
    """What is left without case, accents, punctuation, plurals and small words."""
    words = re.findall(r"[^\W_]+", fold(header[:200]))
    return "".join(word.removesuffix("s") for word in words if word not in _FILLERS) or header.strip()


def _stem(header: str) -> str:
    return header[:200].partition("(")[0].rstrip("0123456789 :").rstrip("sS")


def _garbles(header: str, known: str) -> bool:
    """Whether it is the known header with other signs in place of its accents, as "NumŽro" and "CrÃ©dits" are."""
    pattern = r"([^\0-\x7f]{1,8}|\?{1,3})".join(map(re.escape, _ACCENTED.split(_stem(known))))
    if not (found := re.fullmatch(pattern, _stem(header), re.IGNORECASE)):
        return False
    for group, meant in enumerate(_ACCENTED.findall(_stem(known).lower()), 1):
        stray_capital = found[group].isupper() and header[: found.start(group)][-1:].islower()
        if stray_capital or found[group].lower() not in {meant, *_TYPED_INSTEAD}:
            return True
    return False


@dataclass(frozen=True)
class Headings:
    fields: Mapping[str, str]  # by gist
    lists: frozenset[str]  # fields that may spread over numbered columns
    accented: frozenset[str]  # the known headers that a wrong encoding would spoil

    @classmethod
    def of(cls, words: Mapping[str, Sequence[str]], lists: frozenset[str]) -> "Headings":
        accented = frozenset(word for each in words.values() for word in each if not word.isascii())
        return cls({_gist(word): name for name, each in words.items() for word in each}, lists, accented)

    def is_garbled(self, header: str) -> bool:
        return any(_garbles(header, known) for known in self.accented)

    def field(self, header: str) -> str:
        if name := self.fields.get(_gist(header)):
            return name
        # "Crédits (₡)" gives a unit, but "Nom (joueur)" is not the name.
        bare, _, aside = re.sub(r"[\[)\]]", "(", header[:200]).partition("(")
        if aside and (name := self.fields.get(_gist(bare))):
            if name != "name":
                return name
            return self.fields.get(_gist(f"{bare} {aside}")) or self.fields.get(_gist(aside), "")
        name = self.fields.get(_gist(header).rstrip("0123456789"), "")
        return name if name in self.lists else ""

    def guess(self, header: Sequence[str]) -> list[str]:
        guesses = [(self.field(text), _gist(text) in _VAGUE) for text in header]
        return ["" if vague and (name, False) in guesses else name for name, vague in guesses]

    def best_row(self, rows: Mapping[int, Sequence[str]]) -> tuple[tuple[int, int], int]:
        """The merit and the line of the row that names the most fields, or failing that of the first full one."""
        merits = {line: self._merit(cells) for line, cells in islice(rows.items(), _SEARCHED_ROWS)}
        line = max(merits, key=merits.__getitem__, default=0)
        return merits.get(line, (0, 0)), line

    def _merit(self, cells: Sequence[str]) -> tuple[int, int]:
        fields = {self.field(text) for text in cells if text} - {""}
        # One word alone, such as "PNJ", may well be data.
        return len(fields) if len(fields) > 1 or "name" in fields else 0, sum(map(bool, cells))


def may_be_name(header: str) -> bool:
    return _gist(header) in map(_gist, NAME)
