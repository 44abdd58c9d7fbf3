"""Keeps the search index in step with the journal. It is derived from the rest, and can be made again at any time."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple

from paravent.engine.model.entities import HOUSE_ID, Entity, Sheet
from paravent.engine.model.seats import GAME_MASTER, Id
from paravent.engine.model.views import View
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store.database import full_text, sql
from paravent.store.database.locks import DiskFull, writing
from paravent.store.ledger.journal import as_they_stand
from paravent.store.ledger.search import terms
from paravent.store.ledger.stored import StoredLedger, parse_entry
from paravent.store.ledger.validating import UNREADABLE
from paravent.store.models import Campaign, SearchProgress, SearchText, StoredEntry
from paravent.story.evenings.publishing import Recap
from paravent.story.messages.stored_message import StoredMessage
from paravent.story.searchable import every_recap_text, searched_fields, texts_of
from paravent.system import system_ids
from paravent.text.catalogue import LANGUAGES

_BATCH = 100  # entries, for which other writers wait
_EVERY = 20  # entries of play, since the index takes several at once for little more than one
_ENTRIES = "SELECT e.id, e.number, e.redoes, e.version, COALESCE(e.abridged, e.json) FROM store_storedentry e"
_REPLACING = """ON CONFLICT (campaign_id, subject)
    DO UPDATE SET place = excluded.place, title = excluded.title, terms = excluded.terms"""


class _Row(NamedTuple):
    subject: Id
    kind: str
    place: int
    title: str
    terms: str


def catch_up(campaign: Campaign) -> None:
    """Before a search. Others may write between two batches."""
    while (_progress(campaign) or 0) < StoredLedger(campaign).last_number():
        with writing(campaign):
            _index_batch(campaign)


def keep_up(campaign: Campaign, number: int) -> None:
    """As this entry is written. A live-action game's writes must not wait, so its index waits for a search."""
    if number % _EVERY == 0 and not campaign.system.live_action:
        _index_batch(campaign)


def prepare(campaign: Campaign) -> None:
    """Spares the first search a long wait. On a full disk, that search will say so."""
    if not campaign.system.live_action:
        with suppress(DiskFull):
            catch_up(campaign)


def prepare_all() -> None:
    for campaign in Campaign.objects.filter(system_id__in=system_ids()):
        prepare(campaign)


def forget(campaign: Campaign) -> None:
    SearchProgress.objects.filter(campaign=campaign).delete()
    if SearchText.objects.filter(campaign=campaign).delete()[0]:
        full_text.purge()


@cache
def _release() -> str:
    return version("paravent")


def _progress(campaign: Campaign) -> int | None:
    """None if the index is to be begun anew. Another release may have worded the lines otherwise."""
    query = 'SELECT number FROM store_searchprogress WHERE campaign_id = %s AND "release" = %s'
    return next((number for (number,) in sql.rows(query, campaign.id, _release())), None)


def _index_batch(campaign: Campaign) -> None:
    if (done := _progress(campaign)) is None:
        forget(campaign)
    following = "WHERE e.campaign_id = %s AND e.number > %s ORDER BY e.number LIMIT %s"
    if not (entries := sql.rows(f"{_ENTRIES} {following}", campaign.id, done or 0, _BATCH)):
        return
    changed = _changed(campaign, [number for _, number, *_ in entries])
    new = {id for id, *_ in entries}
    if edited := [id for id, kind in changed.items() if kind == StoredMessage.kind and id not in new]:
        earlier = f"WHERE e.id IN ({sql.marks(edited)}) AND e.number <= %s"
        _save(campaign, list(_entry_rows(campaign, sql.rows(f"{_ENTRIES} {earlier}", *edited, done or 0))))
    _save(campaign, list(_entry_rows(campaign, entries)))
    _index_entities(campaign, changed)
    reached = {"release": _release(), "number": entries[-1][1]}
    SearchProgress.objects.update_or_create(campaign=campaign, defaults=reached)


def _changed(campaign: Campaign, numbers: Sequence[int]) -> dict[Id, str]:
    """The kind of each entity that these entries change."""
    kinds: dict[Id, str] = {}
    entries = StoredEntry.objects.filter(campaign=campaign, number__range=(numbers[0], numbers[-1]))
    for changes in entries.values_list("changes", flat=True).iterator(10):
        with suppress(*UNREADABLE):
            kinds |= {each["fields"]["id"]: each["kind"] for pair in json.loads(changes) for each in pair if each}
    return kinds


def _entry_rows(campaign: Campaign, entries: Sequence[Any]) -> Iterator[_Row]:
    """A damaged entry is left for `check` to name: it must stop neither play nor searches."""
    replayed = SearchText.objects.filter(campaign=campaign, subject__in=[each[2] for each in entries if each[2]])
    places: dict[Id, int] = dict(replayed.values_list("subject", "place"))
    for id, number, redoes, entry_version, text in entries:
        places[id], found = places.get(redoes, number), ""
        with suppress(*UNREADABLE):
            found = terms.of_entry(campaign, *as_they_stand(campaign, [parse_entry(entry_version, text)]))
        yield _Row(id, "", places[id], "", found)


def _index_entities(campaign: Campaign, changed: dict[Id, str]) -> None:
    kinds = {name: kind for name, kind in campaign.system.entities.items() if searched_fields(kind)}
    ids = {id for id, kind in changed.items() if kind in kinds or kind == Recap.kind}
    if HOUSE_ID in changed:  # which gives their titles to the rows that sheets hold
        sheets = [name for name, kind in kinds.items() if issubclass(kind, Sheet)]
        ids.update(SearchText.objects.filter(campaign=campaign, kind__in=sheets).values_list("subject", flat=True))
    ledger, rows = StoredLedger(campaign), list[_Row]()
    viewpoint = Viewpoint(campaign.system, ledger, GAME_MASTER, ledger.last_time())
    for id in sorted(ids):
        with suppress(*UNREADABLE):
            if (entity := ledger.get(id)) and (row := _entity_row(campaign, viewpoint, entity)):
                rows.append(row)
    for gone in sql.batches(sorted(ids.difference(row.subject for row in rows))):
        SearchText.objects.filter(campaign=campaign, subject__in=gone).delete()
    _save(campaign, rows)


def _entity_row(campaign: Campaign, viewpoint: Viewpoint, entity: Entity) -> _Row | None:
    if isinstance(entity, Recap):
        title, texts = "", {language: every_recap_text(entity, language) for language in LANGUAGES}
    elif view := viewpoint.get(View, entity.id):
        title = getattr(entity, searched_fields(type(entity))[0])
        texts = {language: texts_of(viewpoint, type(entity), view, language) for language in LANGUAGES}
    else:
        return None
    return _Row(entity.id, entity.kind, entity.born, title, terms.of_entity(campaign, texts))


def _save(campaign: Campaign, rows: Sequence[_Row]) -> None:
    """A row that is replaced keeps its id, so the ids of entries stay in the order of the journal."""
    sql.insert("store_searchtext", ("campaign_id", *_Row._fields), [(campaign.id, *row) for row in rows], _REPLACING)
