"""The Obsession pool: where its ranks come from, and what it may be spent on."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from annotated_types import Ge

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Mark
from paravent.engine.model.seats import only
from paravent.engine.play.actions import Question
from paravent.engine.play.game import implements, rule
from paravent.systems.gumshoe.core.commands import ActorCommand
from paravent.systems.gumshoe.core.conditions import prolong
from paravent.systems.gumshoe.core.pending_bonuses import give_edge
from paravent.systems.gumshoe.core.pools import pay, title
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.sheet import BODY, Character, Obsession, Ratings, tell_if_it_shows
from paravent.systems.gumshoe.stability.disorders_and_illnesses import named
from paravent.text.message import Listing, Refusal, message

OBSESSION_RANKS = 6


class UseObsession(ActorCommand):
    """Points for the next test that the obsession allows."""

    do = "use_obsession"
    pool = "obsession"
    explained_by = "gumshoe.obsession"

    points: Annotated[Points, Ge(1)]
    urge: Literal["study", "grab", "flee", "hide", "reckless_attack", "order"]

    @implements("gumshoe.fascination")
    @rule("gumshoe.obsession")
    def carry_out(self, game: Game, agent: Character) -> None:
        obsession, abilities, aim = URGES[self.urge]
        if obsession not in agent.ailments:
            raise Refusal("gumshoe.refused.no-obsession")
        game.cite(f"gumshoe.{obsession}")
        pay(game, agent.id, "obsession", self.points)
        give_edge(game, agent, agent, named(obsession), bonus=self.points, abilities=abilities, aim=aim)
        if self.urge == "reckless_attack":
            prolong(game, agent.id, "reckless", 2 * game.house.round_seconds, cause=obsession)


# The obsession that each urge takes, and the abilities and the kind of test that it serves.
URGES: dict[str, tuple[str, tuple[str, ...], str]] = {
    "study": ("fascination", ("surveillance", "digital_intrusion", "mechanics", "infiltration"), ""),
    "grab": ("fascination", ("filch", "hand_to_hand", "athletics"), ""),
    "flee": ("phobia", ("athletics", "driving", "piloting"), ""),
    "hide": ("phobia", ("infiltration", "conceal", "disguise"), ""),
    "reckless_attack": ("homicidal", (), "attack"),
    "order": ("compulsion", ("conceal", "preparedness"), ""),
}


class MoveRanks(Question):
    """With none named, they come one by one from whichever ability is highest."""

    do = "move_ranks"

    actor: CharacterId
    ranks: Annotated[Ratings, Mark.REPLY]

    def run(self, game: Game) -> None:
        agent = game.get(Character, self.actor)
        spare = _spare_ranks(agent)
        due, taken = min(OBSESSION_RANKS, sum(spare.values())), {key: n for key, n in self.ranks.items() if n}
        for _ in range(0 if taken else due):
            highest = max(spare, key=lambda key: spare[key] - taken.get(key, 0))
            taken[highest] = taken.get(highest, 0) + 1
        if sum(taken.values()) != due or any(ranks > spare.get(key, 0) for key, ranks in taken.items()):
            raise Refusal("gumshoe.refused.ranks", count=due).about("ranks")
        ratings = {key: rating - taken.get(key, 0) for key, rating in agent.ratings.items()}
        # A session that ended while the question waited has already given its point.
        ratings["obsession"] = min(agent.rating("obsession") + due, 999)
        pools = agent.pools | {"obsession": agent.pool("obsession") + due}
        game.put(agent.model_copy(update={"pools": pools}).with_lower_ratings(ratings))
        moved = Listing(
            tuple(message("value.stock", row=title(game, key), count=ranks) for key, ranks in taken.items())
        )
        game.say(only(agent.id), "gumshoe.line.ranks-moved", rule="gumshoe.obsession", who=agent, ranks=moved)
        tell_if_it_shows(game, agent)

    def choices(self, game: Game) -> Iterable[Choices]:
        spare = _spare_ranks(game.get(Character, self.actor))
        yield Choices("ranks", among=spare, note=lambda key: spare.get(key, ""))

    def applies(self, game: Game) -> bool:
        return is_obsessed(game.get(Character, self.actor))


def is_obsessed(agent: Character) -> bool:
    return not set(get_args(Obsession)).isdisjoint(agent.ailments)


def _spare_ranks(agent: Character) -> dict[str, int]:
    return {key: rating for key, rating in agent.ratings.items() if key not in (*BODY, "obsession")}
