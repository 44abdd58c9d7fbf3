"""What holds of a live-action game."""

from paravent.engine.play.timers import CLOCK_ID, next_timer
from tests.properties.table import TIMER, games, reader, sent_turns


def concerns(declared):
    return declared.system.live_action


def test_nothing_can_be_undone_and_there_is_no_dice_tray(declared):
    assert not {"undo", "redo", "roll"} & set(declared.system.commands)
    assert all(turn.record.entry.permanent for turns in games(declared) for turn in turns if turn.record)


def test_timers_come_before_any_later_action_and_time_never_goes_back(declared):
    for ledger, turn in sent_turns(declared):
        assert next_timer(reader(declared.system, ledger), CLOCK_ID, turn.occasion.wall) is None
    for turns in games(declared):
        times = [turn.record.entry.at for turn in turns if turn.record]
        assert times == sorted(times)
    assert any(turn.move is TIMER and turn.record.entry.lines for turns in games(declared) for turn in turns)
