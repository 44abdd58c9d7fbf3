"""A timer is an action waiting for a clock: the campaign's, in seconds, or a fight's, in rounds."""

from collections.abc import Hashable, Iterable
from typing import Annotated, Any, Self

from paravent.dice.chance import Interruption
from paravent.dice.faces import BadFaces
from paravent.engine.model.base import Data
from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import Flag, Key, Refers
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Id, Seat
from paravent.engine.model.views import View
from paravent.engine.model.visibility import Knowledge, Seen, Unseen, reading
from paravent.engine.play.actions import Action, GmAction, StoredAction
from paravent.engine.play.fights import Fight
from paravent.engine.play.game import Game
from paravent.text.message import Listing, Message, Refusal, Value, message

CLOCK_ID = "clock"
UNITS = {"days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


class Clock(Entity):
    kind = "clock"

    now: Seen[int] = 0

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        # On the wall clock it only holds when a timer last fired, which may be a secret.
        return Knowledge.SIGHT if seat.is_gm or not game.system.live_action else Knowledge.NOTHING

    def as_known_by(self, seat: Seat, game: Game[Any]) -> Self:
        return self


class Timer(Entity):
    kind = "timer"

    action: Unseen[StoredAction]
    subject: Id = ""  # it follows this character into and out of fights
    clock: Id = CLOCK_ID
    due: int
    turn: Id = ""  # in a fight, it fires as this fighter's turn begins
    failure: Message | None = None

    def keys(self) -> Iterable[str]:
        return ("parked" if self.failure else f"clock:{self.clock}", f"subject:{self.subject}")

    def likeness(self) -> Hashable:
        return self.subject, self.action.do

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        return Knowledge.GM if seat.is_gm else Knowledge.NOTHING

    @property
    @reading(Knowledge.GM)
    def title(self) -> Value:
        return self.action.title()


class TimerView(View, of=Timer):
    title: Value
    subject: Id
    clock: Id
    due: int
    failure: Message | None


def now(game: Game[Any]) -> int:
    clock = game.lookup(Clock, CLOCK_ID)
    return max(clock.now if clock else 0, game.occasion.wall if game.system.live_action else 0)


def schedule(game: Game[Any], action: Action, *, seconds: int, subject: Id = "") -> None:
    fight = Fight.of(game, subject) if subject else None
    game.add(Timer, action=action, subject=subject, **_deadline(game, fight, seconds))


def timers_of(game: Game[Any], subject: Id, kind: type[Action] = Action) -> list[Timer]:
    return [timer for timer in game.find(Timer, f"subject:{subject}") if isinstance(timer.action, kind)]


def cancel_timers(game: Game[Any], subject: Id, kind: type[Action] = Action) -> None:
    game.remove(*timers_of(game, subject, kind))


def seconds_left(game: Game[Any], timer: Timer) -> int:
    fight = game.lookup(Fight, timer.clock)
    if fight is None:
        return timer.due - now(game)
    rounds = timer.due - fight.round
    seconds: int = (rounds + 1 if fight.is_still_to_come(timer.turn) else rounds) * game.house.round_length
    return seconds


def move_timers(game: Game[Any], subject: Id, fight: Fight | None) -> None:
    """Puts a character's timers on the clock of a fight, or back on the campaign's, with the time they have left."""
    for timer in timers_of(game, subject):
        game.update(timer, **_deadline(game, fight, max(seconds_left(game, timer), 1)))


def _deadline(game: Game[Any], fight: Fight | None, seconds: int) -> Data:
    if fight is None:
        return {"clock": CLOCK_ID, "due": now(game) + seconds, "turn": ""}
    return {"clock": fight.id, "due": fight.round + game.house.rounds_in(seconds), "turn": fight.anchor}


def next_timer(game: Game[Any], clock: Id, until: int) -> Timer | None:
    timers = game.find(Timer, f"clock:{clock}")
    if fight := game.lookup(Fight, clock):
        due = [t for t in timers if (t.due, fight.place(t.turn)) <= (until, fight.place(fight.turn))]
        return min(due, key=lambda timer: (timer.due, fight.place(timer.turn)), default=None)
    return min((timer for timer in timers if timer.due <= until), key=lambda timer: timer.due, default=None)


class RunClock(Action):
    """Jumps from timer to timer, so that each fires at its own time."""

    do = "run_clock"
    tidying = True

    clock: Id = CLOCK_ID
    until: int
    turn: Id = ""  # in a fight, whose turn it is once the time has passed

    def run(self, game: Game[Any]) -> None:
        fight = game.lookup(Fight, self.clock)
        if self.clock != CLOCK_ID and (fight is None or fight.over):
            return
        if fight and fight.turn != self.turn:
            game.update(fight, turn=self.turn)
        timer = next_timer(game, self.clock, self.until)
        if fight:
            round, turn = (timer.due, timer.turn) if timer else (self.until, self.turn)
            game.update(fight, round=round, turn=turn)
            # Only a wait skips rounds. That of a hidden fight must not show on the lines that others read.
            if round > fight.round and not game.occasion.counting and fight.audience(game) == PUBLIC:
                _count_elapsed(game, (round - fight.round) * game.house.round_length)
        else:
            _advance(game, timer.due if timer else self.until)
        if timer:
            fire(game, timer)
            game.then(self)


def _advance(game: Game[Any], until: int) -> None:
    before = now(game)
    clock = game.put(Clock(id=CLOCK_ID, now=max(before, until)))
    _count_elapsed(game, clock.now - before)


def _count_elapsed(game: Game[Any], seconds: int) -> None:
    if not game.system.live_action:  # whose timers each make an entry, dated at their own time
        game.elapsed += seconds


def fire(game: Game[Any], timer: Timer) -> None:
    """A timer that fails changes nothing and waits for the game master, so that it cannot stop the clock."""
    game.remove(timer)
    try:
        game.run_whole(timer.action)
    except (BadFaces, Interruption):
        raise
    except Exception as error:
        failure = error.message if isinstance(error, Refusal) else message("timer.bug", error=repr(error))
        game.put(timer.model_copy(update={"failure": failure}))
        game.say(GM_ONLY, "timer.parked", timer=timer.action.title(), cause=failure)


class ReleaseTimer(GmAction):
    do = "release_timer"

    timer: Annotated[Key, Refers("timer")]
    discard: Flag = False

    def run(self, game: Game[Any]) -> None:
        timer = game.get(Timer, self.timer)
        if not timer.failure:
            raise Refusal("timer.not-parked")
        game.say(GM_ONLY, "timer.discarded" if self.discard else "timer.retried", timer=timer.action.title())
        if self.discard:
            game.remove(timer)
        else:
            fire(game, timer)


def duration(seconds: int) -> Listing:
    parts = []
    for unit, size in UNITS.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(message(f"time.{unit}", count=count))
    return Listing(tuple(parts))
