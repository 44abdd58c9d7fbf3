"""Whatever a command is sent, it is either played or refused."""

import json
from decimal import Decimal
from functools import reduce

import pytest

from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import describe
from paravent.engine.play.actions import dump_action
from paravent.engine.play.prompts import Prompt
from paravent.story.scenes.edits import Revision
from paravent.text.catalogue import LANGUAGES
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.properties.player import GM
from tests.properties.table import attempt, sent_turns
from tests.properties.wording import faults_in

JUNK = [
    *(None, True, -1, 10**30, 10**5_000, -(10**5_000), 1.5, float("nan"), Decimal("1e9999"), b"\xff", object()),
    *("", " ", "\0", "a\0b", "\ud800", "\u0301", "x" * 100_000, "clock", "house", "{0}", "1d6/0"),
    *([], [None], [""], ["\ud800"], [[1]], [10**5_000], ["x"] * 20_000),
    *({}, {"": 1}, {"\0": 1}, {"\ud800": 1}, {1: 1}, {"x": 10**5_000}, {"x": {"y": None}}, {"id": "clock"}),
    reduce(lambda inner, _: [inner], range(5_000), []),
    reduce(lambda inner, _: {"x": inner}, range(5_000), {}),
]


def inner_fields(system, ledger, move):
    """The names that `values`, `seen` or `reply` may hold."""
    fields = move.fields
    if issubclass(system.commands[move.do], Revision):
        return describe(system.commands[move.do])
    named = ledger.get(fields.get("prompt") or fields.get("target") or "")
    if isinstance(named, Prompt):
        return named.question.replies()
    kind = type(named) if isinstance(named, Sheet) else system.sheets.get(fields.get("kind"))
    return describe(kind or system.house.tables().get(fields.get("table")) or system.house)


def spoilt(system, ledger, move):
    for name, spec in describe(system.commands[move.do]).items():
        for junk in JUNK:
            yield move.fields | {name: junk}
            if spec.counted:
                yield from (move.fields | {name: {key: junk}} for key in move.fields.get(name, ()))
            elif spec.shape == "data" and spec.many:
                yield from (move.fields | {name: [move.fields[name][0] | {key: junk}]} for key in system.roster.headers)
            elif spec.shape == "data":
                for inner in inner_fields(system, ledger, move):
                    yield move.fields | {name: move.fields.get(name, {}) | {inner: junk}}
    yield from (move.fields | junk for junk in JUNK if isinstance(junk, dict))


def kind_of(ledger, move):
    prompt = ledger.get(move.fields.get("prompt", ""))
    return move.do, move.fields.get("table"), move.fields.get("kind"), prompt and prompt.question.do


def check_can_be_written(system, move, turn):
    if turn.record:
        turn.record.entry.model_dump_json()
        assert not any("\0" in key for key in turn.record.entry.reads)
        for entity in filter(None, (change.after for change in turn.record.changes)):
            assert system.load(json.loads(json.dumps(system.dump(entity)))) == entity
        return
    for language in LANGUAGES:
        assert 0 < len(plain(turn.outcome.message, language).encode()) < 1_000
    try:
        action = move.action(system)
    except Refusal:
        return
    # The store takes a request's digest before its rule has read it.
    json.dumps(dump_action(action), sort_keys=True)


def test_bad_input_is_refused_in_words(declared):
    system, seen, refusals = declared.system, set(), []
    own = {do for do in declared.playable if declared.covers(system.commands[do])}
    for ledger, good in sent_turns(declared):
        if good.record and good.move.do in own and kind_of(ledger, good.move) not in seen:
            seen.add(kind_of(ledger, good.move))
            for fields in spoilt(system, ledger, good.move):
                move = good.move._replace(seat=GM, fields=fields)
                turn = attempt(system, ledger, move, good.label, good.occasion.wall)
                check_can_be_written(system, move, turn)
                refusals += [] if turn.record else [turn.outcome.message]
    assert {do for do, *_ in seen} == own
    assert not faults_in(system, refusals)


def test_anything_but_a_commands_name_is_refused(declared):
    internal = set(declared.system.actions) - set(declared.system.commands)
    for name in [*internal, *(junk for junk in JUNK if not isinstance(junk, int | list | dict)), 3, *JUNK[-2:]]:
        with pytest.raises(Refusal, match=r"input\.unknown"):
            declared.system.command(name)
