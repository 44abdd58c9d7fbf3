"""Undo and redo, tried at every point of random games."""

import re
from itertools import islice
from random import Random

from paravent.story.absence.delay import Postponement
from paravent.story.authorship import Writing
from tests.properties.player import GM, Move
from tests.properties.table import after, all_turns, copy, fresh, games, replayed, send


def concerns(declared):
    return not declared.system.live_action


def undo(system, ledger, record):
    return send(system, ledger, Move(GM, "undo", {"entry": record.entry.id}), f"undo {record.entry.id}")


def redo(system, ledger, label):
    return send(system, ledger, Move(GM, "redo", {}), f"redo {label}")


def is_of_the_game(entity):
    """The real time that a player has left to answer is not, and an undo gives them more."""
    return not isinstance(entity, Postponement)


def restorable(ledger):
    return {id: each for id, each in ledger.entities.items() if is_of_the_game(each) and not each.spent_for_good}


def spendable(ledger):
    return {id for id, entity in ledger.entities.items() if entity.spent_for_good}


def up_to_ids(ledger, kept, ignored=()):
    """The entities in order of birth, with a number for each id that is not in `kept`, and no times or ranks."""
    entities = sorted(filter(is_of_the_game, ledger.entities.values()), key=lambda entity: (entity.kind, entity.born))
    texts = [entity.model_dump_json(exclude={"born", "since", "turn_since", "root", *ignored}) for entity in entities]
    names = {id: id for id in kept}
    return [re.sub("[0-9a-f]{24}", lambda id: names.setdefault(id[0], f"#{len(names)}"), text) for text in texts]


def undoable(turn):
    return turn.record and not turn.record.entry.permanent


def test_undo_restores_the_state_but_for_what_is_spent(declared):
    for before, turn in all_turns(declared):
        if undoable(turn):
            ledger = after(before, turn.record)
            left = spendable(ledger)
            assert undo(declared.system, ledger, turn.record).record, turn
            assert restorable(ledger) == restorable(before), turn
            assert spendable(ledger) == left & spendable(before), turn


def is_writing(system, record):
    return issubclass(system.actions[record.entry.action["do"]], Writing)


def writings(system, ledger):
    """What people wrote, as it stands."""
    records = (each for each in ledger.records if is_writing(system, each))
    return {change.entity.id: ledger.get(change.entity.id) for record in records for change in record.changes}


def wholly_undone(system, ledger):
    """What is left, apart from what people wrote, which must all be there."""
    written = writings(system, ledger)
    for record in list(ledger.standing()):
        assert undo(system, ledger, record).record, record.entry.action
    assert writings(system, ledger) == written
    return {id: entity for id, entity in restorable(ledger).items() if id not in written}


def test_a_whole_game_is_undone_latest_first(declared):
    start = wholly_undone(declared.system, fresh(declared))
    for turns in games(declared):
        *_, (ledger, _) = replayed(declared, turns)
        assert len(list(ledger.standing())) > 50 * declared.scale
        assert wholly_undone(declared.system, ledger) == start


def test_undoing_an_older_entry_is_as_if_it_had_never_been(declared):
    """So an undo that a later entry depends on must be refused."""
    system, accepted, blocked = declared.system, 0, 0
    for turns in games(declared):
        for index, (before, first) in enumerate(replayed(declared, turns)):
            later = [turn for turn in turns[index + 1 : index + 5] if turn.record]
            written = [turn for turn in later if is_writing(system, turn.record)]
            played = [first, *(turn for turn in later if turn not in written)]
            if not (later and all(map(undoable, played))) or any(t.move.do == "redo" for t in later):
                continue
            ledger = copy(before)
            for turn in (first, *later):
                ledger.append(turn.record)
            undone = undo(system, ledger, first.record)
            if not undone.record:
                assert undone.outcome.message.key == "undo.blocked"
                blocked += 1
            elif written:
                # They may name what is taken back, and could not have been written without it.
                assert all(ledger.get(c.entity.id) == c.after for c in written[-1].record.changes), str(first)
                accepted += 1
            elif spendable(ledger) == spendable(before):
                without = copy(before)
                for turn in later:
                    if turn.record.entry.id not in undone.record.entry.undoes:
                        assert send(system, without, turn.move, turn.label).record, f"{first}; {turn}"
                # An undone entry keeps its number, so an evening ends at a later one.
                assert up_to_ids(ledger, (), ["last_entry"]) == up_to_ids(without, (), ["last_entry"]), str(first)
                accepted += 1
    assert accepted > 50 * declared.scale
    assert blocked > 50 * declared.scale


def test_redo_gives_the_same_state_however_often(declared):
    system, with_answers = declared.system, 0
    for before, turn in all_turns(declared):
        if not undoable(turn):
            continue
        ledger = after(before, turn.record)
        # An action and its answers go together, when nothing came between them.
        root = turn.record.entry.root
        group = [record for record in islice(ledger.standing(), 6) if record.entry.root == root]
        worth_it = declared.story_with or any(record.entry.throws for record in group)
        if group != list(islice(ledger.standing(), len(group))) or not worth_it:
            continue
        with_answers += len(group) > 1
        born = {change.entity.id for record in group for change in record.changes if change.before is None}
        kept, first = set(ledger.entities) - born, group[-1]
        expected = up_to_ids(ledger, kept)
        for _ in range(Random(turn.label).randint(1, 2)):
            assert undo(system, ledger, first).record, turn
            redone = redo(system, ledger, first.entry.id)
            assert redone.record, f"{turn}: {redone.outcome}"
            assert not redone.drawn, turn
            assert up_to_ids(ledger, kept) == expected, turn
            first = redone.record
    assert with_answers > 10 or "answer" not in declared.commands
