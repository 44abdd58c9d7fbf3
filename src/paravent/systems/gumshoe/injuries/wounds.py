"""Damage, and what losing Health brings."""

from typing import NamedTuple

from paravent.dice.chance import Dice, Tray, chance
from paravent.engine.combat import rounds
from paravent.engine.combat.conditions import ConditionTimer
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action
from paravent.engine.play.fights import Fight
from paravent.engine.play.game import implements, reduced, rule
from paravent.engine.play.prompts import after, owed_by
from paravent.engine.play.ruleset import Mortality
from paravent.engine.play.timers import schedule
from paravent.systems.gumshoe.core.alters import give_way
from paravent.systems.gumshoe.core.called_tests import Roll, call_for, drop_earlier
from paravent.systems.gumshoe.core.conditions import STATES, inflict, lift, prolong, release_holds, state_of, states_of
from paravent.systems.gumshoe.core.equipment import leave_dropped
from paravent.systems.gumshoe.core.make_test import D6, Result, set_test, term
from paravent.systems.gumshoe.core.pools import shift
from paravent.systems.gumshoe.core.team_heat import befall
from paravent.systems.gumshoe.house import Game, House
from paravent.systems.gumshoe.injuries.recuperation import bring_round, restart_recovery
from paravent.systems.gumshoe.sheet import LAST, Character, is_grave
from paravent.text.message import Sum, Term, Value, message

HALF_HOUR = 1_800
SHIELD_ARMOUR = 4


def is_down(game: Game, character: Character) -> bool:
    return is_grave(character.health) or bool(state_of(game, character.id, "unconscious"))


MORTALITY = Mortality(
    health="pools",
    is_down=is_down,
    is_dead=lambda game, character: character.condition == "dead",
    worst_face=lambda request, die: die.high if request.purpose.key == "gumshoe.die.damage" else die.low,
)


class Harm(NamedTuple):
    modifiers: tuple[Term, ...] = ()
    rolls: int = 1
    times: int = 1
    armoured: bool = True  # the victim's armour counts
    bullet: bool = False
    nonlethal: bool = False
    ranged: bool = False  # a human shield takes it
    attacker: Id = ""  # who throws the dice; a hazard's are the game master's
    further: bool = False  # it follows the attacker's first hit, in the same action


class Damage(NamedTuple):
    """One roll of a harm, as it comes to one victim."""

    modifier: int
    times: int
    armour: int
    bullet: bool
    scattered: int  # the part of the modifier that the victim's vest accounts for


def damage_to(victim: Character, harm: Harm) -> Damage:
    modifier = sum(each.amount for each in harm.modifiers)
    scattered = sum(each.amount for each in harm.modifiers if each.rule == "gumshoe.vest")
    return Damage(modifier, harm.times, victim.armour if harm.armoured else 0, harm.bullet, scattered)


@implements("gumshoe.minimum-damage")
def _past_armour(damage: int, armour: int) -> int:
    return max(damage - armour, 0 if armour else 1)


@chance
def damage_roll(dice: Dice, damage: Damage, tray: Tray) -> tuple[int, int]:
    """The whole of one roll, and what passes the armour."""
    dealt = (dice.roll(D6, tray) + damage.modifier) * damage.times
    return _past_armour(dealt - damage.scattered * damage.times, 0), _past_armour(dealt, damage.armour)


def shield_of(game: Game, holder: Id) -> Character | None:
    shield = state_of(game, holder, "shielded")
    return game.lookup(Character, shield.other) if shield else None


