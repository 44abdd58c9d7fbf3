"""Want of air, heat and cold, and toxins."""

from typing import Annotated, Literal

from paravent.dice.chance import Tray
from paravent.dice.notation import parse
from paravent.engine.combat.conditions import ConditionTimer
from paravent.engine.model.fields import CharacterId, Characters, Count, Key, RowOf
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Id
from paravent.engine.play.actions import Action
from paravent.engine.play.game import implements, part_of, rule
from paravent.engine.play.timers import duration, schedule
from paravent.systems.gumshoe.core.called_tests import Roll, call_for
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.conditions import BREATHLESS, disabling, inflict, lift, prolong, state_of, states_of
from paravent.systems.gumshoe.core.make_test import Result, pay_with_surcharge, set_test
from paravent.systems.gumshoe.core.pools import shift
from paravent.systems.gumshoe.house import Game, Toxin
from paravent.systems.gumshoe.injuries.falls_and_crashes import victims
from paravent.systems.gumshoe.injuries.patients import living
from paravent.systems.gumshoe.injuries.recuperation import bring_round
from paravent.systems.gumshoe.injuries.wounds import knock_out, wound
from paravent.systems.gumshoe.sheet import GRAVE, Character
from paravent.systems.gumshoe.turn_order import Fight, use_turn
from paravent.text.message import Message, Refusal, Sum, Value, message

_BREATH_ROUNDS = 5
_BREATH_SECONDS = 120


class Drown(Command):
    """Water, gas, smoke or strangling."""

    do = "drowning"

    targets: Characters
    breath: Literal["held", "test", "none"] = "held"

    @part_of("gumshoe.drowning")
    def run(self, game: Game) -> None:
        for victim in victims(game, self.targets):
            if self.breath == "test" and victim.in_play and not disabling(game, victim.id):
                purpose = message("gumshoe.purpose.breath")
                test = set_test(game, victim, "sense_trouble", at=4, aim="hazard", purpose=purpose)
                call_for(game, CatchBreath(actor=victim.id, test=test))
            else:
                _go_under(game, victim, held=self.breath == "held")


class CatchBreath(Roll):
    do = "catch_breath"
    is_reaction = True

    def conclude(self, game: Game, result: Result) -> None:
        _go_under(game, game.get(Character, self.actor), held=result.passed)


def _go_under(game: Game, victim: Character, *, held: bool) -> None:
    """Someone held by the throat takes no new breath, and no longer gets air by being let go."""
    states = states_of(game, victim.id)
    breathless = next((states[name] for name in BREATHLESS if name in states), None)
    if held and breathless and "strangled" in states:
        game.update(breathless, other="")
        game.say(PUBLIC, "gumshoe.line.state", rule=breathless.rule, who=victim, state=breathless.title)
    else:
        _submerge(game, victim, held=held)


def cut_off_air(game: Game, victim: Character, strangler: Id, *, held: bool) -> None:
    """Someone who already has no air gains no new breath from it."""
    if states_of(game, victim.id).keys().isdisjoint(BREATHLESS):
        _submerge(game, victim, held=held, strangler=strangler)


def _submerge(game: Game, victim: Character, *, held: bool, strangler: Id = "") -> None:
    lift(game, victim.id, *BREATHLESS)
    state = inflict(game, victim.id, "holding_breath" if held else "suffocating", other=strangler).state
    length = game.house.round_seconds
    seconds = (_BREATH_ROUNDS * length if Fight.of(game, victim.id) else _BREATH_SECONDS) if held else length
    schedule(game, Gasp(subject=victim.id, state=state), seconds=seconds, subject=victim.id)


class Gasp(ConditionTimer):
    do = "gasp"

    @rule("gumshoe.drowning")
    def run(self, game: Game) -> None:
        victim = game.get(Character, self.subject)
        game.cite(game.rule)
        if self.state == "holding_breath":
            _submerge(game, victim, held=False, strangler=states_of(game, victim.id)[self.state].other)
            return
        if not victim.short_of_air:
            game.say(PUBLIC, "gumshoe.line.chokes", who=victim)
        wound(game, victim.id, 1, cause=message("gumshoe.state.suffocating"))
        game.update(victim, drowned=victim.drowned + 1, wounded_since_drowning=False)
        schedule(game, self, seconds=game.house.round_seconds, subject=victim.id)


