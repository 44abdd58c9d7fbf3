"""Between life and death: where the hit points leave a creature, and what time then does."""

from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action
from paravent.engine.play.game import rule
from paravent.engine.play.ruleset import Mortality
from paravent.engine.play.timers import cancel_timers
from paravent.systems.cyber.alert.alarm import guard_killed
from paravent.systems.cyber.house import DAY, HOUR, Game
from paravent.systems.cyber.rolls import graded, lucky
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import Fate
from paravent.systems.cyber.turns.fight import reassess
from paravent.systems.cyber.turns.states import Tick, inflict, lift
from paravent.text.message import message

DEAD_AT = -10
RALLY_CHANCE = 10

MORTALITY = Mortality(
    health="hp",
    is_down=lambda game, creature: not creature.conscious,
    # A d20 has to reach its mark. The other dice deal harm, or have to stay under a percentage.
    worst_face=lambda request, die: die.low if die.high == 20 else die.high,
)


class Crisis(Tick):
    """The roll that a dying or stable creature is waiting for. It has one at most."""


def set_hp(game: Game, id: Id, hp: int) -> Creature:
    before = game.get(Creature, id)
    after = game.update(before, hp=max(hp, -9_999))
    if after.hp != before.hp:
        game.say(
            after.numbers_known_to,
            "cyber.line.vitality" if game.house.vitality else "cyber.line.hp",
            rule=game.rule or ("cyber.vitality" if game.house.vitality else "cyber.dying"),
            who=after,
            old=before.hp,
            new=after.hp,
        )
    return after


def tell_condition(game: Game, before: Creature) -> None:
    after = game.get(Creature, before.id)
    if after.condition != before.condition:
        knocked_out = "unconscious" in (after.condition, before.condition) or after.condition == "staggered"
        cited = "cyber.nonlethal" if knocked_out else "cyber.vitality" if game.house.vitality else "cyber.dying"
        game.say(
            PUBLIC,
            "cyber.line.condition",
            rule=cited,
            who=after,
            condition=message(f"cyber.condition.{after.condition}"),
        )
        if before.conscious and not after.conscious:
            game.note("drop")
        elif after.fate == "dead":
            game.note("kill")
        game.then(Aftermath(subject=after.id, killed=after.fate == "dead"))
        reassess(game, after.id)


class Aftermath(Action):
    do = "aftermath"
    tidying = True

    subject: Id
    killed: bool

    def run(self, game: Game) -> None:
        if self.killed:
            guard_killed(game, game.get(Creature, self.subject))


def brink_of(game: Game, creature: Creature) -> Fate:
    """Nanites and sheer toughness have their say before anyone is left dying."""
    if not game.house.vitality and not {"orc", "diehard"}.isdisjoint(creature.traits):
        return "disabled"
    return "stable" if any(implant.slot == "nanites" for _, implant in creature.working(game.house)) else "dying"


def seal_fate(game: Game, id: Id, fate: Fate) -> None:
    creature = game.get(Creature, id)
    if fate == "dying":
        fate = brink_of(game, creature)
        if fate == "disabled":
            game.say(PUBLIC, "cyber.line.stays-standing", rule="cyber.stay-standing", who=creature)
        elif fate == "stable":
            game.say(creature.numbers_known_to, "cyber.line.nanites", rule="cyber.nanites", who=creature)
    if fate == creature.fate:
        return
    cancel_timers(game, id, Crisis)
    game.update(creature, fate=fate)
    if fate == "dead":
        cancel_timers(game, id)
        lasting = {"one_armed": 0} if "one_armed" in creature.states else {}
        game.update(creature, states=lasting, off=(), stuttering=())
    elif fate == "dying":
        lift(game, id, "tended", "untended")
        Bleed(subject=id).next_turn(game)
    elif fate == "stable":
        Linger(subject=id).start(game, HOUR)
    elif not fate:
        lift(game, id, "tended", "untended")


@rule("cyber.dying")
def settle(game: Game, before: Creature, *, worsened: bool) -> None:
    """Call it after any change of hit points, with the creature as it was."""
    now = game.get(Creature, before.id)
    if not game.house.vitality:
        seal_fate(game, now.id, _fate(game, now, worsened))
    tell_condition(game, before)


def _fate(game: Game, creature: Creature, worsened: bool) -> Fate:
    if creature.hp <= (DEAD_AT if creature.living else 0) or creature.fate == "dead":
        return "dead"
    if creature.hp >= 0:
        return "" if creature.hp else "disabled"
    return "dying" if worsened else "disabled" if creature.fate == "disabled" else "stable"


def become(game: Game, id: Id, fate: Fate) -> None:
    before = game.get(Creature, id)
    seal_fate(game, id, fate)
    tell_condition(game, before)


def _waste_away(game: Game, creature: Creature) -> None:
    """A point lost to neglect does not start the bleeding again."""
    if set_hp(game, creature.id, creature.hp - 1).hp <= DEAD_AT:
        become(game, creature.id, "dead")


class Bleed(Crisis):
    do = "bleed"

    earlier: int = 0

    def befall(self, game: Game, creature: Creature) -> None:
        if game.house.vitality:
            _fight_for_life(game, creature, self.earlier)
        else:
            _bleed(game, creature)
        if game.get(Creature, creature.id).fate == "dying":
            Bleed(subject=creature.id, earlier=(self.earlier + 1) * game.house.vitality).next_turn(game)


@rule("cyber.dying")
def _bleed(game: Game, creature: Creature) -> None:
    if lucky(game, creature, RALLY_CHANCE, "stabilise"):
        become(game, creature.id, "stable")
    else:
        _waste_away(game, creature)


@rule("cyber.vitality")
def _fight_for_life(game: Game, creature: Creature, earlier: int) -> None:
    dc = 10 + earlier
    fates: tuple[Fate, ...] = ("dead", "dying", "stable", "disabled")
    _come_to(game, creature, fates[graded(game, creature, "fortitude", (dc, dc + 5, dc + 10))])


def _come_to(game: Game, creature: Creature, fate: Fate) -> None:
    become(game, creature.id, fate)
    if fate == "disabled" and "tended" not in creature.states:
        inflict(game, creature.id, "untended")
        Languish(subject=creature.id).start(game, DAY)


class Linger(Crisis):
    do = "linger"
    secret_cause = True

    earlier: int = 0

    def befall(self, game: Game, creature: Creature) -> None:
        _linger(game, creature, self.earlier)
        if game.get(Creature, creature.id).fate == "stable":
            Linger(subject=creature.id, earlier=(self.earlier + 1) * game.house.vitality).start(game, HOUR)


@rule("cyber.dying")
def _linger(game: Game, creature: Creature, earlier: int) -> None:
    tended = "tended" in creature.states
    if game.house.vitality and not tended:
        game.cite("cyber.vitality")
        fates: tuple[Fate, ...] = ("dying", "stable", "disabled")
        _come_to(game, creature, fates[graded(game, creature, "fortitude", (10 + earlier, 15 + earlier))])
    elif lucky(game, creature, RALLY_CHANCE, "wake"):
        _come_to(game, creature, "disabled")
    elif not tended:
        _waste_away(game, creature)


class Languish(Tick):
    do = "languish"
    state = "untended"
    secret_cause = True

    def befall(self, game: Game, creature: Creature) -> None:
        _languish(game, creature)


@rule("cyber.dying")
def _languish(game: Game, creature: Creature) -> None:
    if lucky(game, creature, RALLY_CHANCE, "recover"):
        lift(game, creature.id, "untended")
        return
    Languish(subject=creature.id).start(game, DAY)
    if not game.house.vitality:
        _waste_away(game, creature)
