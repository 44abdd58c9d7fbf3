"""Writing a note, and changing it."""

from typing import Annotated, Any

from annotated_types import MaxLen
from pydantic import AfterValidator, BeforeValidator, StringConstraints

from paravent.engine.model.base import Data
from paravent.engine.model.fields import FILLED, Key, Label, Mark, tidy
from paravent.engine.model.seats import GM_ONLY, Audience, Id, only
from paravent.engine.play.game import Game, reduced
from paravent.engine.play.permissions import known
from paravent.story.attachments import Attachment
from paravent.story.authorship import Writing
from paravent.story.markdown import mentioned
from paravent.story.notes.links import target_of
from paravent.story.notes.merging import Merged, merge, with_text
from paravent.story.notes.note import FormerTitle, Link, Mentions, Note, NoteId, NoteVersion, Written, version_key
from paravent.story.notes.sharing import NoteSharing, require_may_share, require_out_of_bin
from paravent.story.passages import Body, line_with_mark, separate
from paravent.text.matching import fold
from paravent.text.merging import changes, lines_in_common, lines_of
from paravent.text.message import Name, Refusal, message

# Each holds once for the open text and once for the passages, so that these take none of a player's room.
MOST_CHARACTERS = 20_000
MOST_MENTIONS = 200
MOST_TYPED = 2 * MOST_CHARACTERS + 10_000  # with the marks, and the blank lines that are dropped
_QUOTED = 60  # characters
_MOST_QUOTED = 5


def _not_far_too_long(text: str) -> str:
    if len(text) > MOST_TYPED:
        raise ValueError(message("note.refused.too-long", limit=MOST_CHARACTERS))
    return text


def _split_at_commas(tags: object) -> object:
    typed = [tags] if isinstance(tags, str) else tags
    if isinstance(typed, list | tuple) and all(isinstance(each, str) for each in typed):
        return [tag.strip() for each in typed for tag in each.split(",") if tag.strip()]
    return tags


def _distinct(tags: tuple[str, ...]) -> tuple[str, ...]:
    spellings: dict[str, str] = {}
    for tag in tags:
        spellings.setdefault(fold(tag), tag)
    return tuple(filter(None, spellings.values()))


Title = Annotated[Label, FILLED]
# With any constraint, pydantic refuses half of a surrogate pair, which could not be stored.
Text = Annotated[
    str, StringConstraints(min_length=0), AfterValidator(_not_far_too_long), AfterValidator(tidy), Mark.LONG
]
Tags = Annotated[tuple[Label, ...], MaxLen(20), BeforeValidator(_split_at_commas), AfterValidator(_distinct)]


class WriteNote(NoteSharing):
    do = "write_note"

    name: Title  # `title` is the action's own
    text: Text = ""
    tags: Tags = ()

    def run(self, game: Game[Any]) -> None:
        if self.everyone or self.to:
            require_may_share(game)
        sharing = {"everyone": self.everyone, "to": tuple(dict.fromkeys(self.to)), "readers_edit": self.readers_edit}
        player = "" if game.seat.is_gm else game.seat.name
        blank = game.add(Note, author=game.seat.author_key, player=player, title=self.name, **sharing)
        note = _rewritten(game, blank, blank, self.name, _typed(game, self.text), self.tags)
        version = _add_version(game, note, note.audience)
        game.put(note.changed({"last_version": version.id, "last_open_version": version.id}))
        game.say(note.audience, "note.line.written", title=Name(note.title))


class EditNote(Writing):
    """What is left out stays as it is. Changes made since the version `base` are kept too."""

    do = "edit_note"

    note: NoteId
    base: Key = ""
    name: Title | None = None
    text: Annotated[Text | None, Mark.LONG] = None
    tags: Tags | None = None

    def run(self, game: Game[Any]) -> None:
        before = game.get(Note, self.note)
        require_out_of_bin(before)
        if not before.editable(game.seat):
            raise Refusal("note.refused.read-only")
        base = self._base(game, before)
        body, clashes, secret_clashes = self._merged(game, base, before)
        title = before.title if self.name in (None, base.title) else self.name or ""
        if before.title not in (base.title, title):
            clashes = [before.title, *clashes]
        after = _rewritten(game, before, base, title, body, self._tags(base, before))
        if after != before or clashes or secret_clashes:
            _save(game, before, after, clashes, secret_clashes)

    def _base(self, game: Game[Any], note: Note) -> Written:
        if not self.base:
            return note
        if (version := game.lookup(NoteVersion, self.base)) and version.note == note.id:
            return version
        # A draft may start from a version that a restored backup lacks. What it and the note differ by is all kept.
        return Written(id="", title=note.title, text=lines_in_common(note.text, _typed(game, self.text or "").text))

    def _merged(self, game: Game[Any], base: Written, note: Note) -> Merged:
        if self.text is None:
            return Merged(note.body, [], [])
        if game.seat.is_gm:
            return merge(base.body, note.body, _typed(game, self.text))
        body, clashes, _ = merge(Body(base.text), Body(note.text), _typed(game, self.text))
        return Merged(with_text(note.body, body.text), clashes, [])

    def _tags(self, base: Written, note: Note) -> tuple[str, ...]:
        if self.tags is None:
            return note.tags
        kept = (tag for tag in self.tags if tag in note.tags or tag not in base.tags)
        merged = _distinct((*kept, *(tag for tag in note.tags if tag not in base.tags)))
        return note.tags if set(merged) == set(note.tags) else merged


