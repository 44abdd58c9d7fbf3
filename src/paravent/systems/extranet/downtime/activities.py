"""The other uses of a downtime action: making, gathering, augmenting, working, and plots."""

from collections.abc import Mapping
from typing import Annotated, TypeVar

from paravent.engine.model.fields import FILLED, CharacterId, Key, Label, Prose, RowOf
from paravent.engine.play.actions import Action, By
from paravent.systems.extranet.downtime.orders import Order, OrderKind, file, filer
from paravent.systems.extranet.house import Augmentation, Game, House, Ore, OreKey, Priced, Recipe, Skill, SkillKey
from paravent.systems.extranet.network.inventory import Goods, Lot, goods_of
from paravent.systems.extranet.sheets import Character, require_skill
from paravent.text.matching import fold
from paravent.text.message import Refusal, message

R = TypeVar("R")


class _Activity(Action):
    by = By.ACTOR

    actor: CharacterId


def _row(rows: Mapping[str, R], key: str) -> R:
    if key not in rows:
        raise Refusal("extranet.refused.no-longer-offered")
    return rows[key]


def _require_trade(owner: Character, row: Priced) -> None:
    if row.skill and not owner.has(row.skill):
        # Naming the skill would tell of a trade that may be secret.
        raise Refusal("extranet.refused.beyond-skill", who=owner.named)


def _buy(game: Game, owner: Character, what: OrderKind, key: str, row: Priced) -> None:
    summary = message(f"extranet.order.{what}", subject=row.title(key))
    file(game, owner, what, key, summary, price=row.credits, materials=goods_of(row))


class Craft(_Activity):
    do = "craft"

    recipe: Annotated[Key, RowOf("recipes")]

    def run(self, game: Game) -> None:
        owner = filer(game, self.actor)
        _buy(game, owner, "craft", self.recipe, row_to_craft(game, owner, self.recipe))


def row_to_craft(game: Game, owner: Character, key: str) -> Recipe:
    recipe = _row(game.house.recipes, key)
    _require_trade(owner, recipe)
    return recipe


class Install(_Activity):
    do = "install"

    augmentation: Annotated[Key, RowOf("augmentations")]

    def run(self, game: Game) -> None:
        owner = filer(game, self.actor)
        _buy(game, owner, "install", self.augmentation, row_to_install(game, owner, self.augmentation))


def row_to_install(game: Game, owner: Character, key: str) -> Augmentation:
    if key in owner.augmentations:
        raise Refusal("extranet.refused.already-installed")
    augmentation = _row(game.house.augmentations, key)
    _require_trade(owner, augmentation)
    return augmentation


class Gather(_Activity):
    do = "gather"

    ore: OreKey

    def run(self, game: Game) -> None:
        summary = message("extranet.order.gather", subject=row_to_gather(game, self.ore).title(self.ore))
        file(game, filer(game, self.actor), "gather", self.ore, summary)


def row_to_gather(game: Game, key: str) -> Ore:
    return _row(game.house.ores, key)


class Practise(_Activity):
    do = "practise"

    skill: SkillKey

    def run(self, game: Game) -> None:
        owner = filer(game, self.actor)
        title = row_to_practise(game, owner, self.skill).title(self.skill)
        file(game, owner, "practise", self.skill, message("extranet.order.practise", subject=title))


def row_to_practise(game: Game, owner: Character, key: str) -> Skill:
    skill = _row(game.house.skills, key)
    require_skill(game, owner, key)
    if not (skill.credits or goods_of(skill)):
        raise Refusal("extranet.refused.no-yield", skill=skill.title(key))
    return skill


def yield_of(house: House, order: Order) -> tuple[int, Goods]:
    """The credits and goods that making, gathering or practising brings, by the tables as they now stand."""
    if order.what == "craft":
        return 0, goods_of(house.recipes[order.about], "makes_")
    if order.what == "gather":
        return 0, (Lot("ores", order.about, house.gathered_value // house.ores[order.about].value),)
    return house.skills[order.about].credits, goods_of(house.skills[order.about])


class Plot(_Activity):
    do = "plot"

    name: Annotated[Label, FILLED]
    text: Annotated[Prose, FILLED]

    def run(self, game: Game) -> None:
        summary = message("extranet.order.plot", subject=self.name)
        file(game, filer(game, self.actor), "plot", fold(self.name), summary, text=self.text)
