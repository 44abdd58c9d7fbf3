"""Pages of the journal, as one seat reads it."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from paravent.engine.model.seats import ANONYMOUS, Id, Seat
from paravent.engine.secrets.viewpoint import ReadLine, lines_for
from paravent.store.database import sql
from paravent.store.ledger.action_history import history_of
from paravent.store.ledger.stored import parse_entry
from paravent.store.models import Campaign, StoredEntry, Undoing

_SHORT = 4_000  # characters
_ENTRIES = "SELECT e.version, {text}, u.undo_id FROM store_storedentry e LEFT JOIN store_undoing u ON u.entry_id = e.id"
_ABRIDGED, _WHOLE = _ENTRIES.format(text="COALESCE(e.abridged, e.json)"), _ENTRIES.format(text="e.json")
_READABLE = "SELECT r.number FROM store_readership r WHERE r.campaign_id = %s AND r.key = %s AND r.number < %s"

# Keyed by the stored text. Long entries are few, but a mail to everyone is on every phone's first page.
_parse_short, _parse_long = lru_cache(maxsize=3_000)(parse_entry), lru_cache(maxsize=8)(parse_entry)


@dataclass(frozen=True)
class Post:
    """What a seat receives of an entry."""

    id: Id
    at: int
    author: str
    lines: list[ReadLine]
    public_lines: list[ReadLine]
    undone: bool
    replaced: bool  # undone, and played again since
    replays: bool
    can_undo: bool
    can_redo: bool


def latest(campaign: Campaign, seat: Seat, *, size: int, before: Id = "", under: str = "") -> list[Post]:
    """With `under`, only the entries that have a line for that key."""
    below = sql.TOP
    if before:
        below = StoredEntry.objects.filter(campaign=campaign, id=before).values_list("number", flat=True).first() or 0
    where, values = _newest(campaign, [under] if under else seat.keys, size, below)
    return _posts(campaign, seat, where, *values)


def latest_id(campaign: Campaign, seat: Seat) -> Id:
    """Of the last entry in which the seat reads something. No other entry changes it."""
    where, values = _newest(campaign, seat.keys, 1, sql.TOP)
    return "".join(id for (id,) in sql.rows(f"SELECT e.id FROM store_storedentry e WHERE {where}", *values))


def _newest(campaign: Campaign, keys: Collection[str], size: int, below: int) -> tuple[str, list[object]]:
    """One short walk down the index per key, however long the journal is."""
    walks = " UNION ALL ".join([f"SELECT number FROM ({_READABLE} ORDER BY r.number DESC LIMIT %s) AS w"] * len(keys))
    values = [value for key in keys for value in (campaign.id, key, below, size)]
    return f"e.campaign_id = %s AND e.number IN ({walks}) ORDER BY e.number DESC LIMIT %s", [campaign.id, *values, size]


def post(campaign: Campaign, seat: Seat, id: Id) -> Post | None:
    return next(iter(_posts(campaign, seat, "e.id = %s AND e.campaign_id = %s", id, campaign.id)), None)


def whole_post(campaign: Campaign, seat: Seat, id: Id) -> Post | None:
    """With every die."""
    rows = sql.rows(f"{_WHOLE} WHERE e.id = %s AND e.campaign_id = %s", id, campaign.id)
    return next((_read(campaign, seat, *row) for row in rows), None)


def permanent_link(id: Id) -> tuple[Campaign, list[Post]] | None:
    """An entry's public lines, among those of its action's whole history."""
    row = StoredEntry.objects.select_related("campaign").only("campaign", "root").filter(id=id).first()
    if row is None or not post(row.campaign, ANONYMOUS, id):
        return None
    ids = list(history_of(row.campaign, row.root))
    return row.campaign, _posts(row.campaign, ANONYMOUS, f"e.id IN ({sql.marks(ids)}) ORDER BY e.number", *ids)


def _posts(campaign: Campaign, seat: Seat, where: str, *values: object) -> list[Post]:
    posts = (_read(campaign, seat, *row) for row in sql.rows(f"{_ABRIDGED} WHERE {where}", *values))
    return [post for post in posts if post.lines]


def _read(campaign: Campaign, seat: Seat, version: int, text: str, undo: Id | None) -> Post:
    entry = (_parse_short if len(text) < _SHORT else _parse_long)(version, text)
    replaced = undo is not None and _is_replaced(undo, entry.root)
    return Post(
        id=entry.id,
        at=entry.at,
        author=entry.author if seat.is_gm or not campaign.system.live_action else "",
        lines=lines_for(seat, entry),
        public_lines=lines_for(ANONYMOUS, entry),
        undone=undo is not None,
        replaced=replaced,
        replays=bool(entry.redoes),
        can_undo=seat.is_gm and not (undo or entry.permanent),
        can_redo=seat.is_gm and undo is not None and not replaced,
    )


def _is_replaced(undo: Id, root: Id) -> bool:
    """An action and the answers that were undone with it are played again together."""
    together = Undoing.objects.filter(undo=undo, entry__root=root).values("entry")
    return StoredEntry.objects.filter(redoes__in=together).exists()
