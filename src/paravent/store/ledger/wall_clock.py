"""Notices that this computer's clock has been changed under a live-action campaign.

A leap forward cannot be told from a time during which the server was off, so it counts as time that has passed,
unless it makes up for a leap back. Two opposite leaps of about the same length are a mistake and its correction.
"""

import json

from paravent.engine.builtin.clock_changes import SETBACK_ID, FollowClock, Setback
from paravent.engine.play.timers import RunClock
from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import StoredEntry

DRIFT = 60  # seconds by which a clock may go back and simply be waited for

# For each campaign, the date of its last entry when this process last read the clock, and what it read.
_readings: dict[str, tuple[int, int]] = {}


def note(ledger: StoredLedger, last_time: int, now: int) -> None:
    _readings[ledger.campaign.id] = last_time, now


def leap_of(ledger: StoredLedger, last_time: int, now: int) -> int:
    """The seconds by which the campaign has yet to follow the clock: negative if it went back, and usually 0."""
    if not (ledger.campaign.system.live_action and last_time):
        return 0
    dated, read = _readings.get(ledger.campaign.id, (last_time, last_time))
    elapsed = now - (max(read, last_time) if dated == last_time else last_time)
    if elapsed < -DRIFT:
        return elapsed
    setback = ledger.get(SETBACK_ID) if elapsed > DRIFT else None
    if isinstance(setback, Setback) and setback.seconds > DRIFT and _makes_up_for(elapsed, setback.seconds):
        return min(elapsed, setback.seconds)
    note(ledger, last_time, now)
    return 0


def _makes_up_for(forward: int, back: int) -> bool:
    """A leap forward also holds the time that really passed, in which the computer may have been off."""
    return 0.9 * back <= forward <= 2 * back


def following(ledger: StoredLedger, leap: int, now: int) -> FollowClock:
    """If the journal shows where the clock had leapt ahead by as much, what was begun before then was timed rightly."""
    later = now - leap
    entries = StoredEntry.objects.filter(campaign=ledger.campaign).order_by("-number")
    for number, at, text in entries.values_list("number", "at", "json").iterator(200) if leap < 0 else ():
        done = _action_of(text)
        if done == RunClock.do:  # a timer's entry is dated at its own time, whatever the clock said
            continue
        if _makes_up_for(later - at, -leap):
            return FollowClock(seconds=leap, last_sound_entry=number, ahead_from=later)
        if done == FollowClock.do or later - at > -leap:
            break
        later = at
    return FollowClock(seconds=leap)


def follows_another(ledger: StoredLedger) -> bool:
    """Whether another server has just set the campaign by its own clock. Two that disagree must not take turns."""
    last = StoredEntry.objects.filter(campaign=ledger.campaign).latest("number")
    dated, _ = _readings.get(ledger.campaign.id, (last.at, 0))
    return dated != last.at and _action_of(last.json) == FollowClock.do


def _action_of(entry: str) -> str:
    return str(json.loads(entry)["action"]["do"])
