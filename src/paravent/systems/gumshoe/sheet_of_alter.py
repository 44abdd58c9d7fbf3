"""The sheet of an agent's other identity."""

from collections.abc import Iterable
from typing import Annotated, Self

from paravent.engine.model.base import Data
from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import CharacterId, Mark, Prose
from paravent.engine.model.seats import Seat
from paravent.engine.model.visibility import Knowledge, Seen
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Pools, Ratings, pools_after_edit


class Alter(Sheet):
    """Another identity of a dissociated agent. While it is in control, this sheet holds the primary's abilities."""

    kind = "alter"

    of: Seen[CharacterId] = ""
    ratings: Seen[Ratings]
    pools: Seen[Annotated[Pools, Mark.RARE]]
    background: Seen[Prose] = ""

    def keys(self) -> Iterable[str]:
        return (*super().keys(), f"of:{self.of}")

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("pools", useful=bool(self.id))  # they start full

    def keeping_losses(self, edited: Self, game: Game) -> Data:
        return {"pools": pools_after_edit(self.pools, self.ratings, edited.ratings)}

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        return Knowledge.OWNER if seat.plays(self.of) else Knowledge.NOTHING
