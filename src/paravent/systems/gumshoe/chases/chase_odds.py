"""A chase played to its end, by the real actions and as a sketch, and what each spend is worth in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paravent.dice.chance import Dice, chance, unread
from paravent.engine.forecast.forecasters import Forecaster
from paravent.engine.forecast.sketches import Dilemma, Sketch, State, Step
from paravent.engine.model.entities import Entity, Sheet
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Occasion
from paravent.engine.play.prompts import FollowUp, Prompt
from paravent.engine.secrets.known_world import KnownWorld
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.gumshoe.chases.lead import Chase, Role, chase_pool, outcome_at
from paravent.systems.gumshoe.chases.pursuers import AddPursuer, can_go_on
from paravent.systems.gumshoe.chases.round_tests import chase_test, lead_change, next_difficulty
from paravent.systems.gumshoe.chases.sealed_spends import ChaseSpend, ResolveRound, Sealed, SealSpend
from paravent.systems.gumshoe.chases.start_and_end import StartChase
from paravent.systems.gumshoe.core.conditions import lift, state_of
from paravent.systems.gumshoe.core.make_test import D6, fitting_edges, hardships_of, judged
from paravent.systems.gumshoe.core.pending_bonuses import Edge
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character

MOST_USEFUL = 8  # past it, a point more hardly ever changes who has the better margin


class ChaseForecaster(Forecaster):
    kind = Chase
    start = StartChase
    choices = ("spend", "rival_spend")
    tolls = ()

    def taking_part(self, game: Game) -> list[Character]:
        chase = game.get(Chase, self.id)
        return [game.get(Character, id) for id in (chase.runner, chase.pursuer)]

    def moves(self, game: Game) -> Iterator[Action]:
        chase = game.get(Chase, self.id)
        for id, spend in ((chase.runner, self.tactics.spend), (chase.pursuer, self.tactics.rival_spend)):
            for points in range(min(spend, chase_pool(game, chase, id)), -1, -1):
                yield ChaseSpend(actor=id, chase=chase.id, spend=points)

    def winner(self, game: Game) -> str:
        return game.get(Chase, self.id).outcome

    def round(self, game: Game) -> int:
        chase = game.get(Chase, self.id)
        return max(chase.round - 1, 1) if chase.outcome else chase.round

    def doubled(self, game: Game) -> list[Sheet]:
        pursuer = game.get(Character, game.get(Chase, self.id).pursuer)
        return [pursuer] if pursuer.npc and can_go_on(game, pursuer.id) else []

    def reinforcement(self, game: Game, newcomer: Id) -> Action:
        return AddPursuer(chase=self.id, target=newcomer)

    @classmethod
    def world(cls, game: Game) -> Iterable[Entity]:
        """A spend already sealed is a secret, even from the game master: the round is begun again."""
        return (entity for entity in super().world(game) if not _of_an_open_round(entity))

    def sketch(self, game: Game) -> tuple["ChaseSketch", "Now"] | None:
        chase = game.get(Chase, self.id)
        drivers = (chase.runner, chase.pursuer)
        tests = [chase_test(game, chase, id) for id in drivers]
        passing = chase.swerving or any(side.hardships for side in chase.sides.values())
        passing |= any(state_of(game, id, "surprised") for id in drivers)
        able = all(can_go_on(game, id) for id in (*drivers, *chase.sides["pursuer"].extras))
        if passing or not able or any(fitting_edges(game, test) for test in tests) or game.find(Sealed):
            return None
        return sketch_of(game, chase, (self.tactics.spend, self.tactics.rival_spend))


def _of_an_open_round(entity: Entity) -> bool:
    if isinstance(entity, Prompt):
        return isinstance(entity.question, SealSpend)
    if isinstance(entity, FollowUp):
        return isinstance(entity.action, ResolveRound)
    return isinstance(entity, Sealed)


class Driver(NamedTuple):
    bonus: int
    hardship: int
    trained: bool


class Now(NamedTuple):
    lead: int
    difficulty: int
    pools: tuple[int, int]  # the runner's, then the pursuer's


def _driver(game: Game, chase: Chase, id: Id) -> Driver:
    test, character = chase_test(game, chase, id), game.get(Character, id)
    edges = fitting_edges(game, test)
    hardships = sum(each.amount for each in (*test.hardships, *hardships_of(game, test, character)))
    return Driver(
        sum(each.amount for each in test.bonuses) + sum(edge.bonus for edge in edges),
        hardships + sum(edge.harder for edge in edges),
        bool(character.rating(test.ability)),
    )


def sketch_of(game: Game, chase: Chase, spends: tuple[int, int] = (0, 0)) -> tuple["ChaseSketch", Now]:
    runner, pursuer = (_driver(game, chase, id) for id in (chase.runner, chase.pursuer))
    pools = chase_pool(game, chase, chase.runner), chase_pool(game, chase, chase.pursuer)
    sketch = ChaseSketch((runner, pursuer), spends, chase.maximum, chase.first, chase.pace)
    return sketch, Now(chase.lead, chase.difficulty, pools)


@chance
def _round(
    dice: Dice, drivers: tuple[Driver, Driver], spends: tuple[int, int], difficulty: int, first: Role
) -> tuple[int, int]:
    """How the lead changes, and the next round's difficulty."""
    faces = [dice.roll(D6, unread()) for _ in drivers][:: 1 if first == "runner" else -1]
    runner, pursuer = (
        judged(face, spend + driver.bonus, difficulty + driver.hardship, trained=driver.trained)
        for face, driver, spend in zip(faces, drivers, spends, strict=True)
    )
    return lead_change(runner, pursuer), next_difficulty(difficulty, runner)


