"""Resting on purpose."""

from typing import Annotated

from annotated_types import Ge, Le

from paravent.engine.builtin.waiting import Wait
from paravent.engine.model.fields import Characters, Number
from paravent.engine.play.timers import now
from paravent.systems.gumshoe.core.commands import Command
from paravent.systems.gumshoe.core.pools import DAY
from paravent.systems.gumshoe.core.team_heat import any_hunted, befall
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.turn_order import Fight
from paravent.text.message import Refusal


class Rest(Command):
    """Days pass, and those named heal even if they are on the run, in withdrawal or exposed."""

    do = "rest"
    passes_time = True

    targets: Characters
    days: Annotated[Number, Ge(1), Le(365)] = 1

    def run(self, game: Game) -> None:
        sleepers = game.get_each(Character, self.targets)
        if any(Fight.of(game, each.id) for each in sleepers):
            raise Refusal("gumshoe.refused.fight-under-way")  # their days would pass on the fight's clock
        if any_hunted(game, self.targets):
            befall(game, "rested")
        for sleeper in sleepers:
            game.update(sleeper, rests_until=now(game) + self.days * DAY)
        game.then(Wait(days=self.days))