def _typed(game: Game[Any], text: str) -> Body:
    if not game.seat.is_gm and (line := line_with_mark(text)):
        raise Refusal("note.refused.mark", line=line[:_QUOTED]).about("text")
    return separate(text)


def _rewritten(game: Game[Any], note: Note, base: Written, title: str, body: Body, tags: tuple[str, ...]) -> Note:
    fields: Data = {"title": title, "text": body.text, "passages": body.passages, "tags": tags}
    if body.text != note.text:
        _require_room(body.text, "note.refused.too-long")
        fields["mentions"] = _mentions(game, note, body.text, note.mentions, (note.text, base.text))
    if game.seat.is_gm and body.secret_text != note.body.secret_text:
        _require_room(body.secret_text, "note.refused.passages-too-long")
        fields["secret_mentions"] = _mentions(game, note, body.secret_text, note.secret_mentions)
    if title != note.title:
        fields["former_titles"] = tuple(dict.fromkeys((*note.former_titles, FormerTitle(note.title, note.audience))))
    return note.changed(fields)


def _require_room(text: str, cause: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(cause, limit=MOST_CHARACTERS).about("text")


def _mentions(game: Game[Any], note: Note, text: str, before: Mentions, earlier: tuple[str, ...] = ()) -> Mentions:
    names, files = mentioned(text)
    if len(names) + len(files) > MOST_MENTIONS:
        raise Refusal("note.refused.too-many-links", limit=MOST_MENTIONS).about("text")
    already = {id for each in set(earlier) for id in mentioned(each).files} if set(files) - set(before.files) else ()
    opened = tuple(id for id in files if id in before.files or (id not in already and _may_hand_out(game, id)))
    # The game master moves lines in and out of passages, and their links go with them.
    meant = dict(note.links_for(game.seat)) | dict(before.links)

    def link(name: str) -> Link:
        # A name that a player guessed must not come to mean what only the game master knows by it.
        if name in meant and (meant[name] or not note.is_by(game.seat)):
            return Link(name, meant[name])
        target = target_of(game, Link(name, ""), note.id)
        return Link(name, target.id if target else "")

    return Mentions(tuple(map(link, dict.fromkeys(map(fold, names)))), opened)


def _may_hand_out(game: Game[Any], id: Id) -> bool:
    """Someone who was only shown a file may name it, but could otherwise keep it once it is taken back."""
    if not isinstance(file := known(game, id), Attachment):
        raise Refusal("note.refused.no-such-file").about("text")
    return game.seat.is_gm or file.is_by(game.seat)


def _save(game: Game[Any], before: Note, after: Note, clashes: list[str], secret_clashes: list[str]) -> None:
    is_open = bool(clashes) or (before.title, before.text, before.tags) != (after.title, after.text, after.tags)
    readers = after.audience if is_open else GM_ONLY
    if game.seat.is_gm and _removes_open_words(before, after):
        _close_versions(game, after)
    elif is_open:
        game.update(game.get(NoteVersion, before.last_open_version), later_readers=readers)
    version = _add_version(game, after, readers, clashes=_quoted(clashes), secret_clashes=_quoted(secret_clashes))
    open_version = version.id if is_open else before.last_open_version
    game.put(after.changed({"last_version": version.id, "last_open_version": open_version}))
    forms = ((GM_ONLY, clashes + secret_clashes), (readers, clashes))
    title = Name(after.title)
    game.tell(
        reduced(*(game.line(to, "note.line.merged" if met else "note.line.edited", title=title) for to, met in forms))
    )


def _removes_open_words(before: Note, after: Note) -> bool:
    lines = lines_of(before.text)
    return (
        before.title not in after.title
        or not set(before.tags) <= set(after.tags)
        or not set(before.mentions.files) <= set(after.mentions.files)
        or any(
            "\n".join(lines[start:end]).strip() not in "\n".join(new)
            for start, end, new in changes(before.text, after.text)
        )
    )


def _close_versions(game: Game[Any], note: Note) -> None:
    """A player keeps those that they wrote of their own note, but not the files that it no longer opens."""
    for version in game.find(NoteVersion, version_key(note.id)):
        if note.player and version.by == note.player and version.readers != GM_ONLY:
            files = tuple(id for id in version.mentions.files if id in note.mentions.files)
            mentions = version.mentions._replace(files=files)
            game.update(version, readers=only(note.author), later_readers=(), mentions=mentions)
        elif version.readers != GM_ONLY or version.later_readers:
            game.update(version, readers=GM_ONLY, later_readers=())


def _quoted(lines: list[str]) -> tuple[str, ...]:
    return tuple(line if len(line) <= _QUOTED else f"{line[:_QUOTED]}…" for line in lines[:_MOST_QUOTED])


def _add_version(game: Game[Any], note: Note, readers: Audience, **clashes: tuple[str, ...]) -> NoteVersion:
    written = {name: getattr(note, name) for name in Written.model_fields if name not in ("id", "born")}
    stamp = {"at": game.occasion.wall, "by": game.seat.name}
    return game.add(NoteVersion, note=note.id, readers=readers, **stamp, **written, **clashes)
