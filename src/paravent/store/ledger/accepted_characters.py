"""A seat plays the character that its player made, for as long as the acceptance stands."""

from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import Id
from paravent.engine.play.journal import Record
from paravent.store.database.notifications import seat_key, wake
from paravent.store.models import Campaign, new_id
from paravent.story.creation.draft import Acceptance


def follow(campaign: Campaign, record: Record) -> None:
    """A correction that takes an acceptance back and plays it again leaves the seats as they are."""
    before: dict[Id, Entity | None] = {}
    after: dict[Id, Entity | None] = {}
    for change in (change for each in record.with_sequels() for change in each.changes):
        if isinstance(change.entity, Acceptance):
            before.setdefault(change.entity.id, change.before)
            after[change.entity.id] = change.after
    old, new = _players(before), _players(after)
    if old == new:
        return
    for seat in campaign.seats.filter(is_gm=False):
        author = seat.role.author_key
        kept = [id for id in seat.characters if (author, id) not in old - new]
        played = kept + sorted(id for player, id in new - old if player == author and id not in kept)
        if played != seat.characters:
            seat.characters, seat.edits = played, [*seat.edits, new_id()]
            seat.save(update_fields=["characters", "edits"])
            wake(campaign, [seat_key(seat)])


def _players(entities: dict[Id, Entity | None]) -> set[tuple[str, Id]]:
    return {(each.author, each.character) for each in entities.values() if isinstance(each, Acceptance)}
