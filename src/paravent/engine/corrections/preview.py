"""What a correction would do, as its game master reads it. No die is rolled."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from paravent.dice.faces import FacesNeeded, GivenFaces
from paravent.engine.builtin.differences import differences
from paravent.engine.corrections.correct import Correct, Correction, Outcome
from paravent.engine.model.entities import Sheet
from paravent.engine.model.seats import GAME_MASTER
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.journal import Record
from paravent.engine.play.ledger import Ledger
from paravent.engine.play.prompts import GM_ANSWERS
from paravent.engine.play.ruleset import Ruleset
from paravent.engine.secrets.viewpoint import lines_for
from paravent.text.message import Listing, Message, message


@dataclass(frozen=True)
class Revision:
    """An entry that would read otherwise."""

    lines: list[tuple[Message, str]]  # each is "kept", "struck" or "added"
    cause: Message | None  # why it would not be played again


@dataclass(frozen=True)
class Preview:
    revisions: list[Revision]
    alike: int  # entries that would be played again, with the same lines
    sheets: list[Message]  # how each would end up, once nothing is left to chance
    new_dice: FacesNeeded | None  # the first that would have to be rolled
    leading_up: list[Message]  # what their entry would say before them
    unforeseen: int  # entries that come after those dice


def preview_of(system: Ruleset, ledger: Ledger, order: Correct, occasion: Occasion) -> Preview:
    game: Game[Any] = Game(system, ledger, replace(occasion, number=ledger.last_number() + 1))
    correction, outcomes, need = Correction(game, order, GivenFaces(())), list[Outcome](), None
    try:
        for outcome in correction.outcomes():
            outcomes.append(outcome)
    except FacesNeeded as needed:
        need = needed
    revisions = [_revision(outcome) for outcome in outcomes]
    revised = [each for each in revisions if any(fate != "kept" for _, fate in each.lines)]
    later = sum(record.entry.number > correction.reached.entry.number for record in correction.past.since)
    sheets = [] if need else list(_sheet_changes(game, Game(system, correction.past, occasion)))
    said = [words for line in correction.latest.lines if need and (words := line.read_by(GAME_MASTER))]
    return Preview(revised, len(revisions) - len(revised), sheets, need, said, later if need else 0)


def _revision(outcome: Outcome) -> Revision:
    old, new = _lines(outcome.old), _lines(outcome.new)
    lines: list[tuple[Message, str]] = []
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)))
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if change == "equal":
            lines += [(line, "kept") for line in old[start:end]]
        else:
            lines += [(line, "struck") for line in old[start:end]]
            lines += [(line, "added") for line in new[new_start:new_end]]
    return Revision(lines, outcome.refusal.message if outcome.refusal else None)


def _lines(record: Record | None) -> list[Message]:
    lines = lines_for(GAME_MASTER, record.entry) if record else []
    return [line.message for line in lines if line.message.key != GM_ANSWERS]


def _sheet_changes(present: Game[Any], corrected: Game[Any]) -> Iterator[Message]:
    for kind in present.system.sheets.values():
        for sheet in present.find(kind):
            after = corrected.lookup(Sheet, sheet.id)
            old, new = sheet.view(GAME_MASTER, present), after and after.view(GAME_MASTER, corrected)
            if not new:
                yield message("sheet.leaves", name=sheet.named)
            elif old and (changes := tuple(differences(corrected, kind, old, new))):
                yield message("correct.sheet", name=sheet.named, changes=Listing(changes))
