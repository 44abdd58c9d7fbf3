from paravent.engine.combat.conditions import (
    Condition,
    Conditions,
    ConditionTimer,
    start_timing,
    stop_timing,
    time_left,
)
from paravent.engine.model.seats import PUBLIC, only

TABLE = Conditions(
    stunned=Condition("stun", {"armour": -2}, forbids=("act", "run"), ends=("turn",)),
    prone=Condition("fall", {"attack": -4, "cover": 4}, forbids=("run",)),
    afraid=Condition("fear", {"attack": -1}, ends=("turn", "scene"), private=True),
)


def test_answers_come_in_the_order_of_the_table():
    held = ["afraid", "prone", "unlisted", "stunned"]
    assert TABLE.forbidding(held, "run") == ["stunned", "prone"]
    assert TABLE.modifiers(held, "attack", "armour") == [-2, -4, -1]
    assert TABLE.ending_with("turn") == ["stunned", "afraid"]


def test_only_the_conditions_held_count():
    assert TABLE.forbidding(["prone"], "act") == []
    assert TABLE.modifiers([], "attack") == []


def test_a_private_condition_is_told_to_its_own_player():
    assert TABLE["afraid"].audience("ann") == only("ann")
    assert TABLE["prone"].audience("ann") == PUBLIC


def test_renewing_or_ending_a_condition_leaves_the_timers_of_others(table):
    game = table.game

    def start(state, seconds):
        start_timing(game, table.ann, state, ConditionTimer(subject=table.ann, state=state), seconds)

    def left():
        return time_left(game, table.ann, "stunned"), time_left(game, table.ann, "afraid")

    start("stunned", 30)
    start("afraid", 60)
    start("stunned", 10)
    assert left() == (10, 60)
    start("stunned", 0)
    assert left() == (None, 60)
    stop_timing(game, table.ann, "afraid")
    assert left() == (None, None)
