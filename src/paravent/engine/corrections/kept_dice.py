"""The dice of a correction: which old faces each replay may take, before it turns to new ones."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import count, islice

from paravent.dice.faces import DiceRequest, Die, FaceSource, GivenFaces, Throw
from paravent.dice.kept import KeptFaces
from paravent.engine.corrections.past import Past
from paravent.engine.corrections.replay import throws_of
from paravent.engine.model.seats import Id
from paravent.engine.play.journal import Record
from paravent.text.message import Face, Refusal


class CorrectionDice:
    """An action shares its throws with its answers, since a replay may move a roll from one to the other."""

    def __init__(self, past: Past, new: FaceSource) -> None:
        self._past, self.new = past, new
        self._unused: dict[Id, list[Throw]] = {}  # under each entry
        self._reached: dict[Id, list[Record]] = defaultdict(list)  # under each root, latest first

    def reach(self, record: Record) -> None:
        self._reached[record.entry.root].insert(0, record)

    def for_replay(self, record: Record) -> FaceSource:
        return self._kept_from(self._reached[record.entry.root])

    def for_mistake(self, record: Record) -> FaceSource:
        """An attack on someone else may now roll at once what was left to an answer."""
        return self._kept_from([each for each in self._past.since if each.entry.root == record.entry.root])

    def retype(self, record: Record, values: Sequence[int]) -> None:
        given, throws = GivenFaces.typed(values), self._throws_of(record)
        for index, throw in enumerate(record.entry.throws):
            pairs = zip(throw.faces, given.draw(throw.request, throw.die, len(throw.faces)), strict=True)
            throws[index] = replace(throw, faces=tuple(old if old.value == new.value else new for old, new in pairs))
        given.require_all_used()

    def follow_first_roll(self, record: Record, rehearse: Callable[[FaceSource], object]) -> None:
        """A roll made with the wrong skill or weapon keeps its faces, though it is now for something else."""
        if not (throws := self._throws_of(record)):
            return
        # Earlier versions' throws are left out, or going back to the first skill would bring back a misread die.
        first, unused, new = throws[0], throws[: max(len(record.entry.throws), 1)], RehearsalFaces()
        with suppress(Refusal):
            rehearse(KeptFaces(unused, new))
        own = (request for request, die in new.asked if die == first.die and first.owner in ("", request.owner))
        if any(throw is first for throw in unused) and (request := next(own, None)):
            throws[0] = replace(first, purpose=request.purpose, owner=request.owner, subject=request.subject)

    def _throws_of(self, record: Record) -> list[Throw]:
        if record.entry.id not in self._unused:
            self._unused[record.entry.id] = throws_of(self._past, record)
        return self._unused[record.entry.id]

    def _kept_from(self, records: Sequence[Record]) -> FaceSource:
        return reduce(lambda later, record: KeptFaces(self._throws_of(record), later), reversed(records), self.new)


class RehearsalFaces:
    """Notes the rolls that are asked for. Its faces keep changing, so that no tie lasts for ever."""

    def __init__(self) -> None:
        self.asked: list[tuple[DiceRequest, Die]] = []
        self._ranks = count()

    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        self.asked.append((request, die))
        return [Face(die.faces[rank % len(die.faces)]) for rank in islice(self._ranks, count)]