@rule("gumshoe.damage")
def harm(game: Game, victim: Character, harm: Harm) -> None:
    hostage = shield_of(game, victim.id) if harm.ranged else None
    damage, cover = damage_to(victim, harm), SHIELD_ARMOUR if hostage else 0
    subject = victim.id if harm.further or not harm.attacker else ""
    whole = passed = 0
    for _ in range(harm.rolls):
        tray = Tray(message("gumshoe.die.damage", who=victim.named), owner=harm.attacker, subject=subject)
        rolled, through = damage_roll(game.dice, damage._replace(armour=damage.armour + cover), tray)
        whole, passed = whole + rolled, passed + through
        if not game.occasion.counting:
            protection = (term(-damage.armour, "armour", "vest"), term(-cover, "shield", "human-shield"))
            _tell_damage(game, victim, harm, tray, protection, through)
    wound(game, victim.id, passed, bullet=harm.bullet, nonlethal=harm.nonlethal)
    if hostage and hostage.condition != "dead":
        stakes = set(game.stakes)
        wound(game, hostage.id, whole, bullet=harm.bullet, nonlethal=harm.nonlethal)
        game.stakes = stakes  # an attack's odds tell of the target's fall, not of their shield's


def _tell_damage(game: Game, victim: Character, harm: Harm, tray: Tray, armour: tuple[Term, ...], through: int) -> None:
    dealt = Sum.of(*tray.terms, *harm.modifiers)
    assert isinstance(dealt.total, int)
    terms = (*dealt.terms, term(dealt.total * (harm.times - 1), "tripled", "rushing-a-gun"), *armour)
    short = through - sum(each.amount for each in terms)
    roll = Sum.of(*terms, term(short, "minimum", "minimum-damage" if through else "damage"))
    full = game.line(victim.numbers_known_to, "gumshoe.line.damage", who=victim, roll=roll)
    seen = Sum(tuple(each for each in dealt.terms if each.rule != "gumshoe.vest"), None)
    game.tell(reduced(full, game.line(PUBLIC, "gumshoe.line.damage", who=victim, roll=seen)))


def bullets_fell(house: House, victim: Character) -> bool:
    return house.lethal_firearms and not victim.inhuman


@implements("gumshoe.bullet")
def health_lost(health: int, damage: int, *, bullet: bool, bullets_fell: bool) -> int:
    """A bullet that fells first brings Health down to 0."""
    return max(health, 0) + damage if bullet and bullets_fell else damage


@rule("gumshoe.nonlethal")
def _spare_life(game: Game, victim: Character, loss: int) -> int:
    game.cite(game.rule)
    return min(loss, victim.health - LAST)


def consciousness_difficulty(health: int) -> int:
    """0 where no test is called for."""
    return -health if LAST <= health < 0 else 0


def wound(game: Game, id: Id, amount: int, *, bullet: bool = False, nonlethal: bool = False, cause: Value = "") -> None:
    before = game.get(Character, id)
    if amount <= 0 or before.condition == "dead":
        return
    loss = health_lost(before.health, amount, bullet=bullet, bullets_fell=bullets_fell(game.house, before))
    if loss > amount:
        game.say(PUBLIC, "gumshoe.line.bullet", rule="gumshoe.bullet", who=before)
    amount = _spare_life(game, before, loss) if nonlethal else loss
    victim = game.update(
        shift(game, id, "health", -amount, cause), wound=amount, wounded_since_drowning=before.short_of_air
    )
    restart_recovery(game, id)
    if is_grave(victim.health) and not is_grave(before.health):
        game.note("drop")
    if victim.condition == "dead" and is_down(game, before):
        game.note("kill")
    if victim.condition == "seriously_wounded":
        if not nonlethal:
            start_bleeding(game, victim)
        elif not state_of(game, id, "bleeding"):
            inflict(game, victim.id, "stabilised")
    if amount and consciousness_difficulty(victim.health):
        game.then(CheckConsciousness(subject=id))


def kill(game: Game, victim: Character) -> None:
    wound(game, victim.id, victim.health - LAST + 1)


