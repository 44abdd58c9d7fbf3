"""A note or a file, with those to whom it has been shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from paravent.story.attachments import AttachmentView
from paravent.story.handouts.showing import HandoutView
from paravent.story.notes.note import NoteView
from paravent.web.auth.visit import Visit


@dataclass
class Item:
    view: NoteView | AttachmentView
    handouts: list[HandoutView] = field(default_factory=list)

    @property
    def file(self) -> AttachmentView | None:
        return self.view if isinstance(self.view, AttachmentView) else None

    @property
    def everyone(self) -> bool:
        return any(each.everyone for each in self.handouts) and bool(self.view.shown.get("everyone", True))

    @property
    def holders(self) -> list[str]:
        """For a game master, the characters who were shown it, less those who have ceased to read the note."""
        readers, is_public = self.view.shown.get("to", ()), self.view.shown.get("everyone")
        shown = (id for each in self.handouts for id in (readers if each.everyone else each.to or ()))
        return list(dict.fromkeys(id for id in shown if is_public or id in readers))

    @property
    def at(self) -> int:
        return max((each.at for each in self.handouts), default=0)


def item_of(visit: Visit, id: str) -> Item | None:
    view = visit.view.get(AttachmentView, id) or visit.view.get(NoteView, id)
    return Item(view) if view else None


def items_of(visit: Visit, handouts: Iterable[HandoutView]) -> list[Item]:
    """Each once, in the order of these handouts."""
    items: dict[str, Item] = {}
    for handout in handouts:
        if item := items.get(handout.item) or item_of(visit, handout.item):
            items.setdefault(handout.item, item).handouts.append(handout)
    return list(items.values())
