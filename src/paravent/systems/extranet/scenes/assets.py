"""A skill or a piece of gear counts once its owner declares it, and what has limited uses is then spent."""

from collections.abc import Sequence

from paravent.engine.play.game import rule
from paravent.systems.extranet.conditions import take_effect
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.inventory import Goods, listed, spend, spend_use
from paravent.systems.extranet.sheets import HACKING, Character, require_skill
from paravent.text.message import Refusal


@rule("extranet.scene-assets")
def use(game: Game, owner: Character, skills: Sequence[str], goods: Goods) -> None:
    for skill in skills:
        require_skill(game, owner, skill)
        if owner.uses_left(game, skill) is not None:
            spend_use(game, game.get(Character, owner.id), skill)
    for lot in goods:
        if getattr(owner, lot.shelf).get(lot.key, 0) < lot.quantity:
            raise Refusal("extranet.refused.not-held", who=owner.named, goods=listed(game, (lot,)))
    spend(game, owner.id, tuple(lot for lot in goods if is_limited(game, lot.shelf, lot.key)))
    take_effect(game, owner.id, (lot.key for lot in goods if lot.shelf == "gear"))
    if skills or goods:
        game.cite(game.rule)


def is_limited(game: Game, shelf: str, key: str) -> bool:
    return shelf != "gear" or game.house.gear[key].limited


def left_of(game: Game, owner: Character, table: str, key: str) -> int | None:
    """None for an asset that is never spent."""
    if table == "skills":
        return owner.uses_left(game, key)
    return getattr(owner, table).get(key, 0) if is_limited(game, table, key) else None


def is_secret(table: str, key: str) -> bool:
    """What would betray a hacker is said to the narrator alone."""
    return table == "programs" or (table == "skills" and key in HACKING)