class CheckConsciousness(Action):
    do = "check_consciousness"
    tidying = True

    subject: Id

    def waits_for(self, step: Action) -> bool:
        """A blow that wounds twice calls for one roll."""
        return step == self

    @rule("gumshoe.consciousness")
    def run(self, game: Game) -> None:
        victim = game.get(Character, self.subject)
        difficulty = consciousness_difficulty(victim.health)
        if not (victim.in_play and difficulty) or state_of(game, victim.id, "unconscious"):
            return
        drop_earlier(game, victim.id, StayConscious)
        # The difficulty is the wound itself, which is the sheet's secret.
        hidden, purpose = victim.numbers_known_to != PUBLIC, message("gumshoe.purpose.consciousness")
        test = set_test(game, victim, "health", at=difficulty, aim="consciousness", hidden=hidden, purpose=purpose)
        call_for(game, StayConscious(actor=victim.id, test=test))


class StayConscious(Roll):
    do = "stay_conscious"

    def conclude(self, game: Game, result: Result) -> None:
        # A drugged sleep that began meanwhile keeps its length, and the wounds are looked at when it ends.
        if not (result.passed or state_of(game, self.actor, "unconscious")):
            knock_out(game, game.get(Character, self.actor))

    def applies(self, game: Game) -> bool:
        return super().applies(game) and game.get(Character, self.actor).health < 0


def knock_out(game: Game, victim: Character, seconds: int = 0, cause: str = "") -> None:
    if seconds and (asleep := state_of(game, victim.id, "unconscious")) and not asleep.until:
        prolong(game, victim.id, "unconscious", seconds, cause=cause)
    else:
        inflict(game, victim.id, "unconscious", seconds=seconds, until="" if seconds else "scene", cause=cause)
    release_holds(game, victim.id)
    reassess(game, victim.id)


def reassess(game: Game, id: Id) -> None:
    """While a round's timers fire it is nobody's turn, and the round's opening looks at everyone."""
    fight = Fight.of(game, id)
    if fight and fight.turn:
        rounds.reassess(game, id)


def start_bleeding(game: Game, victim: Character) -> None:
    lift(game, victim.id, "stabilised", "hospital")
    if not state_of(game, victim.id, "bleeding"):
        inflict(game, victim.id, "bleeding")
        schedule(game, Bleed(subject=victim.id, state="bleeding"), seconds=HALF_HOUR, subject=victim.id)


class Bleed(ConditionTimer):
    do = "bleed"

    @rule("gumshoe.seriously-wounded")
    def run(self, game: Game) -> None:
        if shift(game, self.subject, "health", -1, message("gumshoe.state.bleeding")).health >= LAST:
            schedule(game, self, seconds=HALF_HOUR, subject=self.subject)


class SettleHealth(Action):
    """Health has passed from one band to another, by whatever means."""

    do = "settle_health"
    tidying = True

    subject: Id
    was: int
    now: int

    def run(self, game: Game) -> None:
        character = game.get(Character, self.subject)
        condition = character.condition
        cited = "gumshoe.hurt" if condition in ("ok", "hurt") else "gumshoe.seriously-wounded"
        game.say(PUBLIC, f"gumshoe.line.now-{condition}", rule=cited, who=character)
        if self.now <= 0 < self.was and character.hunted and not (character.npc or character.hidden):
            befall(game, "wounded")
        states = states_of(game, character.id)
        if is_grave(character.health):
            release_holds(game, character.id)
        if condition == "dead":
            leave_dropped(game, character)
            give_way(game, character.id)
            # A flat tyre is the vehicle's, and goes to whoever takes the wheel.
            lift(game, character.id, *(STATES.keys() - {"flat_tyre"}))
        elif condition != "seriously_wounded":
            lift(game, character.id, "bleeding", "stabilised")
            if self.now > 0 >= self.was:
                bring_round(game, character.id)
        elif states.keys().isdisjoint(("stabilised", "hospital")):
            start_bleeding(game, character)
        reassess(game, character.id)


def put_off(game: Game, step: Action, wounded: Id) -> bool:
    """Has the step run again once we know whether the wounded stays conscious, if that is still to be rolled."""
    waiting = [prompt for prompt in owed_by(game, wounded) if isinstance(prompt.question, StayConscious)]
    if waiting:
        after(game, waiting, step)
    return bool(waiting)
