"""Correcting an entry in one request: what depends on it is taken back, and played again on the same dice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count, islice
from typing import Annotated, Any, NamedTuple

from annotated_types import Ge, Le, MaxLen
from pydantic import Field

from paravent.dice.chance import Roller
from paravent.dice.faces import BadFaces, DiceRequest, Die, FaceSource, GivenFaces, Throw
from paravent.dice.formula import MAX_DICE, MAX_SIDES
from paravent.dice.kept import KeptFaces
from paravent.engine.actions import Action, By, Question
from paravent.engine.authority import require_keys
from paravent.engine.edits import Unchanged
from paravent.engine.fields import FieldSpec, Flag, Key, Number, describe
from paravent.engine.fights import Fight
from paravent.engine.game import Game
from paravent.engine.given import Given
from paravent.engine.house import HOUSE_ID
from paravent.engine.house_edits import SetHouse, SetRow
from paravent.engine.journal import Entry, Record
from paravent.engine.ledger import Ledger
from paravent.engine.models import Data
from paravent.engine.past import Past
from paravent.engine.play import record_of
from paravent.engine.prompts import Answer, CancelPrompt, Prompt
from paravent.engine.replay import Step, begin_step, lacks_its_prompt, steps_of, throws_of
from paravent.engine.seats import GM_ONLY, Id
from paravent.engine.sheets import EditSheet
from paravent.engine.undo import announce, headline, standing_entry, take_back
from paravent.text.message import Face, Refusal

EDITS = (EditSheet.do, SetHouse.do, SetRow.do)


class Correct(Action):
    do = "correct"
    by = By.GM
    permanent = True
    has_stakes = False

    entry: Key = ""  # by default, the latest action
    values: Given = Field(default_factory=dict)  # the fields of its action, or of its answer, that were wrong
    faces: Annotated[tuple[Annotated[Number, Ge(-1), Le(MAX_SIDES)], ...], MaxLen(MAX_DICE)] = ()  # all of its dice
    target: Key = ""  # a sheet that was wrong at the time
    sheet: Given = Field(default_factory=dict)  # what it should have said
    backdate: Key = ""  # a later entry, which edits a sheet or a house rule, and should have come before
    strike_out: Flag = False  # it should not have been played at all

    def run(self, game: Game[Any]) -> None:
        if not isinstance(game.dice, Roller):
            raise Refusal("redo.nothing")
        outcomes = list(Correction(game, self, game.dice.source).outcomes())
        replaced = {each.old.entry.number: each.old for each in outcomes if each.old}
        taken_back = [replaced[number] for number in sorted(replaced)]
        take_back(game, taken_back)
        announce(game, "correct.struck-out" if self.strike_out else "correct.done", taken_back)
        for outcome in outcomes:
            if outcome.old and outcome.refusal and not isinstance(outcome.refusal, Unchanged):
                game.say(GM_ONLY, "correct.dropped", line=headline(outcome.old), cause=outcome.refusal.message)
        game.sequels = tuple(outcome.new for outcome in outcomes if outcome.new)


@dataclass(frozen=True)
class Outcome:
    """What becomes of one action. With no `old`, the correction adds it; with no `new`, it is not played again."""

    old: Record | None
    new: Record | None = None
    refusal: Refusal | None = None


class Correction:
    """Walks from the mistake to the present. An entry that shares nothing with those played again is left alone."""

    def __init__(self, game: Game[Any], order: Correct, new_dice: FaceSource) -> None:
        self._game, self._order, self._new_dice = game, order, new_dice
        self._mistake = entry_to_correct(game.ledger, order.entry)
        self.past = Past(game.ledger, self._mistake)
        self.reached = self._mistake
        self._played = 0
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._throws: dict[Id, list[Throw]] = {}
        self._leftovers: dict[Id, list[list[Throw]]] = defaultdict(list)  # under each root

    def outcomes(self) -> Iterator[Outcome]:
        order = self._order
        faces = tuple(face.value for throw in self._mistake.entry.throws for face in throw.faces)
        if not (order.values or order.faces not in ((), faces) or order.sheet or order.backdate or order.strike_out):
            raise Unchanged
        yield from self._edits()
        for record in self.past.since:
            if record.entry.id == order.backdate:
                self._note(record)
            elif record.entry.id == self._mistake.entry.id or self._depends(record):
                self.reached = record
                yield from self._again(record)
            else:
                self.past.append(record)

    def _edits(self) -> Iterator[Outcome]:
        order = self._order
        if order.backdate:
            edit = next((each for each in self.past.since[1:] if each.entry.id == order.backdate), None)
            if edit is None or edit.entry.action["do"] not in EDITS:
                raise Refusal("correct.not-an-edit").about("backdate")
            game = self._next_game(self._new_dice)
            game.redoes = edit.entry.id
            yield Outcome(edit, self._keep(record_of(game, begin_step(game, Step(edit, edit)))))
        if order.sheet:
            action = EditSheet.read({"target": order.target, "values": order.sheet})
            yield Outcome(None, self._keep(record_of(self._next_game(self._new_dice), action)))

    def _depends(self, record: Record) -> bool:
        """It also does if it changed what they read, since they must not see it."""
        touched = record.touched()
        return not (self._written.isdisjoint([*record.entry.reads, *touched]) and self._read.isdisjoint(touched))

    def _note(self, record: Record) -> None:
        self._read.update(record.entry.reads)
        self._written |= record.touched()

    def _keep(self, record: Record) -> Record:
        self._note(record)
        self.past.append(record)
        self._played += 1
        return record

    def _again(self, record: Record) -> Iterator[Outcome]:
        self._note(record)
        is_mistake = record.entry.id == self._mistake.entry.id
        self._leftovers[record.entry.root].insert(0, self._throws_of(record))
        for index, step in enumerate(steps_of(self.past, record)):
            redoes = step.original.entry.id if index else record.entry.id
            if index or not is_mistake:
                yield self._follow(step, redoes)
            elif self._order.strike_out:
                yield Outcome(record)
            else:
                yield Outcome(record, self._keep(self._mend(step, redoes)))

    def _throws_of(self, record: Record) -> list[Throw]:
        if record.entry.id not in self._throws:
            self._throws[record.entry.id] = throws_of(self.past, record)
        return self._throws[record.entry.id]

    def _mend(self, step: Step, redoes: Id) -> Record:
        record, order = step.within, self._order
        throws = self._throws_of(record)
        if order.faces:
            throws[: len(record.entry.throws)] = _retyped(record.entry.throws, order.faces)
        # An attack on someone else may now roll at once what was left to an answer.
        answers = [each for each in self.past.since[1:] if each.entry.root == record.entry.root]
        pools = [throws, *map(self._throws_of, answers)]
        if order.values and throws:
            self._rename_first_roll(step, redoes, throws)
        return self._play(step, redoes, _kept(pools, self._new_dice), order.values)

    def _rename_first_roll(self, step: Step, redoes: Id, throws: list[Throw]) -> None:
        """A roll made with the wrong skill or weapon keeps its faces, though it is now for something else."""
        first, unused, new = throws[0], list(throws), _NewRolls()
        with suppress(Refusal):
            self._play(step, redoes, KeptFaces(unused, new), self._order.values)
        own = (request for request, die in new.asked if (request.owner, die) == (first.owner, first.die))
        if any(throw is first for throw in unused) and (request := next(own, None)):
            throws[0] = replace(first, purpose=request.purpose, subject=request.subject)

    def _follow(self, step: Step, redoes: Id) -> Outcome:
        try:
            self._require_same_turn(step)
            dice = _kept(self._leftovers[step.within.entry.root], self._new_dice)
            return Outcome(step.within, self._keep(self._play(step, redoes, dice, {})))
        except BadFaces:
            raise
        except Refusal as refusal:
            if (question := _question_of(step.original)) and question.narrative:
                return Outcome(step.within, self._keep(self._words_of(step.original, redoes)))
            return Outcome(step.within, refusal=refusal)

    def _require_same_turn(self, step: Step) -> None:
        """A turn that was ended or spent must not become somebody else's. An answer has its prompt to go by."""
        if step.original.entry.action["do"] in (*EDITS, Answer.do, CancelPrompt.do):
            return
        for change in step.within.changes:
            was, now = change.before, self.past.get(change.entity.id)
            if isinstance(was, Fight) and isinstance(now, Fight) and (was.round, was.turn) != (now.round, now.turn):
                raise Refusal("correct.other-turn")

    def _play(self, step: Step, redoes: Id, dice: FaceSource, values: Data) -> Record:
        game = self._next_game(dice)
        game.redoes = redoes
        action = begin_step(game, step)
        if lacks_its_prompt(game, action):
            raise Refusal("correct.not-asked")
        record = record_of(game, _with_values(action, values))
        sent = step.original.entry
        return replace(record, entry=record.entry.changed({"author": sent.author, "sender": sent.sender}))

    def _words_of(self, narration: Record, redoes: Id) -> Record:
        """What a player wrote stays in the journal, even where nothing calls for it any more."""
        occasion = self._next_game(self._new_dice).occasion
        id = occasion.derive_id("entry")
        place = {"id": id, "root": id, "number": occasion.number, "at": occasion.wall}
        return Record(narration.entry.changed(place | {"redoes": redoes, "permanent": True, "reads": ()}), ())

    def _next_game(self, dice: FaceSource) -> Game[Any]:
        whole, rank = self._game.occasion, self._played + 1
        occasion = replace(whole, seed=f"{whole.seed} {rank}", number=whole.number + rank)
        return Game(self._game.system, self.past, occasion, Roller(dice))


