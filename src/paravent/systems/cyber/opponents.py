"""Ready opponents, brought in by the game master or by a site's security."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from paravent.engine.builtin import opponents
from paravent.engine.maps.finding import chosen_map
from paravent.engine.maps.token import fog_awaits
from paravent.engine.model.choices import Choices
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.site import Site, site_here
from paravent.systems.cyber.turns.fight import Fight

Opponent = Literal["guard", "responder", "drone", "police", "gang"]


class AddOpponents(opponents.AddOpponents):
    file = Path(__file__).with_name("opponents.toml")

    model: Opponent = "guard"

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        still_ahead = chosen_map(game).hidden or (game.find(Site) and not site_here(game))
        # Where a fog awaits them, they are hidden until placed without being asked to be.
        still_ahead = still_ahead and not fog_awaits(game, new=True)
        yield Choices("hidden", likely=bool(still_ahead) and not game.find(Fight, "running"))
