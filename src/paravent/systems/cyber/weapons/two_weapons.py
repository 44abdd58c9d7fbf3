"""Fighting with a weapon in each hand."""

from paravent.engine.play.game import part_of
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import term
from paravent.text.message import Refusal, Term


def penalties(game: Game, fighter: Creature, off_hand: str) -> tuple[Term, Term]:
    """For the main hand, and for the other."""
    main, other = (-4, -4) if "two_weapons" in fighter.traits else (-6, -10)
    eased = 2 if game.house.weapons[off_hand].light else 0
    return term(main + eased, "two-weapons", "actions"), term(other + eased, "two-weapons", "actions")


@part_of("cyber.actions")
def require_pair(game: Game, fighter: Creature, main: str, other: str) -> None:
    weapons = [game.house.weapons[key] for key in (main, other)]
    only_one = main == other != "fists" and fighter.carried.count(main) < 2
    unwieldy = any(each.two_handed or each.category == "thrown" for each in weapons)
    if only_one or unwieldy or fighter.one_armed(game.house):
        raise Refusal("cyber.refused.no-pair").about("off_hand")
