"""Between life and death: where the hit points leave a creature, and what time then does."""

from paravent.engine.combat.rounds import reassess
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action
from paravent.engine.play.game import implements, part_of
from paravent.engine.play.ruleset import Mortality
from paravent.engine.play.timers import cancel_timers, timers_of
from paravent.systems.cyber.alert.alarm import guard_killed
from paravent.systems.cyber.house import DAY, HOUR, Game, House
from paravent.systems.cyber.pending_bonuses import BonusLapses
from paravent.systems.cyber.rolls import graded, lucky
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import Fate
from paravent.systems.cyber.turns.states import Tick, inflict, lift
from paravent.text.message import message

DEAD_AT = -10
RALLY_CHANCE = 10
STRAIN = 1  # the hit points that it costs the disabled to act

MORTALITY = Mortality(
    health="hp",
    is_down=lambda game, creature: not creature.conscious,
    # A d20 has to reach its mark. The other dice deal harm, or have to stay under a percentage.
    is_dead=lambda game, creature: creature.fate == "dead",
    worst_face=lambda request, die: die.low if die.high == 20 else die.high,
)


class Crisis(Tick):
    """The roll that a dying or stable creature is waiting for. It has one at most."""


def set_hp(game: Game, id: Id, hp: int) -> Creature:
    before = game.get(Creature, id)
    after = game.update(before, hp=max(hp, -9_999))
    if after.hp != before.hp:
        key = "cyber.line.vitality" if game.house.vitality else "cyber.line.hp"
        cited = "cyber.vitality" if game.house.vitality else "cyber.dying"
        game.say(after.numbers_known_to, key, rule=game.rule or cited, who=after, old=before.hp, new=after.hp)
    return after


def tell_condition(game: Game, before: Creature) -> None:
    after = game.get(Creature, before.id)
    if after.condition != before.condition:
        knocked_out = "unconscious" in (after.condition, before.condition) or after.condition == "staggered"
        cited = "cyber.nonlethal" if knocked_out else "cyber.vitality" if game.house.vitality else "cyber.dying"
        condition = message(f"cyber.condition.{after.condition}")
        game.say(PUBLIC, "cyber.line.condition", rule=cited, who=after, condition=condition)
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


@implements("cyber.dying")
def fate_at(hp: int, *, living: bool) -> Fate:
    if hp <= (DEAD_AT if living else 0):
        return "dead"
    return "" if hp > 0 else "disabled" if hp == 0 else "dying"


@implements("cyber.stay-standing")
def _stays_standing(house: House, creature: Creature) -> bool:
    return not house.vitality and ("orc" in creature.traits or "diehard" in creature.traits)


@implements("cyber.nanites")
def stabilises_at_once(house: House, creature: Creature) -> bool:
    return any(implant.slot == "nanites" for _, implant in creature.working(house))


def brink_of(house: House, creature: Creature) -> Fate:
    """What becomes of it where another would be left dying."""
    if _stays_standing(house, creature):
        return "disabled"
    return "stable" if stabilises_at_once(house, creature) else "dying"


def seal_fate(game: Game, id: Id, fate: Fate) -> None:
    creature = game.get(Creature, id)
    if fate == "dying":
        fate = brink_of(game.house, creature)
        if fate == "disabled":
            game.say(PUBLIC, "cyber.line.stays-standing", rule="cyber.stay-standing", who=creature)
        elif fate == "stable":
            game.say(creature.numbers_known_to, "cyber.line.nanites", rule="cyber.nanites", who=creature)
    if fate == creature.fate:
        return
    cancel_timers(game, id, Crisis)
    game.update(creature, fate=fate)
    if fate == "dead":
        # The aid that it gave has yet to run out.
        game.remove(*(timer for timer in timers_of(game, id) if not isinstance(timer.action, BonusLapses)))
        lasting = {"one_armed": 0} if "one_armed" in creature.states else {}
        game.update(creature, states=lasting, off=(), stuttering=())
    elif fate == "dying":
        lift(game, id, "tended", "untended")
        Bleed(subject=id).next_turn(game)
    elif fate == "stable":
        lift(game, id, "untended")  # its daily roll is for the awake
        Linger(subject=id).start(game, HOUR)
    elif not fate:
        lift(game, id, "tended", "untended")


