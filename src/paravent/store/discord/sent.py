"""The messages that Discord has been sent."""

from django.db.models import QuerySet

from paravent.store.database.locks import writing
from paravent.store.models import Campaign, OutboxItem, SentMessage


def sent_to(campaign: Campaign, address: str) -> QuerySet[SentMessage]:
    return SentMessage.objects.filter(campaign=campaign, address=address)


def parts_of(campaign: Campaign, address: str, subject: str) -> dict[int, SentMessage]:
    return {each.part: each for each in sent_to(campaign, address).filter(subject=subject)}


def keep(item: OutboxItem, message: SentMessage) -> None:
    """Discord has answered for it."""
    with writing(message.campaign):
        if Campaign.objects.filter(id=item.campaign_id).exists():
            message.save()
            OutboxItem.objects.filter(id=item.pk).update(unanswered="")


def forget(messages: QuerySet[SentMessage]) -> None:
    """They stay on Discord, and their subject may be sent anew."""
    if messages.exists():
        with writing():
            messages.delete()
