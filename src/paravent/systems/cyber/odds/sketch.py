"""A d20 fight as a sketch: hit points and magazines, with no map, no site and no lasting state."""

from dataclasses import dataclass
from typing import NamedTuple

from paravent.dice.chance import Dice, chance, unread
from paravent.dice.notation import parse
from paravent.dice.percentile import percent_chance
from paravent.engine.forecast.sketches import Lineup, Losses, Sketch, State, Step, by_lot, death, fall, replaced
from paravent.engine.play.timers import Timer
from paravent.systems.cyber.combat import hit_roll
from paravent.systems.cyber.combat.action_costs import ACTIONS_TAKEN, actions_left
from paravent.systems.cyber.combat.cover_and_flanking import situation_of
from paravent.systems.cyber.combat.hit_roll import FURTHER_ATTACK, MISS, MISS_CHANCE, THREAT, attack_roll, damage_roll
from paravent.systems.cyber.combat.modifiers import armour_class, attack_bonus, damage_bonus
from paravent.systems.cyber.combat.weapon_handling import cost_of_reloading
from paravent.systems.cyber.house import Game, Weapon
from paravent.systems.cyber.rolls import D20, bonuses, marks_reached, total
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import site_here
from paravent.systems.cyber.stat_block.stats import Fate
from paravent.systems.cyber.turns.fight import Fight
from paravent.systems.cyber.wounds.damage import Blow, is_serious
from paravent.systems.cyber.wounds.dying import RALLY_CHANCE, Bleed, Linger, brink_of, fate_at

_UP = ("", "disabled")


def first_weapon(game: Game, fighter: Creature) -> str:
    return next((key for key in fighter.usable(game.house) if not game.house.weapons[key].bursts), "fists")


class _Aim(NamedTuple):
    """Of one fighter at another."""

    threat: int
    miss_chance: int
    confirmations: int
    damage: str
    bonus: int
    multiplier: int


class _Fighter(NamedTuple):
    initiative: int
    attacks: int
    magazine: int
    reloading: int  # actions
    needs: tuple[tuple[int, ...], ...]  # on the die, at each of the cast: ready, then flat-footed
    aims: tuple[_Aim, ...]
    blow: Blow
    reduction: int
    threshold: int | None
    fortitude: int
    living: bool
    brink: Fate  # what becomes of it below zero
    unaware: bool


class _Now(NamedTuple):
    turn: int
    order: tuple[int, ...]
    hp: tuple[int, ...]
    fates: tuple[Fate, ...]
    standing: tuple[bool, ...]  # as the fates say; kept, since every turn asks
    loaded: tuple[int, ...]
    flat_footed: frozenset[int]
    surprise: bool
    used: int  # of this turn's two actions


def sketch_of(
    game: Game, fight: Fight, cast: list[Creature], lineup: Lineup, order: tuple[int, ...]
) -> tuple[Sketch, State] | None:
    house = game.house
    timers = all(isinstance(timer.action, Bleed | Linger) for timer in game.find(Timer, f"clock:{fight.id}"))
    if house.vitality or site_here(game) or fight.interrupted or not timers:
        return None
    if not all(_is_plain(game, each) for each in cast):
        return None
    sketch = _Sketch(lineup, tuple(_fighter(game, fight, each, cast) for each in cast), house.serious_wound_dc)
    return sketch, _Now(
        fight.place(fight.turn),
        order,
        tuple(each.hp for each in cast),
        tuple(each.fate for each in cast),
        tuple(each.fate in _UP for each in cast),
        tuple(each.loaded(house, first_weapon(game, each)) or 0 for each in cast),
        frozenset(place for place, each in enumerate(cast) if "flat_footed" in each.states),
        bool(fight.unaware),
        2 if fight.budget.standard else 2 - actions_left(fight.budget, limited=False),
    )


def _is_plain(game: Game, fighter: Creature) -> bool:
    weapon = game.house.weapons[key := first_weapon(game, fighter)]
    odd = weapon.nonlethal or weapon.paralyses or weapon.bursts or weapon.category in ("thrown", "unarmed")
    odd = odd or len(fighter.magazines(game.house, key)) > 1
    held_back = fighter.nonlethal or fighter.pilot or fighter.void or fighter.inert or fighter.off or fighter.lying
    return not (odd or held_back or fighter.at or fighter.states.keys() - {"flat_footed"})


def _needs(game: Game, fighter: Creature, target: Creature, weapon: Weapon) -> tuple[int, ...]:
    at = situation_of(game, fighter, target, weapon)
    bonus = total(attack_bonus(game, fighter, weapon, at))
    guards = (target.model_copy(update={"states": states}) for states in ({}, {"flat_footed": 0}))
    return tuple(total(armour_class(game, each, weapon, at.cover)) - bonus for each in guards)


def _aim(game: Game, fighter: Creature, target: Creature, weapon: Weapon) -> _Aim:
    at = situation_of(game, fighter, target, weapon)
    return _Aim(
        threat=hit_roll.threat_of(game.house, weapon),
        miss_chance=MISS_CHANCE.get(at.concealment, 0),
        confirmations=hit_roll.confirmations(target),
        damage=weapon.damage or "0",
        bonus=total(damage_bonus(game, fighter, weapon, at)),
        multiplier=hit_roll.multiplier_of(game.house, weapon),
    )


