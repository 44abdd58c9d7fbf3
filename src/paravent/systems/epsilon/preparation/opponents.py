"""Ready opponents."""

from pathlib import Path
from typing import Literal

from paravent.engine.builtin import opponents

Opponent = Literal[
    "brawler", "stowaway", "guard", "smuggler", "pirate", "saboteur",
    "marksman", "marine", "gunner", "assassin", "loader", "captain",
]  # fmt: skip


class AddOpponents(opponents.AddOpponents):
    file = Path(__file__).with_name("opponents.toml")

    model: Opponent = "brawler"
