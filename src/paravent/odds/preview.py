"""The odds beside a button: the real action, run on the world as the seat knows it."""

from collections import defaultdict
from typing import Any

from paravent.dice.chance import Roller
from paravent.dice.distribution import Budget, OverBudget
from paravent.dice.faces import FaceSource
from paravent.engine.actions import Action
from paravent.engine.game import Game, Occasion
from paravent.engine.play import run_to_the_end
from paravent.engine.views import Viewpoint
from paravent.odds.outcomes import Odds, simulate
from paravent.odds.worlds import Explorer, World

_PATHS = 8_000
_SAMPLES = 1_000


def preview(viewpoint: Viewpoint, action: Action) -> Odds:
    """The chance of each stake that the rules note. Stakes overlap, so these do not add up to one."""
    ledger = viewpoint.known_world()
    occasion = Occasion(
        viewpoint.seat, wall=viewpoint.game.occasion.wall, at_once=True, counting=True, skip_narrative=True
    )
    explorer = Explorer(viewpoint.system, ledger, occasion, Budget(_PATHS), lambda following: not following.tidying)

    def play(faces: FaceSource) -> frozenset[str]:
        game: Game[Any] = Game(viewpoint.system, ledger, occasion, Roller(faces))
        run_to_the_end(game, action)
        return frozenset(game.stakes)

    try:
        outcomes = [(world.stakes, p) for world, p in explorer.settle(explorer.start(World({}), action))]
        samples = 0
    except OverBudget:
        outcomes = [(stakes, float(p)) for stakes, p in simulate(play, _SAMPLES).outcomes.items()]
        samples = _SAMPLES
    chances: dict[str, float] = defaultdict(float)
    for stakes, probability in outcomes:
        for stake in stakes:
            chances[stake] += probability
    return Odds(dict(chances), samples=samples)
