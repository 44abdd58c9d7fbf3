"""The other uses of a downtime action: making, gathering, augmenting, working, and plots."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, ClassVar

from paravent.engine.model.choices import Choices, Cost
from paravent.engine.model.fields import FILLED, Key, Label, Prose, RowOf, describe
from paravent.engine.model.house import Row
from paravent.systems.extranet.character_action import CREDITS, CharacterAction
from paravent.systems.extranet.downtime.orders import Order, OrderKind, file, filer
from paravent.systems.extranet.house import Game, House, OreKey, Priced, Skill, SkillKey
from paravent.systems.extranet.network.inventory import Goods, Lot, goods_of, listed
from paravent.systems.extranet.sheets import AugmentationKey, Character, require_skill
from paravent.text.matching import fold
from paravent.text.message import Refusal, Value, message


class Activity(CharacterAction):
    """An order for the row of a table that `field` names."""

    do: ClassVar[OrderKind]
    field: ClassVar[str]

    @classmethod
    def row_for(cls, game: Game, owner: Character, key: str) -> Row:
        """Refuses one that this character may not order."""
        row = cls._rows(game).get(key)
        if row is None:
            raise Refusal("extranet.refused.no-longer-offered")
        if isinstance(row, Priced) and row.skill and not owner.has(row.skill):
            # Naming the skill would tell of a trade that may be secret.
            raise Refusal("extranet.refused.beyond-skill", who=owner.named)
        return row

    @classmethod
    def _rows(cls, game: Game) -> Mapping[str, Row]:
        return game.house.rows(describe(cls)[cls.field].target)

    def run(self, game: Game) -> None:
        owner, key = filer(game, self.actor), getattr(self, self.field)
        row = self.row_for(game, owner, key)
        price, materials = (row.credits, goods_of(row)) if isinstance(row, Priced) else (0, ())
        summary = message(f"extranet.order.{self.do}", subject=row.title(key))
        file(game, owner, self.do, key, summary, price=price, materials=materials)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        """The rows that they may order, each with what it costs or yields. The others are secret."""
        terms: dict[str, Value] = {}
        for key in self._rows(game):
            with suppress(Refusal):
                row = self.row_for(game, actor, key)
                listing = listed(game, goods_of(row), row.credits if isinstance(row, Priced | Skill) else 0)
                terms[key] = listing if listing.items else ""
        yield Choices(self.field, among=terms, note=lambda key: terms.get(key, ""))

    def price(self, game: Game) -> Iterable[Cost]:
        with suppress(Refusal):  # a row that they may not order keeps its price secret
            row = self.row_for(game, game.get(Character, self.actor), getattr(self, self.field))
            if isinstance(row, Priced):
                yield from [Cost(row.credits, CREDITS)] if row.credits else []
                yield from (Cost(lot.quantity, game.house.title(lot.shelf, lot.key)) for lot in goods_of(row))


class Craft(Activity):
    do = "craft"
    field = "recipe"

    recipe: Annotated[Key, RowOf("recipes")]


class Install(Activity):
    do = "install"
    field = "augmentation"

    augmentation: AugmentationKey

    @classmethod
    def row_for(cls, game: Game, owner: Character, key: str) -> Row:
        if key in owner.augmentations:
            raise Refusal("extranet.refused.already-installed")
        return super().row_for(game, owner, key)


class Gather(Activity):
    do = "gather"
    field = "ore"

    ore: OreKey


class Practise(Activity):
    do = "practise"
    field = "skill"

    skill: SkillKey

    @classmethod
    def row_for(cls, game: Game, owner: Character, key: str) -> Row:
        row = super().row_for(game, owner, key)
        require_skill(game, owner, key)
        if not (game.house.skills[key].credits or goods_of(row)):
            raise Refusal("extranet.refused.no-yield", skill=row.title(key))
        return row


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
