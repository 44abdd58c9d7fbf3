"""The other uses of a downtime action: making, gathering, augmenting, working, and plots."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, ClassVar, TypeVar

from paravent.engine.model.choices import Choices, Cost
from paravent.engine.model.fields import FILLED, Key, Label, Prose, RowOf
from paravent.systems.extranet.acting import CREDITS, CharacterAction
from paravent.systems.extranet.downtime.orders import Order, OrderKind, file, filer
from paravent.systems.extranet.house import Augmentation, Game, House, Ore, OreKey, Priced, Recipe, Skill, SkillKey
from paravent.systems.extranet.network.inventory import Goods, Lot, goods_of, listed
from paravent.systems.extranet.sheets import AugmentationKey, Character, require_skill
from paravent.text.matching import fold
from paravent.text.message import Listing, Refusal, message

R = TypeVar("R")


def _row(rows: Mapping[str, R], key: str) -> R:
    if key not in rows:
        raise Refusal("extranet.refused.no-longer-offered")
    return rows[key]


def _require_trade(owner: Character, row: Priced) -> None:
    if row.skill and not owner.has(row.skill):
        # Naming the skill would tell of a trade that may be secret.
        raise Refusal("extranet.refused.beyond-skill", who=owner.named)


class Activity(CharacterAction):
    """An order for the row of a table that `field` names."""

    do: ClassVar[OrderKind]
    field: ClassVar[str]
    table: ClassVar[str]

    @staticmethod
    def row_for(game: Game, owner: Character, key: str) -> Priced | Skill | Ore:
        """Refuses one that this character may not order."""
        raise NotImplementedError

    @classmethod
    def open_to(cls, game: Game, owner: Character) -> dict[str, Listing]:
        """The rows that a character may order, each with what it costs or yields. The others are secret."""
        rows = {}
        for key in game.house.rows(cls.table):
            with suppress(Refusal):
                row = cls.row_for(game, owner, key)
                rows[key] = listed(game, goods_of(row), 0 if isinstance(row, Ore) else row.credits)
        return rows

    def run(self, game: Game) -> None:
        owner, key = filer(game, self.actor), getattr(self, self.field)
        row = self.row_for(game, owner, key)
        price, materials = (row.credits, goods_of(row)) if isinstance(row, Priced) else (0, ())
        summary = message(f"extranet.order.{self.do}", subject=row.title(key))
        file(game, owner, self.do, key, summary, price=price, materials=materials)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        rows = self.open_to(game, actor)
        yield Choices(self.field, among=rows, note=lambda key: rows[key] if key in rows and rows[key].items else "")

    def price(self, game: Game) -> Iterable[Cost]:
        with suppress(Refusal):  # a row that they may not order keeps its price secret
            row = self.row_for(game, game.get(Character, self.actor), getattr(self, self.field))
            if isinstance(row, Priced):
                yield from [Cost(row.credits, CREDITS)] if row.credits else []
                yield from (Cost(lot.quantity, game.house.title(lot.shelf, lot.key)) for lot in goods_of(row))


class Craft(Activity):
    do = "craft"
    field, table = "recipe", "recipes"

    recipe: Annotated[Key, RowOf("recipes")]

    @staticmethod
    def row_for(game: Game, owner: Character, key: str) -> Recipe:
        recipe = _row(game.house.recipes, key)
        _require_trade(owner, recipe)
        return recipe


class Install(Activity):
    do = "install"
    field, table = "augmentation", "augmentations"

    augmentation: AugmentationKey

    @staticmethod
    def row_for(game: Game, owner: Character, key: str) -> Augmentation:
        if key in owner.augmentations:
            raise Refusal("extranet.refused.already-installed")
        augmentation = _row(game.house.augmentations, key)
        _require_trade(owner, augmentation)
        return augmentation


class Gather(Activity):
    do = "gather"
    field, table = "ore", "ores"

    ore: OreKey

    @staticmethod
    def row_for(game: Game, owner: Character, key: str) -> Ore:
        return _row(game.house.ores, key)


class Practise(Activity):
    do = "practise"
    field, table = "skill", "skills"

    skill: SkillKey

    @staticmethod
    def row_for(game: Game, owner: Character, key: str) -> Skill:
        skill = _row(game.house.skills, key)
        require_skill(game, owner, key)
        if not (skill.credits or goods_of(skill)):
            raise Refusal("extranet.refused.no-yield", skill=skill.title(key))
        return skill


ACTIVITIES: dict[str, type[Activity]] = {kind.do: kind for kind in (Craft, Install, Gather, Practise)}


def yield_of(house: House, order: Order) -> tuple[int, Goods]:
    """The credits and goods that making, gathering or practising brings, by the tables as they now stand."""
    if order.what == "craft":
        return 0, goods_of(house.recipes[order.about], "makes_")
    if order.what == "gather":
        return 0, (Lot("ores", order.about, house.gathered_value // house.ores[order.about].value),)
    return house.skills[order.about].credits, goods_of(house.skills[order.about])


class Plot(CharacterAction):
    do = "plot"

    name: Annotated[Label, FILLED]
    text: Annotated[Prose, FILLED]

    def run(self, game: Game) -> None:
        summary = message("extranet.order.plot", subject=self.name)
        file(game, filer(game, self.actor), "plot", fold(self.name), summary, text=self.text)
