"""Plays a fight or a chase on, with the real actions or with its sketch."""

from copy import copy
from typing import Any

from paravent.dice.chance import Dice
from paravent.dice.faces import BadFaces
from paravent.engine.forecast.forecasters import Forecaster
from paravent.engine.forecast.sketches import ENDLESS, Losses, Sketch, State
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Game
from paravent.engine.play.prompts import Answer, CancelPrompt
from paravent.engine.play.runner import run_to_the_end
from paravent.text.message import Refusal

# A game still going on after so many rounds is taken for one that cannot end, unless a sketch shows it wearing down.
MOST_ROUNDS = 300
_MOST_STEPS = 300_000


class _FirstAllowed(Action):
    do = "first_allowed"

    forecaster: Any

    def run(self, game: Game[Any]) -> None:
        for move in self.forecaster.moves(game):
            try:
                return game.run_whole(move)
            except BadFaces:
                raise
            except Refusal:
                continue
        raise Refusal("odds.no-move")


def play_move(game: Game[Any], forecaster: Forecaster) -> None:
    """What the fight or the chase is waiting for gets its default answer first, or is let go."""
    for prompt in forecaster.awaited(game)[:1]:
        closing = Answer if prompt.question.has_default else CancelPrompt
        return run_to_the_end(game, closing(prompt=prompt.id))
    return run_to_the_end(game, _FirstAllowed.model_construct(forecaster=forecaster))


def play_out(game: Game[Any], forecaster: Forecaster, first_round: int) -> tuple[str, int, Losses, int]:
    """The winner, the rounds that it took, the losses, and the number of moves played."""
    moves = 0
    while not (winner := forecaster.winner(game)) and forecaster.round(game) - first_round < MOST_ROUNDS:
        play_move(game, forecaster)
        moves += 1
    return winner or ENDLESS, forecaster.round(game) - first_round + 1, forecaster.losses(game), moves


def sketch_out(dice: Dice, sketch: Sketch, state: State, round: int) -> tuple[str, int, Losses, int]:
    """Likewise, but the losses are only those still to come."""
    lost: Losses = ()
    state, stamina = copy(state), sketch.stamina(state)
    steps, step, last_round = 0, sketch.step, MOST_ROUNDS
    while type(state) is not str:
        if round > last_round:
            if steps > _MOST_STEPS or sketch.stamina(state) >= stamina:
                break
            last_round, stamina = last_round + MOST_ROUNDS, sketch.stamina(state)
        state, losses, begins = step(dice, state)
        lost += losses
        round += begins
        steps += sketch.turns_per_step
    return state if type(state) is str else ENDLESS, round, lost, steps
