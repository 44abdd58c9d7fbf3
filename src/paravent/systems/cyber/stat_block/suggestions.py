"""The figures that a sheet suggests. They leave out implants and states, which are added at each roll."""

from functools import partial

from paravent.engine.model.creation import Suggestion
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.stat_block.armour import capped
from paravent.systems.cyber.stat_block.sizes import SIZES
from paravent.systems.cyber.stat_block.skills import Ability
from paravent.systems.cyber.stat_block.stats import SAVES, Stats, modifier_of, term
from paravent.text.message import Sum, Term

_HIGHEST_LEVEL = 20  # where the tables of attack bonuses and saves end


def base_attack(game: Game, sheet: Stats) -> Sum:
    """The book's classes are missing, so this is the middle one of the three d20 progressions."""
    return _added(term(min(sheet.level, _HIGHEST_LEVEL) * 3 // 4, "from-level", "attack"))


def attack_bonus(ability: Ability, game: Game, sheet: Stats) -> Sum:
    return _added(term(sheet.base_attack, "base-attack", "attack"), _modifier(sheet, ability), *_size(sheet))


def armour_class(game: Game, sheet: Stats) -> Sum:
    worn = [term(game.house.armours[sheet.armour].bonus, "armour", "armour")] if sheet.armour else []
    agility = capped(game.house, sheet.armour, _modifier(sheet, "dexterity").amount)
    return _added(Term(10), *worn, term(agility, "dexterity", "check"), *_size(sheet))


def save_bonus(save: str, game: Game, sheet: Stats) -> Sum:
    level = min(sheet.level, _HIGHEST_LEVEL)
    base = 2 + level // 2 if save in sheet.good_saves else level // 3
    return _added(term(base, "base-save", "check"), _modifier(sheet, SAVES[save]))


def initiative(game: Game, sheet: Stats) -> Sum:
    return _added(_modifier(sheet, "dexterity"))


def _modifier(sheet: Stats, ability: Ability) -> Term:
    """A score of 0 is an ability that it lacks, as a drone lacks Constitution."""
    score = getattr(sheet, ability)
    return term(modifier_of(score), ability, "check", when=score > 0)


def _size(sheet: Stats) -> list[Term]:
    return [] if sheet.size == "medium" else [term(SIZES[sheet.size].modifier, "size", "attack")]


def _added(*terms: Term) -> Sum:
    """Terms of 0 stay, since they show what the figure would follow."""
    return Sum(terms, sum(each.amount for each in terms))


SUGGESTIONS: dict[str, Suggestion] = {
    "base_attack": base_attack,
    "melee": partial(attack_bonus, "strength"),
    "ranged": partial(attack_bonus, "dexterity"),
    "ac": armour_class,
    "initiative": initiative,
    **{save: partial(save_bonus, save) for save in SAVES},
}
