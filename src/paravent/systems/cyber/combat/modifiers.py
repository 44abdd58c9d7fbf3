"""What adds to an attack roll, to the armour class that it meets, and to its damage."""

from collections.abc import Iterator

from paravent.systems.cyber.combat.cover_and_flanking import AC_FROM_COVER, Situation
from paravent.systems.cyber.house import Game, House, Weapon
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.armour import dexterity_in_ac
from paravent.systems.cyber.stat_block.conditions import forbids, state_table
from paravent.systems.cyber.stat_block.sizes import SIZES
from paravent.systems.cyber.stat_block.stats import modifier_of, term
from paravent.text.message import Term

_POINT_BLANK = 6  # squares


def _point_blank(attacker: Creature, weapon: Weapon, at: Situation) -> Term:
    close = "point_blank" in attacker.traits and not weapon.in_melee and at.distance <= _POINT_BLANK
    return term(1, "point-blank", "firearms", when=close)


def attack_bonus(game: Game, attacker: Creature, weapon: Weapon, at: Situation) -> Iterator[Term]:
    house, states = game.house, attacker.states_in_force
    if weapon.in_melee:
        yield term(attacker.melee, "melee", "attack")
        yield attacker.drift(house, "strength", "attack")
        yield term(2, "flanking", "flanking", when=at.flanking)
        yield term(1, "higher-ground", "attack", when=at.higher_ground)
        yield from state_table(game).modifiers(states, "melee_attack")
    else:
        yield term(attacker.ranged, "ranged", "attack")
        yield attacker.drift(house, "dexterity", "attack")
        yield term(attacker.implant_bonus(house, "linked_aim"), "aim", "isolated")
        yield term(-2 * (at.distance // weapon.increment), "range", "grid")
        yield _point_blank(attacker, weapon, at)
        yield term(-4, "into-melee", "into-melee", when=at.into_melee)
        yield term(-4, "longarm", "firearms", when=weapon.two_handed and at.distance == 1)
    yield from state_table(game).modifiers(states, "attack")
    yield term(-4, "grappling", "grapple", when="grappling" in states)
    yield term(2, "unseen-attacker", "invisible", when=at.unseen_attacker)
    yield term(-4, "off-hand", "implant-off", when=attacker.one_armed(house) and weapon.category != "unarmed")


def touch_ac(house: House, target: Creature) -> Term:
    """In place of the written AC, since armour does not stop a touch."""
    agility = dexterity_in_ac(house, target, target.dexterity)
    return term(10 + agility + SIZES[target.size].modifier, "touch-ac", "touch")


def armour_class(
    game: Game, target: Creature, weapon: Weapon, cover: str, *, off_guard: bool = False
) -> Iterator[Term]:
    """With `off_guard`, it cannot dodge this one attack."""
    house, states = game.house, target.states_in_force
    blind = target.blind(house)
    agility = dexterity_in_ac(house, target, target.score(house, "dexterity"))
    yield touch_ac(house, target) if weapon.touch else term(target.ac, "ac", "attack")
    yield term(agility - dexterity_in_ac(house, target, target.dexterity), "dexterity", "attack")
    yield term(target.implant_bonus(house, "ac"), "implants", "implant-off", when=not weapon.touch)
    yield term(AC_FROM_COVER.get(cover, 0), "cover", "cover")
    if target.helpless:
        yield term((-9 if weapon.in_melee else -5) - agility, "helpless", "attack")
    elif blind or forbids(states, "dodge"):
        yield term(-max(agility, 0), "flat-footed", "initiative")
    elif off_guard:
        yield term(-max(agility, 0), "off-guard", "attack")
    elif "running" in states:
        yield term(-max(agility, 0), "running", "actions")
    else:
        yield from state_table(game).modifiers(states, "dodge")
    yield term(-2, "blind", "conditions" if "blinded" in states else "implant-off", when=blind)
    yield from state_table(game).modifiers(states, "ac", "ac_in_melee" if weapon.in_melee else "ac_at_range")


def damage_bonus(
    game: Game, attacker: Creature, weapon: Weapon, at: Situation, *, off_hand: bool = False
) -> list[Term]:
    might = modifier_of(attacker.score(game.house, "strength")) if weapon.category != "ranged" else 0
    might = might * 3 // 2 if weapon.two_handed and might > 0 else might
    might = might // 2 if off_hand and might > 0 else might
    return [
        term(might, "strength", "attack"),
        term(-(at.distance // weapon.increment), "range", "firearms", when=weapon.scatters),
        _point_blank(attacker, weapon, at),
        *state_table(game).modifiers(attacker.states, "damage"),
    ]
