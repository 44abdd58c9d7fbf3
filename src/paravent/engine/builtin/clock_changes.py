"""When the wall clock is changed under a live-action game, what is under way keeps the time that it had left."""

from typing import Any

from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import Mark
from paravent.engine.model.seats import GM_ONLY
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.timers import CLOCK_ID, Clock, Timer, duration

SETBACK_ID = "clock-setback"
_LONGEST_PAUSE = 7 * 86_400  # a longer leap is kept in mind even if it looks like a correction: it may be the mistake


class Setback(Entity):
    """How far the clock has gone back. If it leaps forward as far, it has been put right."""

    kind = "setback"

    seconds: int


class FollowClock(Action):
    """Moves deadlines and starting times with the clock. What is over keeps the date that the clock gave it."""

    do = "follow_clock"

    seconds: int  # negative if the clock went back
    # If that ends a time in which it was ahead: the last entry made before then, and the date of the next.
    last_sound_entry: int | None = None
    ahead_from: int | None = None

    def run(self, game: Game[Any]) -> None:
        after = Occasion(number=0 if self.last_sound_entry is None else self.last_sound_entry + 1)
        first_born = Game(game.system, game.ledger, after).birth(Timer)["born"]
        for timer in game.find(Timer, f"clock:{CLOCK_ID}"):
            if timer.born >= first_born:
                game.update(timer, due=timer.due + self.seconds)
        for kind in game.system.entities.values():
            for name, field in kind.model_fields.items():
                if Mark.SINCE in field.metadata:
                    self._move_starts(game, kind, name)
        game.put(Clock(id=CLOCK_ID, now=game.occasion.wall))
        if self.last_sound_entry is None or -self.seconds > _LONGEST_PAUSE:
            earlier = game.lookup(Setback, SETBACK_ID)
            game.put(Setback(id=SETBACK_ID, seconds=(earlier.seconds if earlier else 0) - self.seconds))
        key = "time.clock-went-back" if self.seconds < 0 else "time.clock-put-right"
        game.say(GM_ONLY, key, duration=duration(60 * round(abs(self.seconds) / 60)))

    def _move_starts(self, game: Game[Any], kind: type[Entity], name: str) -> None:
        for entity in game.find(kind):
            since = getattr(entity, name)
            if since is not None and (self.ahead_from is None or since >= self.ahead_from):
                game.update(entity, **{name: since + self.seconds})
