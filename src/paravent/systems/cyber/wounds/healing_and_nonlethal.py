"""Getting hit points back, and nonlethal damage, which wears off by the hour."""

from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.game import rule
from paravent.engine.play.timers import timers_of
from paravent.systems.cyber.house import HOUR, Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import modifier_of
from paravent.systems.cyber.turns.states import Tick
from paravent.systems.cyber.wounds.dying import set_hp, settle, tell_condition
from paravent.systems.cyber.wounds.vitality import heal_wounds


def _full_hp(creature: Creature) -> int:
    """What damage to Constitution took comes back only with it, and a Rage counts what it has lent."""
    left = creature.constitution - creature.weakened.get("constitution", 0)
    whole = creature.max_hp + creature.states.get("raging", 0)
    return max(whole + creature.level * (modifier_of(left) - modifier_of(creature.constitution)), 1)


def restore(game: Game, id: Id, amount: int) -> None:
    """Hit points, or vitality."""
    patient = game.get(Creature, id)
    if amount > 0 and patient.hp < _full_hp(patient):
        set_hp(game, id, min(patient.hp + amount, _full_hp(patient)))
        settle(game, patient, worsened=False)


@rule("cyber.nonlethal")
def bruise(game: Game, victim: Creature, amount: int) -> None:
    if not victim.living:
        game.say(PUBLIC, "cyber.line.unbruised", who=victim)
        return
    total = min(max(victim.nonlethal + amount, 0), 99_999)
    if total != victim.nonlethal:
        game.update(victim, nonlethal=total)
        game.say(victim.numbers_known_to, "cyber.line.nonlethal", who=victim, old=victim.nonlethal, new=total)
        tell_condition(game, victim)


def start_mending(game: Game, id: Id) -> None:
    creature = game.get(Creature, id)
    if creature.fate == "dead":
        return
    spent = game.house.vitality and creature.has_vitality and creature.hp < _full_hp(creature)
    if spent or (creature.nonlethal and creature.living):
        Mend(subject=id).keep_going(game, HOUR)
    broken = game.house.vitality and not creature.living and creature.wounds_lost
    if (creature.fast_healing or creature.regeneration) and (spent or broken) and not timers_of(game, id, Knit):
        Knit(subject=id).next_turn(game)


class Mend(Tick):
    """Each hour takes off nonlethal damage, or gives back vitality."""

    do = "mend"

    def befall(self, game: Game, creature: Creature) -> None:
        bruise(game, creature, -creature.level)
        if game.house.vitality:
            game.cite("cyber.vitality")
            # A stay's count is how many times faster its care heals.
            pace = max(creature.states.get("resting", 0), creature.states.get("in_clinic", 0), 1)
            restore(game, creature.id, creature.level * pace)
        start_mending(game, creature.id)


class Knit(Tick):
    do = "knit"
    each_turn = True

    def befall(self, game: Game, creature: Creature) -> None:
        if creature.living:
            restore(game, creature.id, creature.fast_healing + creature.regeneration)
        else:
            heal_wounds(game, creature.id, creature.fast_healing + creature.regeneration)
        start_mending(game, creature.id)
