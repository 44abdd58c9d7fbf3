"""What Discord has yet to be told, in order, for the channel and for each linked seat."""

from collections.abc import Collection, Iterable, Iterator

from django.db.models import QuerySet

from paravent.engine.model.seats import ANONYMOUS, Id
from paravent.engine.model.seats import Seat as Role
from paravent.engine.play.journal import Record
from paravent.engine.secrets.viewpoint import lines_for
from paravent.store.database import sql
from paravent.store.database.locks import writing
from paravent.store.database.notifications import wake
from paravent.store.models import Campaign, DiscordSetup, DiscordUser, OutboxItem
from paravent.story.absence.nudges import LastNudge
from paravent.story.messages.stored_message import StoredMessage

CHANNEL = ""  # in place of a seat
DISCORD_KEY = "discord"  # wakes whichever server talks to Discord, and no seat

# The kinds of item. The first two name an entry.
ENTRY = "entry"
CHANGE = "change"  # it was undone, or its words were edited or withdrawn
OWED = "owed"  # what is owed may have changed
TEST = "test"


def follow(campaign: Campaign, record: Record) -> None:
    """Within the entry's transaction. A seat is sent an entry only if it reads more of it than the channel does."""
    if campaign.uses_discord:
        _insert(campaign, ((to, *item) for to, role in _readers(campaign) for item in _items(record, role)))


def _readers(campaign: Campaign) -> Iterator[tuple[str, Role]]:
    for webhook, bot in DiscordSetup.objects.filter(campaign=campaign).values_list("webhook_id", "bot_id"):
        if webhook:
            yield CHANNEL, ANONYMOUS
        if bot:
            linked = DiscordUser.objects.filter(campaign=campaign).exclude(login="").values("seat")
            yield from ((seat.id, seat.role) for seat in campaign.seats.filter(id__in=linked))


def _items(record: Record, role: Role) -> Iterator[tuple[str, str]]:
    read = [each for each in record.with_sequels() if not role.keys.isdisjoint(each.entry.audience)]
    for each in read:
        yield from ((CHANGE, id) for id in _changed_entries(each))
        if role is ANONYMOUS or lines_for(role, each.entry) != lines_for(ANONYMOUS, each.entry):
            yield ENTRY, each.entry.id
    if read or (role is ANONYMOUS and any(isinstance(change.after, LastNudge) for change in record.changes)):
        yield OWED, ""


def _changed_entries(record: Record) -> list[Id]:
    edited = (change.before for change in record.changes)
    return [*record.entry.undoes, *(said.id for said in edited if isinstance(said, StoredMessage))]


def follow_seats(campaign: Campaign, seats: Collection[str]) -> None:
    """Within `writing`. What is owed changes hands with a character, and no entry says so."""
    if campaign.uses_discord:
        _insert(campaign, ((to, OWED, "") for to, _ in _readers(campaign) if to == CHANNEL or to in seats))
        wake(campaign, [DISCORD_KEY])


def queue(campaign: Campaign, to: str, kind: str, subject: str = "") -> None:
    """For what comes of no entry."""
    with writing(campaign):
        _insert(campaign, [(to, kind, subject)])
        wake(campaign, [DISCORD_KEY])


def _insert(campaign: Campaign, items: Iterable[tuple[str, str, str]]) -> None:
    names = ("campaign_id", "to", "kind", "subject", "unanswered")
    sql.insert("store_outboxitem", names, [(campaign.id, *item, "") for item in items])


def waiting(campaign: Campaign, to: str) -> QuerySet[OutboxItem]:
    return OutboxItem.objects.filter(campaign=campaign, to=to).order_by("id")


def backlog(campaign: Campaign, to: str) -> int:
    return waiting(campaign, to).exclude(kind=OWED).count()


def with_items(campaign: Campaign) -> set[str]:
    """The channel and the seats for which something waits."""
    return set(OutboxItem.objects.filter(campaign=campaign).values_list("to", flat=True).distinct())


def is_superseded(item: OutboxItem) -> bool:
    """What is owed is told after the entries that wait, since those may have settled it."""
    later = OutboxItem.objects.filter(campaign=item.campaign_id, to=item.to, id__gt=item.pk)
    return item.kind == OWED and later.filter(kind=OWED).exists()


def note_unanswered(item: OutboxItem, message: str) -> None:
    with writing():
        OutboxItem.objects.filter(id=item.pk).update(unanswered=message)


def finish(item: OutboxItem) -> None:
    with writing():
        OutboxItem.objects.filter(id=item.pk).delete()


def skip_backlog(campaign: Campaign) -> None:
    """What is already in the channel is still struck or edited."""
    with writing(campaign):
        waiting(campaign, CHANNEL).filter(kind=ENTRY).delete()