@part_of("cyber.dying")
def settle(game: Game, before: Creature, *, worsened: bool) -> None:
    """Call it after any change of hit points, with the creature as it was."""
    now = game.get(Creature, before.id)
    if not game.house.vitality:
        fate = "dead" if now.fate == "dead" else fate_at(now.hp, living=now.living)
        if fate == "dying" and not worsened:
            fate = "disabled" if now.fate == "disabled" else "stable"
        seal_fate(game, now.id, fate)
    tell_condition(game, before)


def become(game: Game, id: Id, fate: Fate) -> None:
    before = game.get(Creature, id)
    seal_fate(game, id, fate)
    tell_condition(game, before)


@part_of("cyber.dying")
def strain(game: Game, id: Id) -> None:
    """Call it once an effort is over. It costs nothing but to the disabled."""
    creature = game.get(Creature, id)
    if creature.fate != "disabled":
        return
    game.say(PUBLIC, "cyber.line.strains", who=creature)
    if game.house.vitality:
        become(game, id, "dying")
    else:
        set_hp(game, id, creature.hp - STRAIN)
        settle(game, creature, worsened=True)


def after_neglect(hp: int, fate: Fate) -> tuple[int, Fate]:
    """A point lost to neglect does not start the bleeding again."""
    return hp - 1, "dead" if hp - 1 <= DEAD_AT else fate


def after_bleeding(hp: int, *, rallies: bool) -> tuple[int, Fate]:
    return (hp, "stable") if rallies else after_neglect(hp, "dying")


def _leave_at(game: Game, creature: Creature, hp: int, fate: Fate) -> None:
    set_hp(game, creature.id, hp)
    if fate != creature.fate:
        become(game, creature.id, fate)


class Bleed(Crisis):
    do = "bleed"
    each_turn = True

    earlier: int = 0

    @part_of("cyber.dying")
    def befall(self, game: Game, creature: Creature) -> None:
        if "drowning" in creature.states:  # which kills at its own pace
            self.next_turn(game)
            return
        if game.house.vitality:
            _fight_for_life(game, creature, self.earlier)
        else:
            rallies = lucky(game, creature, RALLY_CHANCE, "stabilise")
            _leave_at(game, creature, *after_bleeding(creature.hp, rallies=rallies))
        if game.get(Creature, creature.id).fate == "dying":
            Bleed(subject=creature.id, earlier=self.earlier + 1 if game.house.vitality else 0).next_turn(game)


@part_of("cyber.vitality")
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

    @part_of("cyber.dying")
    def befall(self, game: Game, creature: Creature) -> None:
        tended = "tended" in creature.states
        if game.house.vitality and not tended:
            game.cite("cyber.vitality")
            fates: tuple[Fate, ...] = ("dying", "stable", "disabled")
            _come_to(game, creature, fates[graded(game, creature, "fortitude", (10 + self.earlier, 15 + self.earlier))])
        elif lucky(game, creature, RALLY_CHANCE, "wake"):
            _come_to(game, creature, "disabled")
        elif not tended:
            _leave_at(game, creature, *after_neglect(creature.hp, creature.fate))
        if game.get(Creature, creature.id).fate == "stable":
            Linger(subject=creature.id, earlier=self.earlier + 1 if game.house.vitality else 0).start(game, HOUR)


class Languish(Tick):
    do = "languish"
    state = "untended"
    secret_cause = True

    @part_of("cyber.dying")
    def befall(self, game: Game, creature: Creature) -> None:
        if lucky(game, creature, RALLY_CHANCE, "recover"):
            lift(game, creature.id, "untended")
            return
        Languish(subject=creature.id).start(game, DAY)
        if not game.house.vitality:
            _leave_at(game, creature, *after_neglect(creature.hp, creature.fate))
