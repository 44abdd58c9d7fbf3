"""A mouthful of the Seine, and sewer fever."""

from paravent.engine.model.seats import PUBLIC, only
from paravent.engine.play.game import part_of, rule
from paravent.systems.cyber.city.hazards import Hazard
from paravent.systems.cyber.house import DAY, Game
from paravent.systems.cyber.rolls import passes, rolled
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.states import Tick, inflict, lift
from paravent.systems.cyber.wounds.ability_changes import weaken

FEVER_DC = 12


class Seine(Hazard):
    do = "seine"

    @rule("cyber.seine")
    def befall(self, game: Game, victim: Creature) -> None:
        game.say(PUBLIC, "cyber.line.swallows", who=victim)
        healthy = {"incubating", "fever"}.isdisjoint(victim.states)
        if victim.living and not passes(game, victim, "fortitude", FEVER_DC, cause="fever") and healthy:
            inflict(game, victim.id, "incubating")
            Onset(subject=victim.id).start(game, DAY * rolled(game, victim, "1d3", "incubation", only(victim.id)))


@part_of("cyber.seine")
def _sicken(game: Game, victim: Creature) -> None:
    FeverDay(subject=victim.id).start(game, DAY)
    weaken(game, victim.id, "dexterity", rolled(game, victim, "1d3", "dexterity", only(victim.id)))
    weaken(game, victim.id, "constitution", rolled(game, victim, "1d3", "constitution", only(victim.id)))


class Onset(Tick):
    do = "onset"
    state = "incubating"
    secret_cause = True

    def befall(self, game: Game, creature: Creature) -> None:
        lift(game, creature.id, "incubating")
        _sicken(game, inflict(game, creature.id, "fever"))


class FeverDay(Tick):
    do = "fever_day"
    state = "fever"
    reminds = True

    mending: bool = False  # yesterday's save passed

    @part_of("cyber.seine")
    def befall(self, game: Game, creature: Creature) -> None:
        if not passes(game, creature, "fortitude", FEVER_DC, cause="fever"):
            _sicken(game, creature)
        elif self.mending:
            lift(game, creature.id, "fever")
        else:
            FeverDay(subject=creature.id, mending=True).start(game, DAY)
