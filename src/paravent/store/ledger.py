"""A campaign's ledger, in the database. One serves a single request, and remembers what it has read."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet

from paravent.engine.entities import Entity
from paravent.engine.journal import Change, Entry, Record, lookup, lookups
from paravent.engine.seats import Id
from paravent.store.models import Campaign, Lookup, Readership, StoredEntity, StoredEntry, Undoing

_PAGE = 20


def entry_of(row: StoredEntry) -> Entry:
    return Entry.model_validate(Entry.upgraded(row.version, json.loads(row.json)))


def _places(entity: Entity) -> set[tuple[str, int]]:
    return {(key, entity.born) for key in lookups(entity)}


class StoredLedger:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._system = campaign.system
        self._entities: dict[Id, Entity | None] = {"": None}
        self._found: dict[str, list[Entity]] = {}

    def get(self, id: Id) -> Entity | None:
        if id not in self._entities:
            rows = StoredEntity.objects.filter(campaign=self.campaign, name=id).values_list("json", flat=True)
            self._entities[id] = next((self._system.load(json.loads(text)) for text in rows), None)
        return self._entities[id]

    def find(self, kind: str, key: str) -> Iterable[Entity]:
        wanted = lookup(kind, key)
        if wanted not in self._found:
            self._found[wanted] = self._under(Lookup.objects.filter(campaign=self.campaign, key=wanted))
        return self._found[wanted]

    def latest(self, kind: str, key: str, size: int, below: int | None = None) -> list[Entity]:
        rows = Lookup.objects.filter(campaign=self.campaign, key=lookup(kind, key)).order_by("-born")
        return self._under((rows if below is None else rows.filter(born__lt=below))[:size])

    def _under(self, lookups: QuerySet[Lookup]) -> list[Entity]:
        rows = lookups.values_list("entity__name", "entity__json")
        for id, text in rows:
            if id not in self._entities:
                self._entities[id] = self._system.load(json.loads(text))
        return [entity for id, _ in rows if (entity := self._entities[id])]

    def record(self, id: Id) -> Record | None:
        return self._first(self._entries.filter(id=id))

    def standing(self) -> Iterator[Record]:
        standing = self._entries.filter(permanent=False, undoing=None)
        page = list(standing[:_PAGE])
        while page:
            yield from map(self._record, page)
            page = list(standing.filter(number__lt=page[-1].number)[:_PAGE])

    def undone_by(self, id: Id) -> Record | None:
        return self._first(self._entries.filter(undone__entry=id))

    def last_undo(self) -> Record | None:
        return self._first(self._entries.filter(undone__isnull=False))

    def last_number(self) -> int:
        return self._entries.values_list("number", flat=True).first() or 0

    def last_time(self) -> int:
        return self._entries.values_list("at", flat=True).first() or 0

    def append(self, record: Record) -> None:
        entry = record.entry
        changes = [[self._dump(change.before), self._dump(change.after)] for change in record.changes]
        row = StoredEntry.objects.create(
            id=entry.id,
            campaign=self.campaign,
            number=entry.number,
            at=entry.at,
            root=entry.root,
            redoes=entry.redoes,
            permanent=entry.permanent,
            version=entry.version(),
            json=entry.model_dump_json(),
            changes=json.dumps(changes),
        )
        Undoing.objects.bulk_create(Undoing(entry_id=id, undo=row) for id in entry.undoes)
        Readership.objects.bulk_create(
            Readership(campaign=self.campaign, key=k, number=row.number) for k in entry.audience
        )
        for change, (_, after) in zip(record.changes, changes, strict=True):
            self._write(change, json.dumps(after))
        self._found.clear()

    def _write(self, change: Change, text: str) -> None:
        id = change.entity.id
        self._entities[id] = change.after
        rows = StoredEntity.objects.filter(campaign=self.campaign, name=id)
        if change.before and change.after and _places(change.before) == _places(change.after):
            rows.update(json=text)
            return
        if change.before:
            rows.delete()
        if change.after:
            row = StoredEntity.objects.create(campaign=self.campaign, name=id, json=text)
            places = _places(change.after)
            Lookup.objects.bulk_create(
                Lookup(campaign=self.campaign, key=k, born=born, entity=row) for k, born in places
            )

    @property
    def _entries(self) -> QuerySet[StoredEntry]:
        return StoredEntry.objects.filter(campaign=self.campaign).order_by("-number")

    def _first(self, rows: QuerySet[StoredEntry]) -> Record | None:
        row = rows.first()
        return self._record(row) if row else None

    def _record(self, row: StoredEntry) -> Record:
        changes = (Change(self._load(before), self._load(after)) for before, after in json.loads(row.changes))
        return Record(entry_of(row), tuple(changes))

    def _dump(self, entity: Entity | None) -> Any:
        return entity and self._system.dump(entity)

    def _load(self, stored: Any) -> Entity | None:
        return self._system.load(stored) if stored else None
