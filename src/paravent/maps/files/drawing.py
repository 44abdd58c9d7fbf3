"""What a map's file draws, in whole hundredths of a square from the top left corner of its picture."""

from typing import Annotated

from annotated_types import Ge, Le
from pydantic import BaseModel, ConfigDict

from paravent.maps.segments import UNIT
from paravent.maps.squares import MOST_SQUARES

_Side = Annotated[int, Ge(2), Le(MOST_SQUARES)]
_Length = Annotated[int, Ge(0), Le(UNIT * MOST_SQUARES)]
Segments = tuple[tuple[_Length, _Length, _Length, _Length], ...]


class Drawing(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    width: _Side
    height: _Side
    walls: Segments = ()
    closed_doors: Segments = ()
    open_doors: Segments = ()
    lights: tuple[tuple[_Length, _Length, _Length], ...] = ()  # x, y and radius
    unlit: bool = False
