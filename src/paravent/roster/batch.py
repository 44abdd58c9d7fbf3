"""A game in which a thousand sheets are written at once."""

from operator import attrgetter
from typing import Any

from paravent.engine.model.entities import Entity
from paravent.engine.play.game import E, Game
from paravent.engine.play.journal import lookup
from paravent.engine.play.ledger import MemoryLedger


class Batch(Game[Any]):
    """The same game, with an index of its changes: going through them all at each look-up would take minutes."""

    def __init__(self, game: Game[Any]) -> None:
        vars(self).update(vars(game))
        self._changed = MemoryLedger()
        self._youngest: dict[str, Entity] = {}
        for entity in filter(None, game.changes.values()):
            self._index(entity)

    def _index(self, entity: Entity) -> None:
        self._changed.apply({entity.id: entity})
        self._youngest[entity.kind] = max(entity, self._youngest.get(entity.kind, entity), key=attrgetter("born"))

    def put(self, entity: E) -> E:
        self._index(entity)
        return super().put(entity)

    def remove(self, *entities: Entity) -> None:
        self._changed.apply({entity.id: None for entity in entities})
        super().remove(*entities)

    def find(self, kind: type[E], key: str = "") -> list[E]:
        found: list[Any] = [entity for entity in self.ledger.find(kind.kind, key) if entity.id not in self.changes]
        found += self._changed.find(kind.kind, key)
        self.reads.update([lookup(kind.kind, key), *(entity.id for entity in found)])
        return sorted(found, key=attrgetter("born"))

    def birth(self, kind: type[Entity]) -> dict[str, Any]:
        alone: Game[Any] = Game(self.system, self.ledger, self.occasion)
        if kind.kind in self._youngest:
            alone.put(self._youngest[kind.kind])
        return alone.birth(kind)
