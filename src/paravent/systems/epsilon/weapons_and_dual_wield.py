"""Turns a weapon, its ammunition and its scope into the numbers of one attack."""

from typing import NamedTuple

from paravent.engine.model.base import Model
from paravent.engine.model.seats import Id
from paravent.engine.play.game import implements, part_of, rule
from paravent.systems.epsilon.damage import Harm, Projectile
from paravent.systems.epsilon.fight import Fight
from paravent.systems.epsilon.house import Ammunition, Game, Weapon
from paravent.systems.epsilon.rolls import skill_term
from paravent.systems.epsilon.sheet import Character
from paravent.text.message import Listing, Refusal, Term, message


class Blow(Model):
    """The attacker's side of one attack, frozen when it is made."""

    attacker: Id
    means: Listing
    skill: Term
    modifiers: tuple[Term, ...]
    defence_bonus: int
    pierces: int
    harm: Harm
    fight: Id = ""  # in which it takes the attacker's turn

    @property
    def bonus(self) -> int:
        return self.skill.amount + sum(term.amount for term in self.modifiers)


class Loadout(NamedTuple):
    weapons: tuple[str, ...]
    ammunition: str = ""
    scope: int = 0
    kilograms: int = 1


def aim(game: Game, attacker: Character, loadout: Loadout, penalty: int = 0, defence_bonus: int = 0) -> list[Blow]:
    """One blow per weapon. Ammunition and a scope serve whichever of two weapons can take them."""
    require_at_hand(game, attacker, loadout.weapons)
    weapons = [game.house.weapons[key] for key in loadout.weapons]
    _require_fitting(game, loadout, weapons)
    two_weapons = _two_weapons(game, attacker, loadout.weapons)
    circumstances = Term(-penalty, message("epsilon.term.circumstances"), "epsilon.attack")
    return [_blow(game, attacker, key, loadout, (two_weapons, circumstances), defence_bonus) for key in loadout.weapons]


def _blow(
    game: Game, attacker: Character, key: str, loadout: Loadout, modifiers: tuple[Term, ...], defence_bonus: int
) -> Blow:
    weapon = game.house.weapons[key]
    means = [weapon.title(key)]
    rounds = Ammunition()
    if loadout.ammunition in weapon.ammunition:
        game.cite("epsilon.ammunition")
        rounds = _loaded(game, weapon, loadout.ammunition)
        means.append(rounds.title(loadout.ammunition))
    if weapon.per_kilogram:
        means.append(message("epsilon.part.kilograms", count=loadout.kilograms))
    scope = _scope_bonus(weapon, loadout)
    return Blow(
        attacker=attacker.id,
        means=Listing(tuple(means)),
        skill=skill_term(attacker, weapon.skill),
        modifiers=(
            Term(weapon.bonus, message("epsilon.term.weapon"), "epsilon.weapons"),
            Term(scope, message("epsilon.term.scope"), "epsilon.scope"),
            *modifiers,
        ),
        defence_bonus=defence_bonus,
        pierces=rounds.pierces,
        fight=fight.id if (fight := Fight.of(game, attacker.id)) else "",
        harm=Harm(
            _projectile(game, attacker, key, rounds),
            charges=loadout.kilograms if weapon.per_kilogram else 1,
            burst=weapon.burst,
            scope=scope,
            stuns=weapon.stuns or rounds.stuns,
        ),
    )


@implements("epsilon.scope")
def _scope_bonus(weapon: Weapon, loadout: Loadout) -> int:
    """It adds to both the attack and the damage."""
    return loadout.scope if weapon.ranged else 0


@implements("epsilon.ammunition")
def _loaded(game: Game, weapon: Weapon, key: str) -> Ammunition:
    """A shotgun's piercing and explosive rounds are slugs too, and not shot."""
    rows = game.house.ammunition
    if rows[key].damage:
        return rows[key]
    extras = (rows[each].extra for each in dict.fromkeys(weapon.ammunition) if each == key or rows[each].carries_over)
    return rows[key].model_copy(update={"extra": "+".join(filter(None, extras))})


def _projectile(game: Game, attacker: Character, key: str, rounds: Ammunition) -> Projectile:
    weapon = game.house.weapons[key]
    if rounds.damage:
        return Projectile(rounds.damage, extra=rounds.extra)
    damage = game.house.damage_of(key)
    return Projectile(damage, strength_bonus(game, attacker) if weapon.strength else 0, weapon.minimum, rounds.extra)


@implements("epsilon.strength")
def strength_bonus(game: Game, attacker: Character) -> int:
    if attacker.strength <= game.house.strength_above:
        return 0
    return attacker.strength if game.house.whole_strength else attacker.strength - game.house.strength_above


def at_hand(game: Game, fighter: Character) -> list[str]:
    """The weapons that they carry, then those that anybody has."""
    natural = (key for key, weapon in game.house.weapons.items() if weapon.is_anybodys)
    return list(dict.fromkeys((*fighter.gear, *natural)))


@rule("epsilon.weapons")
def require_at_hand(game: Game, attacker: Character, keys: tuple[str, ...]) -> None:
    game.cite(game.rule)
    for key in keys:
        weapon = game.house.weapons[key]
        is_natural = weapon.is_anybodys or (weapon.natural and key in attacker.gear)
        if not is_natural and attacker.gear.count(key) < keys.count(key):
            cause = "epsilon.refused.only-one" if key in attacker.gear else "epsilon.refused.not-carried"
            raise Refusal(cause, who=attacker.named, weapon=weapon.title(key))


@part_of("epsilon.ammunition")
def _require_fitting(game: Game, loadout: Loadout, weapons: list[Weapon]) -> None:
    title = weapons[0].title(loadout.weapons[0])
    if loadout.ammunition and not any(loadout.ammunition in weapon.ammunition for weapon in weapons):
        ammunition = game.house.title("ammunition", loadout.ammunition)
        raise Refusal("epsilon.refused.wrong-ammunition", weapon=title, ammunition=ammunition)
    if loadout.scope and not any(weapon.ranged for weapon in weapons):
        raise Refusal("epsilon.refused.no-scope", weapon=title)
    if loadout.kilograms != 1 and not any(weapon.per_kilogram for weapon in weapons):
        raise Refusal("epsilon.refused.no-kilograms", weapon=title)


@rule("epsilon.dual-wield")
def _two_weapons(game: Game, attacker: Character, keys: tuple[str, ...]) -> Term:
    if len(keys) == 1:
        return Term(0)
    game.cite(game.rule)
    for key in keys:
        weapon = game.house.weapons[key]
        if not weapon.one_handed:
            raise Refusal("epsilon.refused.two-handed", weapon=weapon.title(key))
        if attacker.skill(weapon.skill) < game.house.dual_wield_skill and not attacker.ambidextrous:
            skill = skill_term(attacker, weapon.skill).reason
            raise Refusal("epsilon.refused.dual-skill", needed=game.house.dual_wield_skill, skill=skill)
    return Term(-game.house.dual_wield_penalty, message("epsilon.term.two-weapons"), game.rule)
