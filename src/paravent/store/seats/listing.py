"""Some of a campaign's seats, which the database picks, since a live-action game has hundreds."""

from collections.abc import Collection

from paravent.store.database import name_search, sql
from paravent.store.database.locks import is_shared
from paravent.store.database.name_search import Clause
from paravent.store.models import Campaign, Seat
from paravent.store.seats.seating import as_stored
from paravent.text.name_index import NameSearch, index_text

_FEW = 4
_LEAST_CODE = 5  # letters, since fewer are more likely part of a name

EVERY: Clause = "TRUE", []
PLAYERS: Clause = "s.is_gm = FALSE", []
ON_DISCORD: Clause = (
    """EXISTS (SELECT 1 FROM store_discorduser u
    WHERE u.campaign_id = s.campaign_id AND u.seat = s.id AND u.user_id <> '')""",
    [],
)


def _playing(characters: Collection[str]) -> Clause:
    if not characters:
        return "FALSE", []
    if len(characters) <= _FEW:  # quicker than parsing each seat's list
        tests = ["CAST(s.characters AS TEXT) LIKE %s"] * len(characters)
        return " OR ".join(tests), [f'%"{id}"%' for id in characters]
    each = "jsonb_array_elements_text" if is_shared() else "json_each"
    return f"EXISTS (SELECT 1 FROM {each}(s.characters) c WHERE c.value IN ({sql.marks(characters)}))", [*characters]


def playing(campaign: Campaign, characters: Collection[str]) -> list[Seat]:
    """In order of name."""
    if not characters:
        return []
    among = _playing(characters)
    seats = _seats(campaign, _source(among), *among[1])  # to LIKE, some ids are alike
    return sorted(
        (seat for seat in seats if any(id in characters for id in seat.characters)), key=lambda seat: seat.indexed_name
    )


def players_called(campaign: Campaign, names: Collection[str]) -> list[Seat]:
    called = f"s.is_gm = FALSE AND s.indexed_name IN ({sql.marks(names)})"
    return _seats(campaign, _source((called, [])), *map(index_text, names)) if names else []


def named(typed: str, among: Clause = EVERY) -> Clause:
    matches, patterns = name_search.condition("s.indexed_name", NameSearch.typed(typed))
    return f"{among[0]} AND {matches}", [*among[1], *patterns]


def named_or_playing(typed: str, characters: Collection[str]) -> Clause:
    """A seat is also found by the beginning of its code."""
    clauses = [named(typed), _playing(characters)]
    if len(code := as_stored(typed)) >= _LEAST_CODE:
        clauses.append(("s.code LIKE %s", [f"{code}%"]))
    return " OR ".join(f"({text})" for text, _ in clauses), [value for _, values in clauses for value in values]


def page(campaign: Campaign, among: Clause, typed: str = "", skip: int = 0, size: int = sql.TOP) -> list[Seat]:
    """The staff first, then the best matches for what was typed, then by name."""
    order, ranks = name_search.order("s.indexed_name", NameSearch.typed(typed))
    source = f"{_source(among)} ORDER BY s.is_gm DESC, {order} LIMIT %s OFFSET %s"
    return _seats(campaign, source, *among[1], *ranks, size, skip)


def _seats(campaign: Campaign, source: str, *values: object) -> list[Seat]:
    rows = sql.rows(f"SELECT {sql.columns(Seat, 's')} {source}", campaign.id, *values)
    seats = [sql.instance(Seat, iter(row)) for row in rows]
    for seat in seats:
        seat.campaign = campaign
    return seats


def count(campaign: Campaign, among: Clause) -> int:
    return int(sql.rows(f"SELECT COUNT(*) {_source(among)}", campaign.id, *among[1])[0][0])


def _source(among: Clause) -> str:
    return f"FROM store_seat s WHERE s.campaign_id = %s AND ({among[0]})"