@dataclass(frozen=True)
class ChaseSketch(Sketch):
    exact_paths = 500_000

    drivers: tuple[Driver, Driver]
    spends: tuple[int, int]  # each round, while the pool lasts
    maximum: int
    first: Role
    pace: int

    def step(self, dice: Dice, state: Now) -> Step:
        after = self.round(dice, state, self.spends)
        return after, (), not isinstance(after, str)

    def round(self, dice: Dice, state: Now, wanted: tuple[int, int]) -> State:
        lead, difficulty, (fleeing, chasing) = state
        spends = min(wanted[0], fleeing), min(wanted[1], chasing)
        change, difficulty = _round(dice, self.drivers, spends, difficulty, self.first)
        lead += change * self.pace
        return outcome_at(lead, self.maximum) or Now(lead, difficulty, (fleeing - spends[0], chasing - spends[1]))


@dataclass(frozen=True)
class Spending(Dilemma):
    state: Now
    goal: str
    now: ChaseSketch
    later: ChaseSketch
    rival_spend: int

    def options(self, state: Now) -> range:
        fleeing, chasing = state.pools
        return range(min(fleeing if self.goal == "escaped" else chasing, MOST_USEFUL) + 1)

    def step(self, dice: Dice, state: Now, option: int, first: bool) -> State:
        spends = (option, self.rival_spend) if self.goal == "escaped" else (self.rival_spend, option)
        return (self.now if first else self.later).round(dice, state, spends)


def spending(viewpoint: Viewpoint, id: Id, actor: Id, rival_spend: int, *, rival_known: bool) -> Spending:
    """On the world as the seat knows it, where a closed sheet gets the house's stand-in pool."""
    game = Game(viewpoint.system, KnownWorld(viewpoint), Occasion(viewpoint.seat))
    chase = game.get(Chase, id)
    rival = game.get(Character, chase.rival(actor))
    if not rival_known:
        assumed = {chase.ability_of(rival.id): game.house.assumed_athletics}
        game.update(rival, ratings=rival.ratings | assumed, pools=rival.pools | assumed)
    now, state = sketch_of(game, chase)
    for each in (actor, rival.id):
        game.remove(*game.find(Edge, f"on:{each}"))
        lift(game, each, "surprised")
    sides = {role: side.changed({"hardships": ()}) for role, side in chase.sides.items()}
    later, _ = sketch_of(game, chase.changed({"sides": sides, "swerving": False}))
    goal = "escaped" if actor == chase.runner else "caught"
    return Spending(state, goal, now, later, rival_spend)
