"""Letting time pass, on the campaign's clock or on a fight's."""

from collections.abc import Iterable
from typing import Annotated, Any

from annotated_types import Ge, Le

from paravent.engine.combat.rounds import Reassess
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Key, Mark, Number, Refers
from paravent.engine.model.seats import GM_ONLY, PUBLIC
from paravent.engine.play.actions import GmAction, Question
from paravent.engine.play.fights import Fight, FightId, running
from paravent.engine.play.game import Game
from paravent.engine.play.prompts import GM, ask, require_no_wait
from paravent.engine.play.timers import CLOCK_ID, UNITS, Clock, RunClock, duration, now
from paravent.text.message import Refusal, message

Amount = Annotated[Number, Ge(0), Le(1_000_000)]


class Wait(GmAction):
    do = "wait"
    passes_time = True

    rounds: Amount = 0
    seconds: Annotated[Amount, Mark.RARE] = 0
    minutes: Amount = 0
    hours: Amount = 0
    days: Amount = 0
    fight: FightId = ""  # fights keep their own time

    def run(self, game: Game[Any]) -> None:
        if game.system.live_action and game.occasion.wall and not game.occasion.at_once:
            raise Refusal("time.wall-clock")  # only a scenario may wait
        length = game.house.round_length
        seconds = self.rounds * length + sum(getattr(self, unit) * size for unit, size in UNITS.items())
        if not seconds:
            raise Refusal("time.how-long")
        if self.fight:
            fight = running(game, Fight, self.fight)
            require_no_wait(game, fight)
            rounds = -(-seconds // length)
            game.say(fight.audience(game), "time.rounds-pass", count=rounds)
            fight.wait_out(game, rounds)
            game.then(RunClock(clock=fight.id, until=fight.round + rounds, turn=fight.turn))
            game.then(Reassess(fight=fight.id, after_wait=True))
        elif game.seat.is_gm:
            _pass_time(game, seconds)
        else:
            # Asked even when nobody is in danger, or the question would give away those who are hidden.
            game.put(Clock(id=CLOCK_ID, now=now(game)))
            line = game.line(PUBLIC, "time.asked", duration=duration(seconds))
            ask(game, GM, LetTimePass(until=now(game) + seconds), line)

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        first = next((fight.id for fight in game.find(Fight, "running") if fight.waited_out), None)
        yield Choices("fight", likely=first, blank=message("time.not-fighting"))


def _pass_time(game: Game[Any], seconds: int) -> None:
    game.say(GM_ONLY if game.system.live_action else PUBLIC, "time.passes", duration=duration(seconds))
    game.system.before_time_passes(game)
    game.then(RunClock(until=now(game) + seconds))


class LetTimePass(Question):
    """A player's action takes time, and the clock is everyone's: it moves only at the game master's word."""

    do = "let_time_pass"
    passes_time = True

    clock: Annotated[Key, Refers("clock")] = CLOCK_ID  # so that it lapses once the time has passed by other means
    until: int

    def run(self, game: Game[Any]) -> None:
        _pass_time(game, self.until - now(game))

    def applies(self, game: Game[Any]) -> bool:
        return now(game) < self.until
