"""Where `[[links]]` lead, for one reader. What they may not see is passed over, like what does not exist."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from paravent.engine.model.entities import Entity, Sheet, name_key
from paravent.engine.model.seats import Id
from paravent.engine.play.game import Game
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.story.notes.note import Link, Note, NoteVersion, NoteView, Written, WrittenView, link_key
from paravent.text.matching import alphabetical, fold


class Target(NamedTuple):
    kind: Literal["note", "sheet"]
    id: Id


def target_of(game: Game[Any], link: Link, source: Id) -> Note | Sheet | None:
    """What its writer meant, whatever that is called now. Failing that, what has the name."""
    return next((each for each in _candidates(game, link, source) if _can_open(game, each)), None)


def _candidates(game: Game[Any], link: Link, source: Id) -> Iterator[Note | Sheet]:
    if isinstance(meant := game.lookup(Entity, link.target), Note | Sheet):
        yield meant
    for kind in game.system.sheets.values():
        yield from game.find(kind, name_key(link.name))
    notes = [note for note in game.find(Note, name_key(link.name)) if note.id != source]
    yield from (note for note in notes if fold(note.title) == link.name)
    for note in notes:
        if any(fold(title) == link.name and game.seat.reads(readers) for title, readers in note.former_titles):
            yield note


def _can_open(game: Game[Any], entity: Note | Sheet) -> bool:
    return ("text" if isinstance(entity, Note) else "name") in entity.shown_to(game.seat, game)


def link_finder(viewpoint: Viewpoint, within: WrittenView | None = None) -> Callable[[str], Target | None]:
    """For the links of a text. Those of a note, or of one of its versions, follow what has been renamed since."""
    game = unfiltered(viewpoint)
    written = game.lookup(Written, within.id) if within else None
    meant = dict(written.links_for(game.seat)) if written else {}
    source = written.note if isinstance(written, NoteVersion) else written.id if written else ""

    @cache
    def find(name: str) -> Target | None:
        target = target_of(game, Link(fold(name), meant.get(fold(name), "")), source)
        return None if target is None else Target("note" if isinstance(target, Note) else "sheet", target.id)

    return find


def linking_to(viewpoint: Viewpoint, id: Id) -> list[NoteView]:
    """The notes in which this seat reads a link to a note or a sheet."""
    game = unfiltered(viewpoint)
    target = game.lookup(Entity, id)
    if not isinstance(target, Note | Sheet):
        return []
    keys = {id, *map(fold, target.titles if isinstance(target, Note) else [target.name])}

    def leads_here(note: Note) -> bool:
        likely = (link for link in note.links_for(game.seat) if not keys.isdisjoint(link))
        return any(target_of(game, link, note.id) is target for link in likely)

    notes = {note.id: note for key in keys for note in game.find(Note, link_key(key))}
    views = (viewpoint.get(NoteView, note.id) for note in notes.values() if leads_here(note))
    return sorted(filter(None, views), key=lambda view: (alphabetical(view.title), view.id))
