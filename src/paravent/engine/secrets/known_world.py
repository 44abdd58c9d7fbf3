"""The world rebuilt from a seat's views, on which its odds run."""

from collections.abc import Iterable
from operator import attrgetter

from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import Id
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint


class KnownWorld(MemoryLedger):
    def __init__(self, viewpoint: Viewpoint) -> None:
        super().__init__()
        self._game, self._seat = unfiltered(viewpoint), viewpoint.seat
        self._known: dict[Id, Entity | None] = {}
        self._found: dict[tuple[str, str], list[Entity]] = {}

    def get(self, id: Id) -> Entity | None:
        if id not in self._known:
            entity = self._game.ledger.get(id)
            self._known[id] = entity and entity.as_known_by(self._seat, self._game)
        return self._known[id]

    def find(self, kind: str, key: str) -> Iterable[Entity]:
        if (kind, key) not in self._found:
            # Stand-ins have no rank, and the ledger's own order may tell of a secret edit.
            oldest_first = sorted(self._game.ledger.find(kind, key), key=attrgetter("born"))
            rebuilt = filter(None, (self.get(entity.id) for entity in oldest_first))
            self._found[kind, key] = [entity for entity in rebuilt if not key or key in entity.keys()]  # noqa: SIM118
        return self._found[kind, key]
