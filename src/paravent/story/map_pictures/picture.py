"""A map's picture, which only game masters know of. The store keeps its bytes under ids that begin with its stem."""

from collections.abc import Iterable
from typing import Any

from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import Label
from paravent.engine.model.seats import Id, Seat
from paravent.engine.model.views import View
from paravent.engine.model.visibility import Knowledge, Unseen, reading
from paravent.engine.play.game import Game
from paravent.maps.files.grids import Grid

MOST_GRIDS = 1_000
StoredGrid = tuple[int, int, int, int, int, int]  # the fields of a `Grid`


def stem_of(id: Id) -> str:
    """Of a picture or one of its plans. It leaves room for a tile's name in a file's id."""
    return f"{id[:15]}-"


class MapPicture(Entity):
    kind = "map_picture"

    title: Label
    digest: Unseen[str]  # of the file as it came
    width: int  # pixels
    height: int
    size: int  # bytes, with all its tiles
    can_align: bool  # a plain picture, whose file is kept
    # It was cut along each of these. None is dropped, since an undo may go back to it.
    grids: tuple[StoredGrid, ...] = ()

    def keys(self) -> Iterable[str]:
        return (f"digest:{self.digest}",)

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        return Knowledge.GM if seat.is_gm else Knowledge.NOTHING

    @property
    @reading(Knowledge.GM)
    def plans(self) -> tuple[str, ...]:
        """For each grid, what a map holds in `plan` to show the picture so."""
        return tuple(f"{stem_of(self.id)}{number:03}" for number in range(len(self.grids)))

    def plan_for(self, grid: Grid) -> str:
        return self.plans[self.grids.index(grid)] if grid in self.grids else ""


class MapPictureView(View, of=MapPicture):
    title: str
    width: int
    height: int
    size: int
    can_align: bool
    grids: tuple[StoredGrid, ...]
    plans: tuple[str, ...]
