"""A d20 fight as a sketch: hit points and magazines, with no map, no site and no lasting state."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from paravent.dice.chance import Dice, chance, unread
from paravent.dice.percentile import percent_chance
from paravent.engine.forecast.forecasters import FightForecaster
from paravent.engine.forecast.sketches import Sketch, State, by_lot, replaced
from paravent.engine.forecast.turns import FightSketch, Now
from paravent.engine.play.timers import Timer
from paravent.systems.cyber.combat import hit_roll
from paravent.systems.cyber.combat.action_costs import ACTIONS_TAKEN, actions_left, attacks_left
from paravent.systems.cyber.combat.cover_and_flanking import situation_of
from paravent.systems.cyber.combat.full_attack import FURTHER_ATTACK
from paravent.systems.cyber.combat.hit_roll import CRITICAL, MISS, MISS_CHANCE, Damage
from paravent.systems.cyber.combat.modifiers import armour_class, attack_bonus, damage_bonus
from paravent.systems.cyber.combat.weapon_handling import cost_of_reloading
from paravent.systems.cyber.house import Game, Weapon
from paravent.systems.cyber.rolls import D20, bonuses, marks_reached, total
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import site_here
from paravent.systems.cyber.stat_block.stats import FALLEN, Fate
from paravent.systems.cyber.turns.fight import Fight
from paravent.systems.cyber.wounds.damage_and_serious_wounds import HP_ON_FAILED_SAVE, Blow, injury_from
from paravent.systems.cyber.wounds.dying import RALLY_CHANCE, STRAIN, Bleed, Linger, after_bleeding, brink_of, fate_at


def first_weapon(game: Game, fighter: Creature) -> str:
    return next((key for key in fighter.usable(game.house) if not game.house.weapons[key].bursts), "fists")


class _Aim(NamedTuple):
    """Of one fighter at another."""

    needs: tuple[int, ...]  # on the die, at a target who is ready, then flat-footed
    threat: int
    miss_chance: int
    confirmations: int
    damage: Damage
    critical: Damage


class _Fighter(NamedTuple):
    initiative: int
    attacks: int
    magazine: int
    reloading: int  # actions
    aims: tuple[_Aim, ...]
    blow: Blow
    reduction: int
    threshold: int | None
    fortitude: int
    living: bool
    brink: Fate  # what becomes of it below zero
    unaware: bool


@dataclass(slots=True, unsafe_hash=True)
class _Now(Now):
    fates: tuple[Fate, ...]
    loaded: tuple[int, ...]
    flat_footed: frozenset[int]
    surprise: bool
    used: int  # of this turn's two actions


def sketch_of(game: Game, forecaster: FightForecaster) -> tuple[Sketch, State] | None:
    house, fight, cast = game.house, game.get(Fight, forecaster.id), forecaster.fighters(game)
    timers = all(map(_is_covered, game.find(Timer, f"clock:{fight.id}")))
    if house.vitality or site_here(game) or fight.interrupted or not timers:
        return None
    if not all(_is_plain(game, each) and not attacks_left(game, each) for each in cast):
        return None
    fighters = tuple(_fighter(game, fight, each, cast) for each in cast)
    return _Sketch(forecaster.lineup(game), fighters, house.serious_wound_dc), _Now(
        *forecaster.turns(game),
        tuple(each.hp for each in cast),
        tuple(each.fate for each in cast),
        tuple(each.loaded(house, first_weapon(game, each)) or 0 for each in cast),
        frozenset(place for place, each in enumerate(cast) if "flat_footed" in each.states),
        bool(fight.unaware),
        2 if fight.budget.standard else 2 - actions_left(fight.budget, limited=False),
    )


def _is_covered(timer: Timer) -> bool:
    """A sketch bleeds the dying on their turn, which may not be so in a fight that an earlier version stored."""
    return isinstance(timer.action, Linger) or (isinstance(timer.action, Bleed) and timer.turn == timer.subject)


def _is_plain(game: Game, fighter: Creature) -> bool:
    weapon = fighter.weapon(game.house, key := first_weapon(game, fighter))
    odd = weapon.nonlethal or weapon.paralyses or weapon.bursts or weapon.category in ("thrown", "unarmed")
    odd = odd or len(fighter.magazines(game.house, key)) > 1 or key not in fighter.at_hand(game.house)
    held_back = fighter.nonlethal or fighter.pilot or fighter.void or fighter.inert or fighter.off or fighter.lying
    return not (odd or held_back or fighter.at or fighter.states.keys() - {"flat_footed"})


def _aim(game: Game, fighter: Creature, target: Creature, weapon: Weapon) -> _Aim:
    at = situation_of(game, fighter, target, weapon)
    to_hit, bonus = total(attack_bonus(game, fighter, weapon, at)), total(damage_bonus(game, fighter, weapon, at))
    guards = (target.model_copy(update={"states": states}) for states in ({}, {"flat_footed": 0}))
    return _Aim(
        needs=tuple(total(armour_class(game, each, weapon, at.cover)) - to_hit for each in guards),
        threat=hit_roll.threat_of(game.house, weapon, target),
        miss_chance=MISS_CHANCE.get(at.concealment, 0),
        confirmations=hit_roll.confirmations(target),
        damage=hit_roll.damage_of(game.house, weapon, bonus, critical=False),
        critical=hit_roll.damage_of(game.house, weapon, bonus, critical=True),
    )


def _fighter(game: Game, fight: Fight, fighter: Creature, cast: list[Creature]) -> _Fighter:
    house = game.house
    weapon = fighter.weapon(house, first_weapon(game, fighter))
    return _Fighter(
        initiative=fight.counts[fighter.id][1],
        attacks=fighter.attacks,
        magazine=weapon.magazine,
        reloading=ACTIONS_TAKEN[cost_of_reloading(weapon)],
        aims=tuple(_aim(game, fighter, target, weapon) for target in cast),
        blow=Blow.of(weapon),
        reduction=fighter.reduction,
        threshold=fighter.threshold(house),
        fortitude=total(bonuses(game, fighter, "fortitude")),
        living=fighter.living,
        brink=brink_of(house, fighter),
        unaware=fighter.id in fight.unaware,
    )


@chance
def _attack(dice: Dice, needed: int, aim: _Aim) -> int:
    """The damage rolled, or 0 for a miss."""
    outcome = hit_roll.attack_outcome(
        lambda _: hit_roll.attack_roll(dice, needed, aim.threat, unread()),
        lambda: aim.miss_chance > 0 and percent_chance(dice, aim.miss_chance, unread()),
        aim.confirmations,
    )
    damage = aim.critical if outcome == CRITICAL else aim.damage
    return 0 if outcome == MISS else hit_roll.damage_roll(dice, damage, unread())


@dataclass(frozen=True)
class _Sketch(FightSketch[_Now]):
    rolls_initiative = True

    fighters: tuple[_Fighter, ...]
    serious_wound_dc: int

    def play(self, dice: Dice, now: _Now, place: int) -> None:
        if not now.surprise and place in now.flat_footed:
            now.flat_footed -= {place}
        if now.standing[place] and not (now.surprise and self.fighters[place].unaware):
            self._act(dice, now, place, (1 if now.surprise or now.fates[place] else 2) - now.used)
        elif now.fates[place] == "dying":
            rallies = percent_chance(dice, RALLY_CHANCE, unread())
            self._leave_at(now, place, *after_bleeding(now.hp[place], rallies=rallies))

    def between_turns(self, now: _Now) -> None:
        now.surprise, now.used = now.surprise and now.turn > 0, 0

    def _act(self, dice: Dice, now: _Now, place: int, actions: int) -> None:
        fighter = self.fighters[place]
        if fighter.magazine and not now.loaded[place] and (actions := actions - fighter.reloading) >= 0:
            now.loaded = replaced(now.loaded, place, fighter.magazine)
        if actions <= 0:
            return
        attacks = min(fighter.attacks if actions > 1 else 1, now.loaded[place] if fighter.magazine else 99)
        for earlier in range(attacks):
            if now.winner:
                break
            target = self.lineup.target(place, now.standing)
            ready, off_guard = fighter.aims[target].needs
            if fighter.magazine:
                now.loaded = replaced(now.loaded, place, now.loaded[place] - 1)
            needed = (off_guard if target in now.flat_footed else ready) - FURTHER_ATTACK * earlier
            if damage := _attack(dice, needed, fighter.aims[target]):
                self._hurt(dice, now, target, damage, fighter.blow)
        if now.fates[place] == "disabled":
            self._worsen(now, place, now.hp[place] - STRAIN)

    def _hurt(self, dice: Dice, now: _Now, place: int, damage: int, blow: Blow) -> None:
        victim = self.fighters[place]
        left, _, must_save = injury_from(blow, damage, now.hp[place], victim.reduction, victim.threshold)
        if must_save and not marks_reached(dice, "save", victim.fortitude, (self.serious_wound_dc,), unread()):
            left = HP_ON_FAILED_SAVE
        if left < now.hp[place]:
            self._worsen(now, place, left)

    def _worsen(self, now: _Now, place: int, left: int) -> None:
        fate = fate_at(left, living=self.fighters[place].living)
        self._leave_at(now, place, left, self.fighters[place].brink if fate == "dying" else fate)

    def _leave_at(self, now: _Now, place: int, left: int, fate: Fate) -> None:
        # How far below zero matters only to those who may lose more.
        now.hp = replaced(now.hp, place, -1 if fate in ("dead", "stable") else left)
        if fate != now.fates[place]:
            now.fates = replaced(now.fates, place, fate)
            if fate in FALLEN:
                self.fell(now, place, dies=fate == "dead")

    def reordered(self, dice: Dice, state: _Now) -> _Now:
        counts = [(dice.roll(D20, unread()) + each.initiative, each.initiative) for each in self.fighters]
        return replace(state, turn=0, order=by_lot(dice, counts), flat_footed=frozenset(range(len(counts))))
