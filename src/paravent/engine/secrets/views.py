"""What a seat knows, built up from nothing."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Entity, reader_key
from paravent.engine.model.rule_reference import Rule
from paravent.engine.model.seats import Id, Seat
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.journal import Entry
from paravent.engine.play.ledger import Ledger, MemoryLedger
from paravent.engine.play.permissions import commands_known, known, may_send
from paravent.engine.play.ruleset import Ruleset
from paravent.text.message import Message


class ReadLine(NamedTuple):
    message: Message
    rule: str


def lines_for(seat: Seat, entry: Entry) -> list[ReadLine]:
    return [ReadLine(words, line.rule) for line in entry.lines if (words := line.read_by(seat))]


class Viewpoint:
    """A campaign as one seat sees it. Screens and the API read through this, and never touch entities."""

    def __init__(self, system: Ruleset, ledger: Ledger, seat: Seat, wall: int = 0) -> None:
        self.system = system
        self.seat = seat
        self.game: Game[Any] = Game(system, ledger, Occasion(seat, wall=wall))

    def get(self, id: Id, kind: type[Entity] = Entity) -> Data | None:
        entity = self.game.lookup(kind, id)
        return entity.view(self.seat, self.game) if entity else None

    def find(self, kind: type[Entity], key: str = "") -> list[Data]:
        if kind.addressed and not (key or self.seat.is_gm):
            own = {entity.id: entity for id in self.seat.characters for entity in self.game.find(kind, reader_key(id))}
            return self._views(sorted(own.values(), key=attrgetter("born")))
        return self._views(self.game.find(kind, key))

    def latest(self, kind: type[Entity], key: str, size: int, before: Id = "") -> list[Data]:
        """A page, newest first. The key must be one under which the seat sees everything."""
        edge = known(self.game, before)
        return self._views(self.game.ledger.latest(kind.kind, key, size, edge.born if edge else None))

    def _views(self, entities: Iterable[Entity]) -> list[Data]:
        return [view for entity in entities if (view := entity.view(self.seat, self.game))]

    def commands(self) -> dict[str, type[Action]]:
        """Those that the seat may send."""
        return {name: kind for name, kind in commands_known(self.game).items() if may_send(self.seat, kind)}

    def rules(self) -> list[Rule]:
        return [rule for rule in self.system.rules if self.system.knows_rule(self.game, rule)]

    def known_world(self) -> Ledger:
        return _KnownLedger(self)


class _KnownLedger(MemoryLedger):
    """The world rebuilt from a seat's view, on which its odds run."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        super().__init__()
        self._game, self._seat = viewpoint.game, viewpoint.seat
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