def entry_to_correct(ledger: Ledger, id: Id) -> Record:
    record = standing_entry(ledger, id)
    written = (change.after for change in record.changes if change.after)
    if any(entity.is_sealed and ledger.get(entity.id) == entity for entity in written):
        raise Refusal("correct.sealed")
    return record


def edits_what_was_read(edit: Entry, reader: Entry) -> bool:
    return edit.action["do"] in EDITS and edit.action["fields"].get("target", HOUSE_ID) in reader.reads


class Correctable(NamedTuple):
    """The fields of an entry that a correction's `values` may change, and what they held."""

    kind: type[Action]
    specs: dict[str, FieldSpec]
    values: Data


def correctable(game: Game[Any], record: Record) -> Correctable:
    original = steps_of(game.ledger, record)[0].original
    action = game.system.load_action(original.entry.action)
    if isinstance(action, Answer) and (question := _question_of(original)):
        action, specs = question.answered(action.reply), question.replies()
    else:
        specs = {name: spec for name, spec in describe(type(action)).items() if spec.shape != "data"}
    return Correctable(type(action), specs, {name: getattr(action, name) for name in specs})


def _question_of(record: Record) -> Question | None:
    """That which it answered."""
    prompt = record.entry.action["fields"]["prompt"] if record.entry.action["do"] == Answer.do else None
    asked = (change.before for change in record.changes if change.entity.id == prompt)
    return next((each.question for each in asked if isinstance(each, Prompt)), None)


def _kept(pools: Sequence[list[Throw]], then: FaceSource) -> FaceSource:
    return reduce(lambda later, pool: KeptFaces(pool, later), reversed(pools), then)


def _retyped(throws: Sequence[Throw], values: Sequence[int]) -> list[Throw]:
    given = GivenFaces.typed(values)
    retyped = []
    for throw in throws:
        pairs = zip(throw.faces, given.draw(throw.request, throw.die, len(throw.faces)), strict=True)
        retyped.append(replace(throw, faces=tuple(old if old.value == new.value else new for old, new in pairs)))
    given.require_all_used()
    return retyped


def _with_values(action: Action, values: Data) -> Action:
    if not values:
        return action
    if isinstance(action, Answer):
        return action.changed({"reply": action.reply | values})
    require_keys(values, describe(type(action)))
    return action.read(dict(action) | values)


class _NewRolls:
    """Notes the rolls that a rehearsal asks for. Its faces keep changing, so that no tie lasts for ever."""

    def __init__(self) -> None:
        self.asked: list[tuple[DiceRequest, Die]] = []
        self._ranks = count()

    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        self.asked.append((request, die))
        return [Face(die.faces[rank % len(die.faces)]) for rank in islice(self._ranks, count)]
