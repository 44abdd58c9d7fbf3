"""Fire, acid and electricity."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.dice.chance import Tray
from paravent.dice.notation import parse
from paravent.engine.combat.conditions import ConditionTimer
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters, Flag, Mark, Number
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.actions import Action, Question
from paravent.engine.play.game import implements, part_of, rule
from paravent.engine.play.permissions import all_known
from paravent.engine.play.prompts import ask
from paravent.engine.play.timers import now, schedule
from paravent.systems.gumshoe.core.called_tests import drop_earlier
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.conditions import (
    STATES,
    State,
    inflict,
    lift,
    release_holds,
    shorten,
    state_of,
    states_of,
)
from paravent.systems.gumshoe.core.make_test import make_test, set_test
from paravent.systems.gumshoe.core.pools import available, pay
from paravent.systems.gumshoe.core.retries import try_deed
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.injuries.falls_and_crashes import victims
from paravent.systems.gumshoe.injuries.wounds import Harm, harm, reassess, wound
from paravent.systems.gumshoe.sheet import Character, pool_readers
from paravent.systems.gumshoe.turn_order import Fight, seconds_for_turns, use_turn
from paravent.text.message import Refusal, Sum, Term, message

Exposure = Literal["minor", "partial", "major"]

_FLAMES = ("burning", "napalm")
_FIRE = {"minor": -2, "partial": 0, "major": 2}
_ACID = {"minor": (-2, 2), "partial": (-1, 4), "major": (1, 6)}  # the modifier, and the rounds
_TWO_D6 = parse("2d6")
ROUND_BOUGHT_FOR = 3


def _roll_burn(game: Game, state: State, modifier: int) -> None:
    victim = game.get(Character, state.subject)
    key = "gumshoe.line.corrodes" if state.state == "acid" else "gumshoe.line.burns"
    game.say(PUBLIC, key, rule=state.rule, who=victim)
    harm(game, victim, Harm((Term(modifier, state.title, state.rule),), armoured=False))


class Burn(ConditionTimer):
    """One damage roll. The state counts those left, or burns until it is put out."""

    do = "burn"

    every: int = 1  # rounds

    def run(self, game: Game) -> None:
        state = state_of(game, self.subject, self.state)
        if state is None:
            return
        _roll_burn(game, state, state.amount)
        if state.left == 1:
            lift(game, self.subject, self.state)
            return
        game.update(state, left=max(state.left - 1, 0))
        schedule(game, self, seconds=self.every * game.house.round_seconds, subject=self.subject)


class Fire(Command):
    do = "fire"

    targets: Characters
    exposure: Exposure = "partial"
    napalm: Flag = False

    def run(self, game: Game) -> None:
        for victim in victims(game, self.targets):
            game.then(Ignite(subject=victim.id, amount=_FIRE[self.exposure], napalm=self.napalm))


class Ignite(Action):
    do = "ignite"

    subject: str
    amount: int
    napalm: bool

    @implements("gumshoe.fire")
    def run(self, game: Game) -> None:
        victim, rounds = game.get(Character, self.subject), 0
        if not self.napalm and (napalm := state_of(game, victim.id, "napalm")):
            # More flames do not turn it into a fire that rolling on the ground puts out.
            game.update(napalm, amount=max(napalm.amount, self.amount))
            game.say(PUBLIC, "gumshoe.line.state", rule=napalm.rule, who=victim, state=napalm.title)
            return
        flames = [state for name, state in states_of(game, victim.id).items() if name in _FLAMES]
        amount = max([self.amount, *(each.amount for each in flames)])
        if amount > self.amount and not self.napalm:
            _roll_burn(game, flames[0], self.amount)
            return
        lift(game, victim.id, *_FLAMES)
        if self.napalm:
            tray = Tray(message("gumshoe.die.napalm", who=victim.named), subject=victim.id)
            rounds = game.dice.roll(_TWO_D6, tray)
            game.say(PUBLIC, "gumshoe.line.napalm", rule="gumshoe.fire", who=victim, roll=Sum.of(*tray.terms))
            rounds = max([rounds, *(each.left + 1 for each in flames)])  # with the roll that is made at once
        state = inflict(game, victim.id, "napalm" if self.napalm else "burning", amount=amount, left=rounds)
        game.then(Burn(subject=victim.id, state=state.state))


class Extinguish(ActorCommand):
    do = "extinguish"
    pool = "athletics"
    may_target_actor = True
    liftable = ("napalm", "not-burning")
    explained_by = "gumshoe.fire"

    target: CharacterId = ""  # by default, oneself
    spend: Points = 0
    equipment: Annotated[Flag, Mark.GM] = False

    @part_of("gumshoe.fire")
    def carry_out(self, game: Game, actor: Character) -> None:
        victim = self.target or self.actor
        fight = Fight.require_turn(game, actor)
        if state_of(game, victim, "napalm"):
            if not self.equipment:
                raise Refusal("gumshoe.refused.napalm")
        elif not state_of(game, victim, "burning"):
            raise Refusal("gumshoe.refused.not-burning")
        test = set_test(game, actor, "athletics", at=3, aim="hazard", purpose=message("gumshoe.purpose.extinguish"))
        # With no turn to lose, another try before the flames have had their round is a retry.
        roll = make_test if fight else partial(try_deed, on=[f"{victim} {now(game)}"])
        if self.equipment or roll(game, test, self.spend).passed:
            lift(game, victim, *_FLAMES)
        use_turn(game, actor)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        burning = [each.id for each in all_known(game, Character) if states_of(game, each.id).keys() & _FLAMES]
        yield Choices("actor", where=lambda each: burning)
        yield Choices("target", among=burning)


class Acid(Command):
    do = "acid"

    targets: Characters
    exposure: Exposure = "minor"
    swallowed: Flag = False
    weak: Annotated[Number, Ge(0), Le(2)] = 0
    blinds: Flag = False

    @implements("gumshoe.acid")
    def run(self, game: Game) -> None:
        modifier, rounds = _ACID[self.exposure]
        amount, rolls = modifier - self.weak, 6 if self.swallowed else rounds
        for victim in victims(game, self.targets):
            earlier = state_of(game, victim.id, "acid")
            # Of two that are as strong, the milder is the one that would stop first.
            if earlier and (amount, rolls - 1) < (earlier.amount, earlier.left):
                _roll_burn(game, earlier, amount)
            else:
                inflict(game, victim.id, "acid", amount=amount, left=rolls)
                game.then(Burn(subject=victim.id, state="acid", every=3 if self.swallowed else 1))
            if self.blinds:
                inflict(game, victim.id, "blind")


class Electrocute(Command):
    do = "electricity"

    targets: Characters
    current: Literal["light", "moderate", "extreme"] = "light"

    def run(self, game: Game) -> None:
        for victim in victims(game, self.targets):
            game.then(Jolt(subject=victim.id, current=self.current))


class Jolt(Action):
    do = "jolt"

    subject: str
    current: str

    @rule("gumshoe.electricity")
    def run(self, game: Game) -> None:
        victim = game.get(Character, self.subject)
        if self.current == "extreme":
            harm(game, victim, Harm((Term(4, message("gumshoe.current.extreme"), game.rule),), armoured=False))
            return
        wound(game, victim.id, 1 if self.current == "light" else 2)
        if game.get(Character, victim.id).condition == "dead":
            return
        if self.current == "light":
            inflict(game, victim.id, "thrown")
            return
        inflict(game, victim.id, "paralysed", seconds=seconds_for_turns(game, victim.id, STATES["paralysed"].rounds))
        release_holds(game, victim.id)
        reassess(game, victim.id)
        drop_earlier(game, victim.id, ShakeOff)
        if available(game, victim, "athletics") >= ROUND_BOUGHT_FOR:
            line = game.line(pool_readers(victim), "gumshoe.line.shake-off", who=victim)
            ask(game, victim.id, ShakeOff(actor=victim.id), line)


class ShakeOff(Question):
    """Each 3 Athletics take a round off the paralysis, but one is always lost."""

    do = "shake_off"
    explained_by = "gumshoe.electricity"

    actor: CharacterId
    spend: Annotated[Points, Mark.REPLY] = 0

    def run(self, game: Game) -> None:
        victim = game.get(Character, self.actor)
        spend = self.spend
        if self.actor in game.occasion.spends:  # a step's `spends` serves for as long as the pool lasts
            spend = min(spend, available(game, victim, "athletics"))
        bought = min(spend // ROUND_BOUGHT_FOR, STATES["paralysed"].rounds - 1)
        pay(game, victim.id, "athletics", bought * ROUND_BOUGHT_FOR)
        if bought:
            game.say(PUBLIC, "gumshoe.line.shakes-off", rule="gumshoe.electricity", who=victim, count=bought)
            shorten(game, victim.id, "paralysed", bought * game.house.round_seconds)
        else:
            game.say(pool_readers(victim), "gumshoe.line.waits-it-out", rule="gumshoe.electricity", who=victim)

    def applies(self, game: Game) -> bool:
        return game.get(Character, self.actor).in_play and bool(state_of(game, self.actor, "paralysed"))
