"""Dating an alert from the moment when the guard looked, and not from the game master's answer."""

from paravent.engine.model.base import Model
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action
from paravent.engine.play.timers import fire, now, schedule, seconds_left, timers_of
from paravent.systems.cyber.house import ROUND, Game
from paravent.systems.cyber.turns.fight import Fight


class Moment(Model):
    """When something happened on a site, which counts on its fight's rounds while it has one."""

    time: int
    fight: Id = ""
    round: int = 0
    turn: Id = ""

    def seconds_ago(self, game: Game, site: Id) -> int:
        then, current = game.lookup(Fight, self.fight), Fight.of(game, site)
        unfinished = 1 if then and then.place(then.turn) < then.place(self.turn) else 0
        rounds = max(then.round - self.round - unfinished, 0) if then else 0
        if current and current.id == self.fight:
            return rounds * ROUND
        return now(game) - self.time + (rounds + (current.round - 1 if current else 0)) * ROUND


def moment_at(game: Game, site: Id) -> Moment:
    if fight := Fight.of(game, site):
        return Moment(time=now(game), fight=fight.id, round=fight.round, turn=fight.turn)
    return Moment(time=now(game))


class CatchUp(Action):
    """Runs a site's countdowns through time that has already gone by for everyone else."""

    do = "catch_up"

    site: Id
    seconds: int

    def run(self, game: Game) -> None:
        timers = sorted(((seconds_left(game, t), t) for t in timers_of(game, self.site)), key=lambda pair: pair[0])
        if not timers:
            return
        soonest, first = timers[0]
        due = soonest <= self.seconds
        for left, timer in timers[1:] if due else timers:
            game.remove(timer)
            schedule(game, timer.action, seconds=left - min(soonest, self.seconds), subject=self.site)
        if due:
            fire(game, first)
            game.then(CatchUp(site=self.site, seconds=self.seconds - soonest))
