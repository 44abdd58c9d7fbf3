"""Corrections, tried at many points of random games."""

from itertools import islice
from random import Random

from paravent.engine.corrections.past import Past
from paravent.engine.model.entities import Character
from tests.properties.player import GM, Move
from tests.properties.table import copy, games, player_for, reader, replayed, send

EVERY = 15  # moves
_TIMES = {"born", "since", "turn_since", "root"}


def concerns(declared):
    return not declared.system.live_action


def mistakes(declared):
    """A copy of the ledger, an entry some way back in it, and a character whom that entry read."""
    for turns in games(declared):
        for before, turn in islice(replayed(declared, turns), EVERY, None, EVERY):
            ledger, random = copy(before), Random(turn.label)
            for record in random.sample(recent := list(islice(ledger.standing(), 12)), min(len(recent), 1)):
                past = Past(ledger, record)
                read = [id for id in record.entry.reads if isinstance(past.get(id), Character)]
                if read and not any(change.entity.is_sealed for change in record.changes):
                    yield ledger, record, random.choice(read), turn.label


def state(ledger):
    """Every id is kept, but for a follow-up's, which nothing names."""
    unnamed = {"follow-up": {"id"}}
    entities = ledger.entities.values()
    return {each.model_dump_json(exclude={*_TIMES, "gm_notes", *unnamed.get(each.kind, ())}) for each in entities}


def correct(system, ledger, label, **fields):
    return send(system, ledger, Move(GM, "correct", fields), f"correct {label}")


def test_a_correction_that_no_rule_reads_changes_nothing_else_however_often(declared):
    replays = 0
    for ledger, record, target, label in mistakes(declared):
        expected, entry = state(ledger), record.entry.id
        for note in ("once", "twice"):
            done = correct(declared.system, ledger, label + note, entry=entry, target=target, sheet={"gm_notes": note})
            assert done.record, (label, done.outcome)
            dropped = [line for line in done.record.entry.lines if line.forms[0].message.key == "correct.dropped"]
            assert (dropped, done.drawn) == ([], 0), label
            differing = state(ledger) ^ expected
            assert not differing, label
            replays += len(done.record.sequels)
            entry = done.record.sequels[1].entry.id
    assert replays > 150 * declared.scale


def test_after_any_correction_the_journal_still_leads_to_the_state(declared):
    """Each entry begins from what the last one left, so `check` passes and all of it can be undone."""
    system, made = declared.system, 0
    for ledger, record, target, label in mistakes(declared):
        player = player_for(declared, label)
        player.game, player.seat = reader(system, ledger), GM
        edit = player.hints["edit.values"](player, {"target": target})
        changes = [{"strike_out": True}, {"target": target, "sheet": edit}]
        entities = dict(ledger.entities)
        done = correct(system, ledger, label, entry=record.entry.id, **Random(label).choice(changes))
        if not done.record:
            assert not done.drawn, label
            continue
        made += 1
        for change in (change for each in done.record.with_sequels() for change in each.changes):
            assert entities.get(change.entity.id) == change.before, label
            entities[change.entity.id] = change.after
        for standing in list(islice(ledger.standing(), 15)):
            assert send(system, ledger, Move(GM, "undo", {"entry": standing.entry.id}), standing.entry.id).record, label
    assert made > 10 * declared.scale
