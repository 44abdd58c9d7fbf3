"""Whatever lasts on a creature, and the timers that end it or make it bite."""

from typing import ClassVar

from paravent.engine.model.seats import PUBLIC, Audience, Id, only
from paravent.engine.play.actions import Action
from paravent.engine.play.timers import Timer, duration, schedule, seconds_left, timers_of
from paravent.systems.cyber.house import ROUND, Game
from paravent.systems.cyber.sheet import INWARD, Creature
from paravent.systems.cyber.turns.fight import fight_of
from paravent.text.message import message

# Each with the rule that it comes from.
STATES = {
    "flat_footed": "initiative",
    "ready": "initiative",
    "charging": "actions",
    "defending": "actions",
    "on_guard": "actions",
    "prone": "actions",
    "kneeling": "actions",
    "running": "actions",
    "busy": "actions",
    "paralysed": "firearms",
    "raging": "threshold-bonuses",
    "tended": "dying",
    "untended": "dying",
    "stunned": "vitality",
    "fatigued": "vitality",
    "sedated": "capture",
    "captive": "capture",
    "one_armed": "evidence",
    "measured": "measure",
    "live_wire": "electricity",
    "burning": "fire",
    "in_blaze": "fire",
    "coughing": "fire",
    "incubating": "seine",
    "fever": "seine",
    "buried": "collapse",
    "digging": "collapse",
    "resting": "rest",
    "in_clinic": "clinic",
}


class Tick(Action):
    """A timer about one creature. Death cancels it, and so does the end of its `state`."""

    state: ClassVar[str] = ""

    subject: Id

    def run(self, game: Game) -> None:
        self.befall(game, game.get(Creature, self.subject))

    def befall(self, game: Game, creature: Creature) -> None:
        raise NotImplementedError

    def start(self, game: Game, seconds: int) -> None:
        """It replaces any other of its kind."""
        for timer in timers_of(game, self.subject, type(self)):
            game.remove(timer)
        schedule(game, self, seconds=seconds, subject=self.subject)

    def keep_going(self, game: Game, seconds: int) -> None:
        if not timers_of(game, self.subject, type(self)):
            self.start(game, seconds)

    def next_turn(self, game: Game) -> None:
        self.start(game, ROUND)
        if fight := fight_of(game, self.subject):
            gone_by = fight.place(self.subject) <= fight.place(fight.turn)
            game.update(timers_of(game, self.subject, type(self))[0], due=fight.round + gone_by, turn=self.subject)


class Expire(Action):
    do = "expire"

    subject: Id
    state: str

    def run(self, game: Game) -> None:
        lift(game, self.subject, self.state)


def _audience(creature: Creature, state: str) -> Audience:
    return only(creature.id) if state in INWARD else PUBLIC


def _timers(game: Game, id: Id, state: str) -> list[Timer]:
    return [timer for timer in timers_of(game, id) if getattr(timer.action, "state", "") == state]


def inflict(game: Game, id: Id, state: str, *, seconds: int = 0, count: int = 0) -> Creature:
    """A second dose never shortens the first."""
    creature = game.get(Creature, id)
    creature = game.update(creature, states=creature.states | {state: count})
    if seconds:
        for earlier in _timers(game, id, state):
            seconds = max(seconds, seconds_left(game, earlier))
            game.remove(earlier)
        schedule(game, Expire(subject=id, state=state), seconds=seconds, subject=id)
    lasting = duration(seconds) if seconds > 10 * ROUND else message("cyber.part.rounds", count=seconds // ROUND)
    game.say(
        _audience(creature, state),
        "cyber.line.state-for" if seconds else "cyber.line.state",
        rule=f"cyber.{STATES[state]}",
        who=creature,
        state=message(f"cyber.state.{state}"),
        time=lasting,
    )
    return creature


def remind(game: Game, creature: Creature, state: str) -> None:
    """Says what the dice that follow are about."""
    title, cited = message(f"cyber.state.{state}"), f"cyber.{STATES[state]}"
    game.say(_audience(creature, state), "cyber.line.state-lasts", rule=cited, who=creature, state=title)


def lift(game: Game, id: Id, *states: str) -> None:
    for state in states:
        creature = game.get(Creature, id)
        if state in creature.states:
            game.update(creature, states={other: n for other, n in creature.states.items() if other != state})
            for timer in _timers(game, id, state):
                game.remove(timer)
            title, cited = message(f"cyber.state.{state}"), f"cyber.{STATES[state]}"
            game.say(_audience(creature, state), "cyber.line.state-ends", rule=cited, who=creature, state=title)
