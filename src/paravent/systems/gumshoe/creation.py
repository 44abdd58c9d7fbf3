"""Making an agent: two budgets, the free ratings, and the limit on a lone high rating."""

from collections.abc import Iterable, Sequence
from functools import partial

from paravent.engine.model.base import Data, label
from paravent.engine.model.creation import Budget, Creation, CreationStep, RowGroup
from paravent.engine.play.game import rule
from paravent.systems.gumshoe.house import Ability, Game, House
from paravent.systems.gumshoe.sheet import BODY, Character
from paravent.text.message import Message, message

# By the number of players, the investigative points for a hundred investigative abilities.
_SHARES = {1: 80, 2: 80, 3: 60, 4: 55}
_LARGE_TABLE_SHARE = 50


@rule("gumshoe.creation")
def count_points(game: Game, agent: Character) -> list[Budget]:
    game.cite(game.rule)
    house = game.house
    general = [key for key, ability in house.abilities.items() if ability.general]
    investigative = [key for key, ability in house.abilities.items() if not ability.general]

    def cost(abilities: Iterable[str]) -> int:
        return sum(max(agent.rating(key) - house.abilities[key].free, 0) for key in abilities)

    breaches = _lone_high_rating(house, agent, general)
    public = sum(not house.abilities[key].secret for key in investigative)
    allowed = house.investigative_points or _share_of(public, house.party_size)
    return [
        Budget("general", message("gumshoe.budget.general"), cost(general), house.general_points, breaches),
        Budget("investigative", message("gumshoe.budget.investigative"), cost(investigative), allowed),
    ]


def _share_of(abilities: int, players: int) -> int:
    return abilities * _SHARES.get(players, _LARGE_TABLE_SHARE) // 100


def _lone_high_rating(house: House, agent: Character, general: Sequence[str]) -> list[Message]:
    """The second-highest general rating must be at least half the highest."""
    if len(general) < 2:
        return []
    best, second, *_ = sorted(general, key=agent.rating, reverse=True)
    highest = agent.rating(best)
    if 2 * agent.rating(second) >= highest:
        return []
    ability = house.title("abilities", best)
    return [message("gumshoe.budget.lone-rating", ability=ability, rating=highest, needed=(highest + 1) // 2)]


def cautions(game: Game, agent: Character) -> list[Message]:
    frail = [message(f"gumshoe.caution.{key}") for key in BODY if agent.rating(key) <= 1]
    return frail + [
        message("gumshoe.caution.unspent", budget=each.title, left=each.left, allowed=each.allowed)
        for each in count_points(game, agent)
        if each.left
    ]


def with_free_ratings(game: Game, values: Data) -> Data:
    """Nobody starts hurt, so Health and Stability are at least 1 even where that point must be paid for."""
    ratings = values.get("ratings", {})
    if not (isinstance(ratings, dict) and all(type(each) is int and each >= 0 for each in ratings.values())):
        return values  # the sheet has the words to refuse it
    given = {key: each.free for key, each in game.house.abilities.items() if each.free and not each.secret}
    least = dict.fromkeys(BODY, 1) | given
    return values | {"ratings": ratings | {key: max(ratings.get(key, 0), free) for key, free in least.items()}}


def _abilities(categories: Sequence[str], house: House) -> list[RowGroup]:
    def of(category: str) -> list[str]:
        return [key for key, ability in house.abilities.items() if ability.category == category]

    return [RowGroup(label(Ability, "category", category), of(category)) for category in categories]


CREATION = Creation(
    steps=(
        CreationStep("identity", ("name", "drive", "background")),
        CreationStep("general", ("ratings",), ("general",), partial(_abilities, ("general",))),
        CreationStep(
            "investigative",
            ("ratings",),
            ("investigative",),
            partial(_abilities, ("academic", "technical", "interpersonal")),
        ),
        CreationStep("equipment", ("speciality", "gear", "armour", "encumbrance", "devices", "belongings")),
    ),
    budgets=count_points,
    cautions=cautions,
    with_free=with_free_ratings,
)
