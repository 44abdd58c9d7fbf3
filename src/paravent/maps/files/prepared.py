"""What the process that prepares a map leaves for the server, which thus never loads libvips itself."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from paravent.maps.files.drawing import Drawing
from paravent.maps.files.grids import Grid, Size

Report = Callable[[float], None]  # of the share that is done


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def sent(self) -> Path:
        return self.path / "sent"

    @property
    def preview(self) -> Path:
        return self.path / "preview"

    @property
    def tiles(self) -> Path:
        return self.path / "tiles"


@dataclass(frozen=True)
class Prepared:
    """A Universal VTT file gives a drawing, and its picture is cut at once. A plain picture waits for its grid."""

    drawing: Drawing | None = None
    picture: Size | None = None
    grid: Grid | None = None
