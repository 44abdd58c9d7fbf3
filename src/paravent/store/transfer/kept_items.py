"""An account's library: the bundles that it keeps for one game, each under a name."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.db.models import QuerySet

from paravent.engine.model.fields import tidy
from paravent.store.database.locks import hold, writing
from paravent.store.database.notifications import wake
from paravent.store.models import NAME_LENGTH, KeptItem, Seat
from paravent.story.bundles.document import Document, written
from paravent.text.matching import fold
from paravent.text.message import Name, Refusal, message

MOST_ITEMS = 500
Kind = Literal["npc", "group", "row", "house"]


class NameTaken(Refusal):
    def __init__(self, namesake: KeptItem) -> None:
        super().__init__("bundle.refused.name-taken", name=Name(namesake.name))
        self.namesake = namesake


def items_of(seat: Seat) -> QuerySet[KeptItem]:
    """Those of its account, for its campaign's game."""
    return KeptItem.objects.filter(account_id=_account_of(seat), system_id=seat.campaign.system_id).defer("json")


def _account_of(seat: Seat) -> int:
    if not (seat.is_gm and seat.account_id):
        raise Refusal("engine.gm-only")
    return seat.account_id


@contextmanager
def _changing_library(seat: Seat) -> Iterator[None]:
    with writing():
        hold(f"library:{_account_of(seat)}")
        yield
        wake(seat.campaign, ())  # no seat has news, but the next automatic backup must be made


def keep(seat: Seat, kind: Kind, name: str, document: Document, *, replacing: str = "") -> KeptItem:
    """An item of the same kind and name is replaced only if `replacing` is its id."""
    name, text = _checked(name), written(document)
    contents = ", ".join(each.fields["name"] for each in document.bundle.characters)
    with _changing_library(seat):
        item = items_of(seat).filter(kind=kind, folded_name=fold(name)).first()
        if item and item.id != replacing and item.json != text:
            raise NameTaken(item)
        if not item and items_of(seat).count() >= MOST_ITEMS:
            raise Refusal("bundle.refused.library-full", limit=MOST_ITEMS)
        item = item or KeptItem(account_id=_account_of(seat), system_id=seat.campaign.system_id, kind=kind)
        item.name, item.folded_name, item.contents, item.json = name, fold(name), contents, text
        item.save()
        return item


def rename(seat: Seat, item: KeptItem, name: str) -> None:
    name = _checked(name)
    with _changing_library(seat):
        if namesake := items_of(seat).filter(kind=item.kind, folded_name=fold(name)).exclude(id=item.id).first():
            raise NameTaken(namesake)
        items_of(seat).filter(id=item.id).update(name=name, folded_name=fold(name))


def remove(seat: Seat, id: str) -> None:
    with _changing_library(seat):
        items_of(seat).filter(id=id).delete()


def _checked(name: str) -> str:
    name = " ".join(tidy(name).split())
    if not 0 < len(name) <= NAME_LENGTH:
        cause = message("input.too-long", limit=NAME_LENGTH) if name else message("input.missing")
        raise Refusal("input.field", field=message("field.name"), cause=cause)
    return name
