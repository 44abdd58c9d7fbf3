"""The map files that lie beside a scenario, and that its `import_map` steps name."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from paravent.engine.model.base import Data
from paravent.maps.files.uvtt import read_uvtt
from paravent.text.files import read_up_to
from paravent.text.message import Refusal

MOST_MEGABYTES = 5  # for all of them

KeepPicture = Callable[[bytes], str]  # returns its plan


@dataclass
class MapFiles:
    folder: Path | None = None
    keep_picture: KeepPicture | None = None  # without it, a map comes with no picture
    room: int = MOST_MEGABYTES * 10**6

    def filled_in(self, step: Data) -> Data:
        """The step, with what its file draws in place of the file's name."""
        if step.get("do") != "import_map" or "file" not in step:
            return step
        fields = dict(step)
        name = fields.pop("file")
        if not (self.folder and isinstance(name, str) and name.isprintable() and Path(name).name == name):
            raise Refusal("map-file.refused.not-beside")
        data = read_up_to(self.folder / name, self.room)
        self.room -= len(data)
        if self.room < 0:
            raise Refusal("map-file.refused.too-many", megabytes=MOST_MEGABYTES)
        file = read_uvtt(data)
        if self.keep_picture and (picture := file.picture()):
            fields["plan"] = self.keep_picture(picture)
        return {"name": Path(name).stem[:60]} | fields | {"drawing": file.drawing}
