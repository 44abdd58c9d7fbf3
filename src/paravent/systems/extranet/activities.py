"""The other uses of a downtime action: making, gathering, augmenting, working, and plots."""

from typing import Annotated

from paravent.engine.actions import Action, By
from paravent.engine.fields import FILLED, CharacterId, Key, Label, Prose, RowOf
from paravent.systems.extranet.house import Game, OreKey, Priced, SkillKey
from paravent.systems.extranet.inventory import Goods, Lot, goods_of
from paravent.systems.extranet.orders import OrderKind, file, filer
from paravent.systems.extranet.sheets import Character, require_skill
from paravent.text.matching import fold
from paravent.text.message import Refusal, message


class _Activity(Action):
    by = By.ACTOR

    actor: CharacterId


def _buy(game: Game, owner: Character, what: OrderKind, key: str, row: Priced, goods: Goods = ()) -> None:
    if row.skill and not owner.has(row.skill):
        # Naming the skill would tell of a trade that may be secret.
        raise Refusal("extranet.refused.beyond-skill", who=owner.named)
    summary = message(f"extranet.order.{what}", subject=row.title(key))
    file(game, owner, what, key, summary, price=row.credits, materials=goods_of(row), goods=goods)


class Craft(_Activity):
    do = "craft"

    recipe: Annotated[Key, RowOf("recipes")]

    def run(self, game: Game) -> None:
        recipe = game.house.recipes[self.recipe]
        _buy(game, filer(game, self.actor), "craft", self.recipe, recipe, goods_of(recipe, "makes_"))


class Install(_Activity):
    do = "install"

    augmentation: Annotated[Key, RowOf("augmentations")]

    def run(self, game: Game) -> None:
        owner = filer(game, self.actor)
        if self.augmentation in owner.augmentations:
            raise Refusal("extranet.refused.already-installed")
        _buy(game, owner, "install", self.augmentation, game.house.augmentations[self.augmentation])


class Gather(_Activity):
    do = "gather"

    ore: OreKey

    def run(self, game: Game) -> None:
        ore = game.house.ores[self.ore]
        goods = (Lot("ores", self.ore, game.house.gathered_value // ore.value),)
        summary = message("extranet.order.gather", subject=ore.title(self.ore))
        file(game, filer(game, self.actor), "gather", self.ore, summary, goods=goods)


class Practise(_Activity):
    do = "practise"

    skill: SkillKey

    def run(self, game: Game) -> None:
        owner, skill = filer(game, self.actor), game.house.skills[self.skill]
        require_skill(game, owner, self.skill)
        if not (skill.credits or goods_of(skill)):
            raise Refusal("extranet.refused.no-yield", skill=skill.title(self.skill))
        summary = message("extranet.order.practise", subject=skill.title(self.skill))
        file(game, owner, "practise", self.skill, summary, credits=skill.credits, goods=goods_of(skill))


class Plot(_Activity):
    do = "plot"

    name: Annotated[Label, FILLED]
    text: Annotated[Prose, FILLED]

    def run(self, game: Game) -> None:
        summary = message("extranet.order.plot", subject=self.name)
        file(game, filer(game, self.actor), "plot", fold(self.name), summary, text=self.text)
