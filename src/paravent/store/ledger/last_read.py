"""The entry up to which each seat has read the journal."""

from paravent.engine.model.seats import Id
from paravent.store.database.locks import writing
from paravent.store.ledger import journal
from paravent.store.models import Seat


def unread(seat: Seat, size: int) -> list[Id] | None:
    """Oldest first. None for a seat that has yet to read anything."""
    number = journal.number_of(seat.campaign, seat.last_read) if seat.last_read else 0
    return journal.ids_after(seat.campaign, seat.role, number, size) if number else None


def advance(seat: Seat, entry: Id) -> bool:
    """Never goes back, whatever an old tab says. False if the seat cannot read that entry."""
    campaign, stored = seat.campaign, Seat.objects.filter(id=seat.id)
    if not journal.post(campaign, seat.role, entry):
        return False
    with writing(campaign):
        current = stored.values_list("last_read", flat=True).first() or ""
        if journal.number_of(campaign, entry) > journal.number_of(campaign, current):
            stored.update(last_read=entry)
    return True
