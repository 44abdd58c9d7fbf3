"""A whole map at once, as its file draws it."""

from typing import Annotated, Any

from paravent.engine.maps.door import DoorState
from paravent.engine.maps.preparing import add_whole_map
from paravent.engine.model.fields import FILLED, Key, Label, Mark
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import Game
from paravent.maps.files.drawing import Drawing
from paravent.maps.segments import Segment


class ImportMap(GmAction):
    """It holds all that was read, so that playing it again never needs the file."""

    do = "import_map"
    housekeeping = True
    has_stakes = False

    name: Annotated[Label, FILLED]
    drawing: Drawing
    plan: Annotated[Key, Mark.RARE] = ""

    def run(self, game: Game[Any]) -> None:
        drawing = self.drawing
        doors: list[tuple[Segment, DoorState]] = [(segment, "closed") for segment in drawing.closed_doors]
        doors += [(segment, "open") for segment in drawing.open_doors]
        add_whole_map(
            game,
            name=self.name,
            width=drawing.width,
            height=drawing.height,
            plan=self.plan,
            walls=drawing.walls,
            doors=doors,
            lights=drawing.lights,
            unlit=drawing.unlit,
        )
