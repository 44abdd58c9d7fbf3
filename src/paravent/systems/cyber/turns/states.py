"""Whatever lasts on a creature, and the timers that end it or make it bite."""

from typing import ClassVar

from paravent.engine.combat import conditions
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action
from paravent.engine.play.timers import cancel_timers, duration, schedule, timers_of
from paravent.systems.cyber.house import ROUND, Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.conditions import state_table, state_title
from paravent.systems.cyber.turns.fight import Fight
from paravent.text.message import Value, message


class Tick(Action):
    """A timer about one creature. Death cancels it, and so does the end of its `state`."""

    state: ClassVar[str] = ""
    reminds: ClassVar[bool] = False  # it first says that its state lasts
    each_turn: ClassVar[bool] = False  # in a fight, it comes as its subject's turn does

    subject: Id

    def run(self, game: Game) -> None:
        creature = game.get(Creature, self.subject)
        if self.reminds:
            remind(game, creature, self.state)
        self.befall(game, creature)

    def befall(self, game: Game, creature: Creature) -> None:
        raise NotImplementedError

    def start(self, game: Game, seconds: int) -> None:
        """It replaces any other of its kind."""
        cancel_timers(game, self.subject, type(self))
        schedule(game, self, seconds=seconds, subject=self.subject)

    def keep_going(self, game: Game, seconds: int) -> None:
        if not timers_of(game, self.subject, type(self)):
            self.start(game, seconds)

    def follow_the_order(self, game: Game) -> None:
        """Someone has joined its subject's fight, which matters only if it comes as a turn ends."""

    def next_turn(self, game: Game) -> None:
        self.start(game, ROUND)
        if fight := Fight.of(game, self.subject):
            due = fight.round if fight.is_still_to_come(self.subject) else fight.round + 1
            game.update(timers_of(game, self.subject, type(self))[0], due=due, turn=self.subject)


def tick_on_own_turn(game: Game, id: Id) -> None:
    """For one who has just come into a fight, bleeding, burning or pinning someone."""
    for timer in timers_of(game, id):
        if isinstance(timer.action, Tick) and timer.action.each_turn:
            timer.action.next_turn(game)


def follow_the_order(game: Game, fight: Fight) -> None:
    for timer in [timer for id in fight.order for timer in timers_of(game, id)]:
        if isinstance(timer.action, Tick):
            timer.action.follow_the_order(game)


def _tell(game: Game, key: str, creature: Creature, state: str, **values: Value) -> None:
    row, title = state_table(game)[state], state_title(game.house, state)
    game.say(row.audience(creature.id), key, rule=f"cyber.{row.rule}", who=creature, state=title, **values)


def remind(game: Game, creature: Creature, state: str) -> None:
    """Says what the dice that follow are about."""
    _tell(game, "cyber.line.state-lasts", creature, state)


def _held(game: Game, id: Id) -> list[str]:
    states = game.get(Creature, id).states
    return [state for state in state_table(game) if state in states] if states else []


def _begin(game: Game, id: Id, state: str, seconds: int, *, count: int = 0) -> Creature:
    creature = game.get(Creature, id)
    creature = game.update(creature, states=creature.states | {state: count})
    lasting = duration(seconds) if seconds > 10 * ROUND else message("cyber.part.rounds", count=seconds // ROUND)
    _tell(game, "cyber.line.state-for" if seconds else "cyber.line.state", creature, state, time=lasting)
    return creature


def _end(game: Game, id: Id, state: str) -> None:
    creature = game.get(Creature, id)
    game.update(creature, states={other: n for other, n in creature.states.items() if other != state})
    _tell(game, "cyber.line.state-ends", creature, state)


CONDITIONS = conditions.ConditionRules(
    state_table, _held, _begin, _end, expiry=lambda id, state: Expire(subject=id, state=state), keeps_longer=True
)
inflict, lift = CONDITIONS.inflict, CONDITIONS.lift


def stop_expiry(game: Game, id: Id, state: str) -> None:
    """It then lasts until it is lifted."""
    game.remove(*(each for each in timers_of(game, id, Expire) if each.action == Expire(subject=id, state=state)))


def prolong(game: Game, id: Id, state: str, seconds: int, *, count: int = 0) -> None:
    """For a state that it may already have for longer, or for good."""
    told = len(game.lines)
    CONDITIONS.prolong(game, id, state, seconds, count=count)
    if len(game.lines) == told:
        remind(game, game.get(Creature, id), state)


def fall_prone(game: Game, id: Id) -> None:
    lift(game, id, "kneeling")
    inflict(game, id, "prone")


class Expire(conditions.Expire):
    conditions = CONDITIONS
