"""The machine that measures a prisoner, and wears away their Soul."""

from paravent.engine.model.seats import PUBLIC, only
from paravent.engine.play.game import rule
from paravent.systems.cyber.actors_and_targets import OnSeveral
from paravent.systems.cyber.house import DAY, Days, Game
from paravent.systems.cyber.rolls import rolled
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.states import Tick, lift
from paravent.systems.cyber.wounds.soul import lose_soul


class Measure(OnSeveral):
    """For days told after the fact: the clock does not move."""

    do = "measure"

    days: Days = 1

    def run(self, game: Game) -> None:
        for prisoner in self.checked(game):
            game.say(PUBLIC, "cyber.line.measured", rule="cyber.measure", who=prisoner, count=self.days)
            for _ in range(self.days):
                game.then(Probe(subject=prisoner.id))


class Probe(Tick):
    do = "probe"

    @rule("cyber.measure")
    def befall(self, game: Game, creature: Creature) -> None:
        if _anchored(creature):
            game.say(only(creature.id), "cyber.line.anchored", who=creature)
        elif not creature.void:
            lose_soul(game, creature.id, rolled(game, creature, "1d4", "measure", only(creature.id)))


class DayMeasured(Probe):
    do = "day_measured"
    state = "measured"

    def befall(self, game: Game, creature: Creature) -> None:
        super().befall(game, creature)
        if game.get(Creature, creature.id).void or _anchored(creature):
            lift(game, creature.id, "measured")
        else:
            self.start(game, DAY)


def _anchored(prisoner: Creature) -> bool:
    return not {"deep_anchor", "steel_soul"}.isdisjoint(prisoner.traits)
