"""What a creature has in its hands, fighting with two weapons, and what makes it let go."""

from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.game import part_of
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import term
from paravent.systems.cyber.weapons.magazines import set_aside
from paravent.text.message import Refusal, Term


def wield(game: Game, bearer: Creature, *keys: str) -> None:
    if game.get(Creature, bearer.id).held != keys:
        game.update(bearer, held=keys)


def two_weapon_penalties(game: Game, fighter: Creature, off_hand: str) -> tuple[Term, Term]:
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


def let_go(game: Game, id: Id) -> None:
    """What is held is what was last used, or else the first weapon carried. An implant cannot fall."""
    bearer = game.get(Creature, id)
    carried = bearer.carried
    falling = [key for key in bearer.held or carried[:1] if key in carried]
    for key in falling:
        set_aside(game, bearer, key)
    if falling:
        where = {"dropped_at": bearer.at, "dropped_on": bearer.on_map}
        game.update(bearer, dropped=(*bearer.lying, *falling), held=("fists",), **where)
        game.say(PUBLIC, "cyber.line.drops", who=bearer, things=[game.house.title("weapons", key) for key in falling])
