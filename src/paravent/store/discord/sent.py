"""The messages that Discord has been sent."""

from django.db.models import QuerySet

from paravent.store.database.locks import writing
from paravent.store.models import Campaign, OutboxItem, SentMessage


def sent_to(campaign: Campaign, address: str) -> QuerySet[SentMessage]:
    return SentMessage.objects.filter(campaign=campaign, address=address)


def parts_of(campaign: Campaign, address: str, subject: str) -> dict[int, SentMessage]:
    return {each.part: each for each in sent_to(campaign, address).filter(subject=subject)}


def keep(item: OutboxItem, message: SentMessage, id: str, digest: str) -> None:
    """Within `writing`, once Discord has answered for it."""
    message.message_id, message.digest = id, digest
    if Campaign.objects.filter(id=message.campaign_id).exists():
        message.save()
        OutboxItem.objects.filter(id=item.pk).update(unanswered="")


def drop(message: SentMessage) -> None:
    SentMessage.objects.filter(id=message.pk).delete()


def forget(messages: QuerySet[SentMessage]) -> None:
    """They stay on Discord, and their subject may be sent anew."""
    if messages.exists():
        with writing():
            messages.delete()
