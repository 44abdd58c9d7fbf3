"""Catching fire, and being in a burning building."""

from paravent.engine.combat.rounds import reassess
from paravent.engine.model.fields import CharacterId, Flag
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.game import part_of, rule
from paravent.systems.cyber.city.hazards import HAZARD_DC, Hazard, dodges, suffer
from paravent.systems.cyber.combat.action_costs import lose_a_round, require_free_hands
from paravent.systems.cyber.house import ROUND, Game
from paravent.systems.cyber.recovery.healing import Aid
from paravent.systems.cyber.rolls import passes
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import term
from paravent.systems.cyber.turns.fight import fight_of
from paravent.systems.cyber.turns.states import Tick, inflict, lift, remind
from paravent.text.message import Refusal

SMOKE_DC = 15


class Fire(Hazard):
    do = "fire"

    building: Flag = False

    def befall(self, game: Game, victim: Creature) -> None:
        # Whoever is already in it rolls once a round, and no more.
        if ("in_blaze" if self.building else "burning") in victim.states:
            game.say(PUBLIC, "cyber.line.flames", rule="cyber.fire", who=victim)
        elif self.building:
            choke(game, inflict(game, victim.id, "in_blaze"), Choke(subject=victim.id))
        else:
            game.say(PUBLIC, "cyber.line.flames", rule="cyber.fire", who=victim)
            burn(game, victim)


class Burn(Tick):
    do = "burn"
    state = "burning"

    def befall(self, game: Game, creature: Creature) -> None:
        remind(game, creature, self.state)
        burn(game, creature)


@rule("cyber.fire")
def burn(game: Game, victim: Creature) -> None:
    if dodges(game, victim, "fire"):
        lift(game, victim.id, "burning")
    elif suffer(game, victim, "1d6", "fire").fate != "dead":
        if "burning" not in victim.states:
            inflict(game, victim.id, "burning")
        Burn(subject=victim.id).next_turn(game)


class Smother(Aid):
    do = "smother"
    takes = "full"

    target: CharacterId = ""  # by default, oneself

    def check_actor(self, game: Game, actor: Creature) -> None:
        require_free_hands(game, actor)

    def check(self, game: Game, actor: Creature) -> None:
        victim = game.get(Creature, self.target or actor.id)
        if "burning" not in victim.states:
            raise Refusal("cyber.refused.not-burning", who=victim.named).about("target")
        self.patient(game, actor)

    @part_of("cyber.fire")
    def carry_out(self, game: Game, actor: Creature) -> None:
        victim = game.get(Creature, self.target or actor.id)
        if passes(game, victim, "reflex", HAZARD_DC, term(4, "smothering", "fire")):
            game.note("success")
            lift(game, victim.id, "burning")
        else:
            lose_a_round(game, actor)


class Choke(Tick):
    do = "choke"
    state = "in_blaze"

    earlier: int = 0  # rolls
    coughed: bool = False  # last round

    def befall(self, game: Game, creature: Creature) -> None:
        remind(game, creature, self.state)
        choke(game, creature, self)


@part_of("cyber.fire")
def choke(game: Game, victim: Creature, smoke: Choke) -> None:
    victim = suffer(game, victim, "1d6", "blaze")
    if victim.fate == "dead":
        return
    breathes = victim.living and victim.conscious
    coughs = breathes and not passes(game, victim, "fortitude", SMOKE_DC + smoke.earlier, cause="smoke")
    if coughs:
        # It costs one turn: this one if it is the victim's, or else the next, and it ends with that.
        fight = fight_of(game, victim.id)
        inflict(game, victim.id, "coughing", seconds=0 if fight and fight.turn != victim.id else ROUND)
        reassess(game, victim.id)
        if smoke.coughed:
            suffer(game, victim, "1d6", "smoke", nonlethal=True)
    earlier = smoke.earlier + 1 if breathes else smoke.earlier
    Choke(subject=victim.id, earlier=earlier, coughed=coughs and not smoke.coughed).next_turn(game)
