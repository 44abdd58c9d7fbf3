"""An uploaded picture or PDF. The store keeps its bytes under the same id."""

from typing import Annotated, Any, Literal

from paravent.engine.model.fields import Key, Label, Refers
from paravent.engine.model.seats import Id, Seat
from paravent.engine.model.views import View
from paravent.engine.model.visibility import Knowledge, Seen, who_sees
from paravent.engine.play.game import Game
from paravent.story.authorship import Authored

AttachmentId = Annotated[Key, Refers("attachment")]
Media = Literal["picture", "pdf"]


def attachment_key(id: Id) -> str:
    """An entity that holds a file has this key, and lists in its view's `attachments` those that a seat may open."""
    return f"attachment:{id}"


class Attachment(Authored):
    kind = "attachment"

    title: Seen[Label]
    media: Seen[Media]

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        if own := super().knowledge(seat, game):
            return own
        kinds = (kind for kind in game.system.entities.values() if "attachments" in who_sees(kind))
        views = (each.view(seat, game) for kind in kinds for each in game.find(kind, attachment_key(self.id)))
        opened = any(self.id in view.get("attachments", ()) for view in views if view)
        return Knowledge.SIGHT if opened else Knowledge.NOTHING


class AttachmentView(View, of=Attachment):
    title: str
    media: Media
