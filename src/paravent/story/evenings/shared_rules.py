"""What the recap of any game holds: scenes, clues, handouts, fights and pinned entries."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from paravent.engine.model.seats import PUBLIC, Audience, Id, Seat, only
from paravent.engine.play.game import Game
from paravent.engine.play.journal import Record
from paravent.engine.secrets.viewpoint import lines_for
from paravent.story.evenings.facts import Fact, RecapRule, Told, fact, plain_fact, storytelling
from paravent.story.evenings.fights import fights, lone_attacks
from paravent.story.evenings.played import Played, Written
from paravent.story.handouts.showing import Handout
from paravent.story.messages.stored_message import StoredMessage
from paravent.story.outcomes import tell
from paravent.story.scenes.clue import Clue, Finding
from paravent.story.scenes.scene import Opening, Scene
from paravent.text.message import Message, Name, message

_PINNED_SENTENCES = 4


def scenes(played: Played) -> Iterator[Fact]:
    for record, before, opening in played.writes(Opening):
        if not before:
            sentence = message("recap.scene", scene=played.game.get(Scene, opening.scene).named)
            yield plain_fact(played, ("scene", opening.id), record, PUBLIC, sentence)


def clues(played: Played) -> Iterator[Fact]:
    """Passing a clue on is a fact of its own, or its place would tell when it was first found."""
    by_entry: dict[tuple[Id, Id], list[Written[Finding]]] = defaultdict(list)
    for written in played.writes(Finding):
        by_entry[written.after.clue, played.first_version(written.record)].append(written)
    for (id, entry), findings in by_entry.items():
        (record, before, finding), clue = findings[0], played.game.get(Clue, id).named
        if before:
            sentence = message("recap.clue-shared", clue=clue)
        elif finding.means and finding.finder_name:
            sentence = message("recap.clue-found", who=Name(finding.finder_name), clue=clue)
        else:
            sentence = message("recap.clue", clue=clue)
        yield plain_fact(played, ("clue", id, entry), record, _told_of(findings), sentence)


def _told_of(findings: list[Written[Finding]]) -> Audience:
    """Those with whom it was shared earlier are not told that others have it too."""
    if any(each.after.everyone for each in findings):
        return PUBLIC
    earlier = {id for each in findings if each.before for id in each.before.to}
    return only(*(id for each in findings for id in each.after.knowers if id not in earlier))


def handouts(played: Played) -> Iterator[Fact]:
    """Under the title that they were shown with, and only for those who still have them."""
    kept = {each.entry: each for each in played.game.find(Handout)}
    for record in played.among(kept):
        shown = next(change.after for change in record.changes if isinstance(change.after, Handout))
        sentence = message("recap.handout", title=record.entry.lines[-1].forms[0].message.values["title"])
        subject = "handout", shown.item, shown.audience
        yield plain_fact(played, subject, record, kept[record.entry.id].audience, sentence)


def pinned_entries(played: Played) -> Iterator[Fact]:
    for record in played.pinned():
        subject = "pin", played.first_version(record)
        yield fact(subject, played.place(record), record.entry.audience, partial(_tell_pinned, played.game, record))


def _tell_pinned(game: Game[Any], record: Record, seat: Seat) -> Told:
    return Told(outcome_of(game, record, seat), record)


def outcome_of(game: Game[Any], record: Record, seat: Seat) -> tuple[Message, ...]:
    """A message has its current words, and none once it is withdrawn."""
    said = game.lookup(StoredMessage, record.entry.id)
    if said and said.withdrawn_by:
        return ()
    lines = lines_for(seat, said.applied_to(record.entry) if said else record.entry)
    telling = tell(storytelling(game).outcomes, [line for line in lines if line.message.key != "redo.done"])
    return tuple(line.message for line in telling.sentences[:_PINNED_SENTENCES])


SHARED_RULES: tuple[RecapRule, ...] = (scenes, clues, handouts, fights, lone_attacks, pinned_entries)