def _fighter(game: Game, fight: Fight, fighter: Creature, cast: list[Creature]) -> _Fighter:
    house = game.house
    weapon = house.weapons[first_weapon(game, fighter)]
    return _Fighter(
        initiative=fight.counts[fighter.id][1],
        attacks=fighter.attacks,
        magazine=weapon.magazine,
        reloading=ACTIONS_TAKEN[cost_of_reloading(weapon)],
        needs=tuple(_needs(game, fighter, target, weapon) for target in cast),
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
    outcome = attack_roll(dice, needed, aim.threat, unread())
    if outcome == MISS or (aim.miss_chance and percent_chance(dice, aim.miss_chance, unread())):
        return 0
    confirmed = (attack_roll(dice, needed, aim.threat, unread()) != MISS for _ in range(aim.confirmations))
    times = aim.multiplier if outcome == THREAT and all(confirmed) else 1
    return damage_roll(dice, parse(aim.damage), aim.bonus, times, None, unread())


@chance
def _withstands(dice: Dice, fortitude: int, dc: int) -> bool:
    return marks_reached(dice, "save", fortitude, (dc,), unread()) > 0


@chance
def _rallies(dice: Dice) -> bool:
    return percent_chance(dice, RALLY_CHANCE, unread())


class _Turn:
    """One fighter's turn, as it changes the state."""

    __slots__ = ("dice", "fates", "hp", "loaded", "losses", "sketch", "standing", "winner")

    def __init__(self, sketch: "_Sketch", dice: Dice, state: _Now) -> None:
        self.sketch, self.dice, self.hp, self.fates, self.loaded = sketch, dice, state.hp, state.fates, state.loaded
        self.standing = state.standing
        self.losses: Losses = ()
        self.winner = ""

    def act(self, place: int, actions: int, flat_footed: frozenset[int]) -> None:
        fighter = self.sketch.fighters[place]
        if fighter.magazine and not self.loaded[place]:
            if actions < fighter.reloading:
                return
            self.loaded, actions = replaced(self.loaded, place, fighter.magazine), actions - fighter.reloading
            strains = False
        else:
            strains = self.fates[place] == "disabled"
        if actions <= 0:
            return
        target = self.sketch.lineup.target(place, self.standing)
        attacks = min(fighter.attacks if actions > 1 else 1, self.loaded[place] if fighter.magazine else 99)
        ready, off_guard = fighter.needs[target]
        for earlier in range(attacks):
            if not self.standing[target]:
                break
            if fighter.magazine:
                self.loaded = replaced(self.loaded, place, self.loaded[place] - 1)
            needed = (off_guard if target in flat_footed else ready) - FURTHER_ATTACK * earlier
            if damage := _attack(self.dice, needed, fighter.aims[target]):
                self.hurt(target, damage, fighter.blow)
        if strains:
            self.worsen(place, self.hp[place] - 1)

    def hurt(self, place: int, damage: int, blow: Blow) -> None:
        victim = self.sketch.fighters[place]
        left = self.hp[place] - damage + blow.stopped_by(victim.reduction, damage)
        serious = left >= 0 and is_serious(damage, victim.threshold)
        if serious and not _withstands(self.dice, victim.fortitude, self.sketch.serious_wound_dc):
            left = -1
        if left < self.hp[place]:
            self.worsen(place, left)

    def bleed(self, place: int) -> None:
        if _rallies(self.dice):
            self.hp, self.fates = replaced(self.hp, place, -1), replaced(self.fates, place, "stable")
        else:
            self.worsen(place, self.hp[place] - 1)

    def worsen(self, place: int, left: int) -> None:
        fighter, was = self.sketch.fighters[place], self.fates[place]
        if (fate := fate_at(left, living=fighter.living)) == "dying":
            fate = fighter.brink
        # How far below zero matters only to those who may lose more.
        self.hp = replaced(self.hp, place, -1 if fate in ("dead", "stable") else left)
        if fate != was:
            self.fates = replaced(self.fates, place, fate)
            if was in _UP and fate not in _UP:
                self.standing = replaced(self.standing, place, value=False)
                self.losses += (fall(place),)
                self.winner = self.winner or self.sketch.lineup.winner(self.standing)
            if fate == "dead":
                self.losses += (death(place),)


@dataclass(frozen=True)
class _Sketch(Sketch):
    rolls_initiative = True

    lineup: Lineup
    fighters: tuple[_Fighter, ...]
    serious_wound_dc: int

    def step(self, dice: Dice, state: _Now) -> Step:
        turn, order, hp, fates, standing, loaded, flat_footed, surprise, used = state
        place = order[turn]
        losses: Losses = ()
        if not surprise and place in flat_footed:
            flat_footed -= {place}
        acts = standing[place] and not (surprise and self.fighters[place].unaware)
        if acts or fates[place] == "dying":
            played = _Turn(self, dice, state)
            if acts:
                played.act(place, (1 if surprise or fates[place] else 2) - used, flat_footed)
            else:
                played.bleed(place)
            if played.winner:
                return played.winner, played.losses, False
            hp, fates, standing, loaded, losses = played.hp, played.fates, played.standing, played.loaded, played.losses
        turn = (turn + 1) % len(order)
        return _Now(turn, order, hp, fates, standing, loaded, flat_footed, surprise and turn > 0, 0), losses, turn == 0

    def stamina(self, state: _Now) -> int:
        return sum(state.hp)

    def reordered(self, dice: Dice, state: _Now) -> _Now:
        counts = [(dice.roll(D20, unread()) + each.initiative, each.initiative) for each in self.fighters]
        return state._replace(turn=0, order=by_lot(dice, counts), flat_footed=frozenset(range(len(counts))))
