"""Pages of the journal, as one seat reads it."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from paravent.engine.seats import ANONYMOUS, Id, Seat
from paravent.engine.views import ReadLine, lines_for
from paravent.store.ledger import entry_of
from paravent.store.models import Campaign, Readership, StoredEntry


@dataclass(frozen=True)
class Post:
    """What a seat receives of an entry."""

    id: Id
    at: int
    author: str
    lines: list[ReadLine]
    public_lines: list[ReadLine]
    undone: bool
    can_undo: bool
    can_redo: bool


def latest(campaign: Campaign, seat: Seat, *, size: int, before: Id = "", under: str = "") -> list[Post]:
    """With `under`, only the entries that have a line for that key."""
    entries = StoredEntry.objects.filter(campaign=campaign)
    readable = Readership.objects.filter(campaign=campaign).order_by("-number")
    if before:
        readable = readable.filter(number__lt=entries.filter(id=before).values("number")[:1])
    # One short walk down the index per key, however long the journal is.
    keys = [under] if under else seat.keys
    numbers = {n for key in keys for n in readable.filter(key=key).values_list("number", flat=True)[:size]}
    return _posts(entries.filter(number__in=sorted(numbers)[-size:]).order_by("-number"), seat)


def post(campaign: Campaign, seat: Seat, id: Id) -> Post | None:
    return next(iter(_posts(StoredEntry.objects.filter(campaign=campaign, id=id), seat)), None)


def permanent_link(id: Id) -> tuple[Campaign, list[Post]] | None:
    """An entry's public lines, among those of the action that it answers or that answer it."""
    row = StoredEntry.objects.select_related("campaign").filter(id=id).first()
    if row is None or not lines_for(ANONYMOUS, entry_of(row)):
        return None
    return row.campaign, _posts(StoredEntry.objects.filter(root=row.root).order_by("number"), ANONYMOUS)


def _posts(rows: QuerySet[StoredEntry], seat: Seat) -> list[Post]:
    return [post for post in _read(rows.select_related("undoing", "campaign").defer("changes"), seat) if post.lines]


def _read(rows: Iterable[StoredEntry], seat: Seat) -> Iterable[Post]:
    for row in rows:
        entry, undone = entry_of(row), hasattr(row, "undoing")
        yield Post(
            id=entry.id,
            at=entry.at,
            author=entry.author if seat.is_gm or not row.campaign.system.live_action else "",
            lines=lines_for(seat, entry),
            public_lines=lines_for(ANONYMOUS, entry),
            undone=undone,
            can_undo=seat.is_gm and not (undone or entry.permanent),
            can_redo=seat.is_gm and undone and bool(entry.throws) and not _redone(row),
        )


def _redone(row: StoredEntry) -> bool:
    return StoredEntry.objects.filter(redoes__in=row.undoing.undo.undone.values("entry")).exists()
