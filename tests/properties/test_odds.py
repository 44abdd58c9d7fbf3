"""The odds engine runs the same rules as live play."""

from collections import Counter
from dataclasses import replace

import pytest

from paravent.dice.distribution import Budget, OverBudget
from paravent.engine.model.base import Model
from paravent.engine.model.entities import Entity
from paravent.odds.counting.worlds import Explorer, World
from paravent.text.message import Term
from tests.properties.table import after, sent_turns

EACH = 12
_OF_THE_FOG = ("exploration", "noise")


def concerns(declared):
    return not declared.story_with


def substance(value):
    """Without what serves only the journal, which counting leaves out."""
    match value:
        case Entity(spent_for_good=True):
            return value.kind  # unseen dice, which a rule may count only once they are used
        case Model():
            return {name: substance(field) for name, field in value if name not in ("line", "words", "root")}
        case tuple():
            return [substance(item) for item in value if not (isinstance(item, Term) and item.working)]
    return value


def differences(ledger, entities):
    """Counting keeps no track of what is explored or heard."""
    changed = {id: entity for id, entity in entities.items() if entity != ledger.get(id)}
    return {id: substance(each) for id, each in changed.items() if (each or ledger.get(id)).kind not in _OF_THE_FOG}


def test_odds_sum_to_one_and_hold_what_really_happened(declared):
    tried, counted = Counter(), Counter()
    for ledger, turn in sent_turns(declared):
        do = turn.move.do
        # A replay takes its faces from the journal, so it has no odds.
        if not turn.record or do in ("redo", "correct") or tried[do] >= EACH * declared.weights.get(do, 1) ** 0.5:
            continue
        tried[do] += 1
        explorer = Explorer(declared.system, ledger, replace(turn.occasion, counting=True), Budget(declared.paths))
        try:
            worlds = explorer.settle(explorer.start(World({}), turn.move.action(declared.system)))
        except OverBudget:
            continue
        counted[do] += 1
        assert sum(probability for _, probability in worlds) == pytest.approx(1, abs=1e-8), turn
        played = after(ledger, turn.record)
        happened = differences(ledger, {c.entity.id: played.get(c.entity.id) for c in turn.record.changes})
        assert happened in (differences(ledger, world.changes) for world, _ in worlds), turn
    # Days that pass for several dying people have too many paths, and such an action may come up only then.
    assert all(declared.system.commands[do].passes_time for do in tried.keys() - counted.keys())
    assert counted.total() > 0.8 * tried.total()
