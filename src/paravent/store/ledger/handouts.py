"""What the store keeps in step with the journal's handouts: the bytes of files, and what each seat has yet to see."""

from collections.abc import Collection, Iterable

from paravent.engine.play.journal import Change
from paravent.store.database.locks import writing
from paravent.store.database.notifications import wake
from paravent.store.models import Campaign, Seat, StoredFile
from paravent.story.attachments import Attachment
from paravent.story.handouts.showing import Handout
from paravent.story.map_pictures.picture import MapPicture, stem_of
from paravent.story.portraits.portrait import PortraitFile


def shown_key(seat: Seat) -> str:
    """Wakes the streams of a seat that is shown something."""
    return f"shown:{seat.id}"


def follow(campaign: Campaign, changes: Iterable[Change]) -> None:
    for change in changes:
        if isinstance(change.before, Attachment | PortraitFile) and not change.after:
            StoredFile.objects.filter(campaign=campaign, id=change.before.id).delete()
        elif isinstance(change.before, MapPicture) and not change.after:
            StoredFile.objects.filter(campaign=campaign, id__startswith=stem_of(change.before.id)).delete()
        elif isinstance(change.after, Handout) and not change.before:
            _deliver(campaign, change.after)


def _deliver(campaign: Campaign, handout: Handout) -> None:
    """It is noted on the seat, which every request reads anyway, so that no page has to ask."""
    seats = [seat for seat in campaign.seats.filter(is_gm=False) if seat.role.reads(handout.audience)]
    for seat in seats:
        seat.unseen_handouts.append(handout.id)
    Seat.objects.bulk_update(seats, ["unseen_handouts"])
    wake(campaign, map(shown_key, seats))


def mark_seen(seat: Seat, handouts: Collection[str]) -> None:
    with writing(seat.campaign):
        for current in Seat.objects.filter(id=seat.id):
            current.unseen_handouts = [id for id in current.unseen_handouts if id not in handouts]
            current.save(update_fields=["unseen_handouts"])
