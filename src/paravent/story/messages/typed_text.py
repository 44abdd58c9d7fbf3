"""Tells the words from the dice in what someone typed."""

import re
from typing import NamedTuple

from paravent.dice.formula import MAX_DICE, Formula, fewest_dice, too_many_dice
from paravent.dice.notation import parse
from paravent.text.catalogue import LANGUAGES
from paravent.text.message import Refusal
from paravent.text.spans import spans

MOST_ROLLS = 20
INLINE_ROLL = re.compile(r"\[\[([^\[\]\n]*)\]\]")

# A backslash or a look-alike is taken for a command too, so that a mistyped whisper is never sent as plain words.
_COMMAND = re.compile(r"[\s\u200b\ufeff]*([/\\／∕⁄] *[^\W\d_]+)")
_ROLL_COMMAND = re.compile(r"\s*/(?:roll|r)(?![a-z])(.*)", re.IGNORECASE)


class Roll(NamedTuple):
    formula: Formula
    inline: bool


class Typed(NamedTuple):
    words: str  # with each `[[2d6]]` in its place, and only the comment of a `/r`
    rolls: tuple[Roll, ...]

    @property
    def dice(self) -> list[tuple[str, bool]]:
        """What no edit may change."""
        return [(roll.formula.text, roll.inline) for roll in self.rolls]


def read_typed(text: str) -> Typed:
    lines: list[str] = []
    rolls: list[Roll] = []
    printable = "".join(span.text for span in spans(text, LANGUAGES[0]))  # a sign that no page shows hides nothing
    for line in printable.split("\n"):
        if command := _ROLL_COMMAND.fullmatch(line):
            _add(rolls, command[1], inline=False)
            if not (line := rolls[-1].formula.comment):
                continue
        if command := _COMMAND.match(line):
            raise Refusal("message.unknown-command", command=command[1][:30]).about("text")
        for formula in INLINE_ROLL.findall(line):
            _add(rolls, formula, inline=True)
        if "[[" in INLINE_ROLL.sub(" ", line):
            raise Refusal("message.unclosed-roll").about("text")
        lines.append(line)
    if sum(fewest_dice(roll.formula.root) for roll in rolls) > MAX_DICE:
        raise too_many_dice()
    return Typed("\n".join(lines).strip(), tuple(rolls))


def _add(rolls: list[Roll], formula: str, *, inline: bool) -> None:
    if len(rolls) == MOST_ROLLS:
        raise Refusal("message.too-many-rolls", limit=MOST_ROLLS).about("text")
    try:
        rolls.append(Roll(parse(formula), inline))
    except Refusal as refusal:
        raise Refusal("message.bad-roll", formula=formula.strip()[:40], cause=refusal.message).about("text") from None
