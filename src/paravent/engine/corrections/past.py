"""A campaign as it stood before one of its entries."""

from collections.abc import Iterable
from itertools import islice, takewhile

from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import Id
from paravent.engine.play.journal import Change, Record
from paravent.engine.play.ledger import Ledger, MemoryLedger
from paravent.text.message import Refusal

FURTHEST = 500  # entries of play; each of them may have to be played again while everyone else waits


class Past(MemoryLedger):
    """Holds what differs from the present, whose journal it shares. Nothing appended to it is stored."""

    def __init__(self, present: Ledger, before: Record) -> None:
        since = takewhile(lambda later: later.entry.number >= before.entry.number, present.standing())
        self.since = list(islice(since, FURTHEST + 2))[::-1]
        if len(self.since[1:]) > FURTHEST:
            raise Refusal("correct.too-old", limit=FURTHEST)
        super().__init__()
        self._present = present
        self._differing: set[Id] = set()
        for record in reversed(self.since):
            self._set({c.entity.id: c.before for c in record.changes if not c.entity.spent_for_good})

    def _set(self, changes: dict[Id, Entity | None]) -> None:
        self._differing.update(changes)
        self.apply(changes)

    def append(self, record: Record) -> None:
        self._set({change.entity.id: change.after for change in record.changes})

    def get(self, id: Id) -> Entity | None:
        return super().get(id) if id in self._differing else self._present.get(id)

    def find(self, kind: str, key: str) -> Iterable[Entity]:
        unchanged = (entity for entity in self._present.find(kind, key) if entity.id not in self._differing)
        return [*unchanged, *super().find(kind, key)]

    def record(self, id: Id) -> Record | None:
        return self._present.record(id)

    def next_change(self, id: Id, after: int) -> Change | None:
        return self._present.next_change(id, after)

    def undone_by(self, id: Id) -> Record | None:
        return self._present.undone_by(id)

    def undone_with(self, id: Id) -> list[Record]:
        return self._present.undone_with(id)
