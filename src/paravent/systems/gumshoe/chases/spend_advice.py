"""What to spend in a chase, as a question for the odds engine."""

from dataclasses import dataclass

from paravent.dice.chance import Dice
from paravent.engine.forecast.sketches import Dilemma, State
from paravent.engine.model.seats import Id
from paravent.engine.play.game import Occasion
from paravent.engine.secrets.known_world import KnownWorld
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.gumshoe.chases.chase_odds import ChaseSketch, Now, sketch_of
from paravent.systems.gumshoe.chases.lead import Chase
from paravent.systems.gumshoe.core.conditions import lift
from paravent.systems.gumshoe.core.pending_bonuses import Edge
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character

MOST_USEFUL = 8  # past it, a point more hardly ever changes who has the better margin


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
