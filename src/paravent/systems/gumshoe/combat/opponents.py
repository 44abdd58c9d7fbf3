"""Ready opponents."""

from pathlib import Path
from typing import Literal

from paravent.engine.builtin import opponents
from paravent.systems.gumshoe.core.team_heat import form_team
from paravent.systems.gumshoe.house import Game

Opponent = Literal[
    "thug", "watchman", "dog", "police", "shadow", "driver",
    "bruiser", "bodyguard", "bomber", "sniper", "commando", "cleaner",
]  # fmt: skip


class AddOpponents(opponents.AddOpponents):
    file = Path(__file__).with_name("opponents.toml")

    model: Opponent = "thug"

    def run(self, game: Game) -> None:
        super().run(game)
        form_team(game)  # as with any first sheet
