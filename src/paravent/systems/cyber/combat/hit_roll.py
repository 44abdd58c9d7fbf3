"""One attack roll, from the d20 to the damage."""

import re

from paravent.dice.chance import Dice, Tray, chance
from paravent.dice.formula import Formula
from paravent.dice.notation import parse
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action
from paravent.engine.play.game import rule
from paravent.systems.cyber.alert.alarm import heard_shot
from paravent.systems.cyber.combat.cover_and_flanking import Situation
from paravent.systems.cyber.combat.modifiers import armour_class, attack_bonus, damage_bonus
from paravent.systems.cyber.house import ROUND, Game, Weapon
from paravent.systems.cyber.rolls import D20, lucky, passes, rolled, tell_roll, tell_verdict, total, tray_for
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import term
from paravent.systems.cyber.turns.states import inflict
from paravent.systems.cyber.weapons.magazines import spend_rounds
from paravent.systems.cyber.wounds.damage import Blow, hurt
from paravent.systems.cyber.wounds.dying import become
from paravent.text.message import Sum, Term, Value, message

MISS, HIT, THREAT = range(3)
MISS_CHANCE = {"partial": 20, "total": 50}


@chance
def attack_roll(dice: Dice, needed: int, threat: int, tray: Tray) -> int:
    die = dice.roll(D20, tray)
    if die == 1 or (die < needed and die != 20):
        return MISS
    return THREAT if die >= threat else HIT


@chance
def one_damage_roll(dice: Dice, formula: Formula, bonus: int, tray: Tray) -> int:
    return dice.roll(formula, tray) + bonus


@chance
def damage_roll(dice: Dice, formula: Formula, bonus: int, times: int, extra: Formula | None, tray: Tray) -> int:
    """A critical does not multiply the extra dice."""
    amount = dice.repeat(times, one_damage_roll, formula, bonus, tray)
    return max(amount + (dice.roll(extra, tray) if extra else 0), 1)


class ShotHeard(Action):
    do = "shot_heard"
    tidying = True

    def run(self, game: Game) -> None:
        heard_shot(game)


class Strike(Action):
    do = "strike"

    attacker: Id
    target: Id
    weapon: Weapon
    name: Value
    at: Situation
    terms: tuple[Term, ...] = ()
    extra_dice: int = 0
    nonlethal: bool = False
    off_hand: bool = False
    earlier: int = 0  # attacks with the same hand in this full attack
    # The weapon and rounds of a first attack, or of a further one, which is not made once its target is down.
    first: tuple[str, int] | None = None
    following: tuple[str, int] | None = None

    @property
    def dice_subject(self) -> str:
        """Its place in a full attack, and not its target: an attack that is corrected to another keeps its dice."""
        return "off-hand" if self.off_hand else f"attack-{self.earlier + 1}"

    def run(self, game: Game) -> None:
        attacker, target = game.get(Creature, self.attacker), game.get(Creature, self.target)
        if target.conscious or not self.following:
            strike(game, self, attacker, target)
            if self.off_hand and self.weapon.loud:
                game.then(ShotHeard())


@rule("cyber.attack")
def strike(game: Game, order: Strike, attacker: Creature, target: Creature) -> None:
    weapon = order.weapon
    bonus = [*attack_bonus(game, attacker, weapon, order.at), *order.terms]
    defence = list(armour_class(game, target, weapon, order.at.cover))
    threat = weapon.threat - (weapon.multiplier - 2) * game.house.vitality

    def roll(what: Value) -> int:
        tray = tray_for(attacker, what, subject=order.dice_subject)
        outcome = attack_roll(game.dice, total(defence) - total(bonus), threat, tray)
        tell_roll(game, attacker, what, tray, bonus)
        tell_verdict(game, attacker, outcome != MISS, Sum.of(*defence), target.numbers_known_to)
        return outcome

    game.say(PUBLIC, "cyber.line.attacks", who=attacker, other=target, weapon=order.name)
    if shot := order.first or order.following:
        key, rounds = shot
        spend_rounds(game, attacker, key, rounds, second=order.off_hand and attacker.held == (key, key))
    outcome = roll(message("cyber.roll.attack"))
    if outcome == MISS or _lost_in_the_murk(game, attacker, order):
        return
    game.note("hit")
    critical = outcome == THREAT and roll(message("cyber.roll.confirm")) != MISS
    if critical and target.helmet:
        game.say(PUBLIC, "cyber.line.helmet", rule="cyber.helmet", who=target)
        critical = roll(message("cyber.roll.confirm-again")) != MISS
    game.then(Hit(strike=order, critical=critical))


@rule("cyber.concealment")
def _lost_in_the_murk(game: Game, attacker: Creature, order: Strike) -> bool:
    percent = MISS_CHANCE.get(order.at.concealment)
    lost = percent is not None and lucky(game, attacker, percent, "miss", subject=order.dice_subject)
    if lost:
        game.say(PUBLIC, "cyber.line.concealed", who=attacker)
    return lost


class Hit(Action):
    do = "hit"

    strike: Strike
    critical: bool
    deadly: bool = False  # a coup de grace

    def run(self, game: Game) -> None:
        land(game, self, game.get(Creature, self.strike.attacker), game.get(Creature, self.strike.target))


@rule("cyber.attack")
def land(game: Game, hit: Hit, attacker: Creature, target: Creature) -> None:
    order, weapon = hit.strike, hit.strike.weapon
    die = re.search(r"d\d+", weapon.damage)
    flat = hit.critical and game.house.vitality and game.house.flat_bonus_dice
    extra = parse(f"{order.extra_dice}{die[0]}") if die and order.extra_dice and not flat else None
    times = weapon.multiplier if hit.critical and not game.house.vitality else 1
    bonus = damage_bonus(game, attacker, weapon, order.at, off_hand=order.off_hand)
    what = message("cyber.roll.damage")
    bonus.append(term(order.extra_dice * flat, "bonus-dice", "vitality"))
    if hit.critical:
        game.say(PUBLIC, "cyber.line.critical", who=attacker)
    tray = tray_for(attacker, what, subject=order.dice_subject)
    amount = damage_roll(game.dice, parse(weapon.damage or "0"), total(bonus), times, extra, tray)
    shortfall = amount - total(tray.terms) - times * total(bonus)
    tell_roll(game, attacker, what, tray, [*bonus * times, term(shortfall, "minimum", "attack")])
    blow = Blow(True, not weapon.energy, order.nonlethal, hit.critical, weapon.bane)
    hurt(game, target.id, amount, blow)
    target = game.get(Creature, target.id)
    if target.fate == "dead" or not target.living:
        return
    if hit.deadly and not passes(game, target, "fortitude", 10 + amount, cause="coup_de_grace"):
        become(game, target.id, "dead")
    elif weapon.paralyses and not passes(game, target, "fortitude", 15, cause="paralysis"):
        inflict(game, target.id, "paralysed", seconds=ROUND * rolled(game, target, "1d6", "paralysis"))