class Rescue(ActorCommand):
    do = "rescue"
    explained_by = "gumshoe.drowning"

    target: CharacterId

    @part_of("gumshoe.drowning")
    def carry_out(self, game: Game, rescuer: Character) -> None:
        victim = living(game, self.target)
        if rescuer.id == victim.id or not victim.short_of_air:
            raise Refusal("gumshoe.refused.nothing-to-heal", who=victim.named)
        if (hold := state_of(game, victim.id, "strangled")) and hold.other != rescuer.id:
            raise Refusal("gumshoe.refused.already-strangled", who=victim.named)
        Fight.require_turn(game, rescuer)
        game.say(PUBLIC, "gumshoe.line.treats", who=rescuer, other=victim)
        pay_with_surcharge(game, rescuer, "first_aid", 1)
        lift(game, victim.id, *BREATHLESS)
        untreated = victim.wound if victim.wounded_since_drowning else 0
        rescued = shift(game, victim.id, "health", victim.drowned // 2)
        if game.update(rescued, drowned=0, wound=untreated).health > GRAVE:
            bring_round(game, victim.id)
        use_turn(game, rescuer)


class Expose(Command):
    do = "temperature"

    targets: Characters
    hours: Count = 0  # until they find shelter; with none, until the game master ends it

    @implements("gumshoe.temperature")
    def run(self, game: Game) -> None:
        for victim in victims(game, self.targets):
            inflict(game, victim.id, "exposure", seconds=3600 * self.hours)


class Poison(Command):
    do = "toxin"

    targets: Characters
    toxin: Annotated[Key, RowOf("toxins")]

    def run(self, game: Game) -> None:
        toxin, name = game.house.toxins[self.toxin], game.house.title("toxins", self.toxin)
        route = Message(f"gumshoe.route.{toxin.route}")
        for victim in victims(game, self.targets):
            # Its victim knows nothing of it until it acts, and even then not what it is.
            onset = TakeEffect(subject=victim.id, toxin=toxin, name=name)
            if toxin.onset:
                time = duration(toxin.onset)
                game.say(
                    GM_ONLY, "gumshoe.line.dosed", rule="gumshoe.toxin", who=victim, toxin=name, route=route, time=time
                )
                schedule(game, onset, seconds=toxin.onset, subject=victim.id)
            else:
                game.then(onset)


class TakeEffect(Action):
    do = "take_effect"
    secret_cause = True

    subject: Id
    toxin: Toxin
    name: Value

    @part_of("gumshoe.toxin")
    def run(self, game: Game) -> None:
        victim, purpose = game.get(Character, self.subject), message("gumshoe.purpose.toxin")
        if victim.in_play:
            game.say(GM_ONLY, "gumshoe.line.takes-effect", who=victim, toxin=self.name)
            test = set_test(game, victim, "health", at=self.toxin.difficulty, aim="hazard", purpose=purpose)
            call_for(game, ResistToxin(actor=self.subject, test=test, toxin=self.toxin))


class ResistToxin(Roll):
    do = "resist_toxin"

    toxin: Toxin

    @implements("gumshoe.toxin")
    def conclude(self, game: Game, result: Result) -> None:
        toxin, victim = self.toxin, game.get(Character, self.actor)
        damage, hurt = (
            (toxin.minor_damage, toxin.minor_hurt) if result.passed else (toxin.severe_damage, toxin.severe_hurt)
        )
        if hurt:
            prolong(game, victim.id, "poisoned", 60 * hurt)
        if toxin.severe_sleep and not result.passed:
            knock_out(game, victim, 60 * toxin.severe_sleep, "toxin")
        if damage:
            tray = Tray(message("gumshoe.die.damage", who=victim.named), subject=victim.id)
            amount = game.dice.roll(parse(damage), tray)
            game.say(PUBLIC, "gumshoe.line.damage", rule="gumshoe.toxin", who=victim, roll=Sum.of(*tray.terms))
            wound(game, victim.id, amount)
