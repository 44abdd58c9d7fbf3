"""Making a character. The book gives no budget, so a campaign has one only if it sets one."""

from paravent.engine.model.creation import Budget, Creation, CreationStep
from paravent.engine.model.fields import describe
from paravent.engine.play.game import rule
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.sheet import Character
from paravent.text.message import message


@rule("epsilon.creation")
def count_points(game: Game, character: Character) -> list[Budget]:
    """A penalty gives nothing back: skills are freely named, so one could be made up for the purpose."""
    house = game.house
    if not house.creation_points:
        return []
    game.cite(game.rule)

    def gained(field: str) -> int:
        return max(int(getattr(character, field) - describe(Character)[field].default), 0)

    skills = sum(max(bonus, 0) for bonus in character.skills.values())
    hit_points = -(-gained("max_hp") // house.hp_per_point)
    spent = skills + gained("reaction") + gained("strength") + hit_points
    return [Budget("points", message("epsilon.budget.points"), spent, house.creation_points)]


CREATION = Creation(
    steps=(
        CreationStep("identity", ("name", "notes")),
        CreationStep("figures", ("max_hp", "reaction", "strength", "ambidextrous"), ("points",)),
        CreationStep("skills", ("skills",), ("points",)),
        CreationStep("equipment", ("gear", "armour", "belongings")),
    ),
    budgets=count_points,
)
