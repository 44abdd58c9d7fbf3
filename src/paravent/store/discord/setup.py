"""A campaign's webhook and bot, and the state of each."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Literal

from paravent.engine.model.seats import GM_ONLY, Id
from paravent.store.database.locks import writing
from paravent.store.database.notifications import wake
from paravent.store.discord import outbox
from paravent.store.discord.credentials import BotToken, Webhook
from paravent.store.discord.outbox import CHANNEL, DISCORD_KEY
from paravent.store.models import Campaign, DiscordSetup, OutboxItem
from paravent.text.message import Refusal

State = Literal["connected", "unreachable", "refused", "needs-thread"]
Trouble = Literal["refused", "deleted", "repeated"]

CLOSED = ("refused", "needs-thread")  # trying again cannot help
_MOST_TROUBLES = 10


def is_installed() -> bool:
    """Discord support is an optional extra."""
    return find_spec("hikari") is not None


def setup_of(campaign: Campaign) -> DiscordSetup:
    return DiscordSetup.objects.filter(campaign=campaign).first() or DiscordSetup(campaign=campaign)


def in_use() -> list[DiscordSetup]:
    return list(DiscordSetup.objects.filter(campaign__uses_discord=True).select_related("campaign"))


def served_by(token: str) -> list[DiscordSetup]:
    """Several campaigns may share a bot."""
    return list(DiscordSetup.objects.filter(bot_token=token).select_related("campaign").order_by("campaign__name"))


def webhook_of(setup: DiscordSetup) -> Webhook | None:
    return Webhook(setup.webhook_id, setup.webhook_token, setup.webhook_thread) if setup.webhook_id else None


def bot_of(setup: DiscordSetup) -> BotToken | None:
    return BotToken(setup.bot_id, setup.bot_token) if setup.bot_id else None


@contextmanager
def _changing(campaign: Campaign) -> Iterator[DiscordSetup]:
    with writing(campaign):
        yield (setup := setup_of(campaign))
        setup.save()
        campaign.uses_discord = bool(setup.webhook_id or setup.bot_id)
        campaign.save(update_fields=["uses_discord"])
        wake(campaign, [DISCORD_KEY, *GM_ONLY])


def set_language(campaign: Campaign, language: str) -> None:
    with _changing(campaign) as setup:
        setup.language = language


def set_webhook(campaign: Campaign, webhook: Webhook) -> None:
    """What waits goes to the new channel, followed by a message that shows whether it works."""
    with _changing(campaign) as setup:
        if webhook != webhook_of(setup) or setup.webhook_state in CLOSED:
            setup.webhook_id, setup.webhook_token, setup.webhook_thread = webhook.id, webhook.token, webhook.thread
            setup.webhook_channel = ""
            _queue_test(setup)
            outbox.queue(campaign, CHANNEL, outbox.OWED)


def send_test(campaign: Campaign) -> None:
    """Also tries a webhook that Discord had refused."""
    with _changing(campaign) as setup:
        if not setup.webhook_id:
            raise Refusal("discord.no-webhook")
        _queue_test(setup)


def _queue_test(setup: DiscordSetup) -> None:
    setup.webhook_state = ""
    outbox.waiting(setup.campaign, CHANNEL).filter(kind=outbox.TEST).delete()
    outbox.queue(setup.campaign, CHANNEL, outbox.TEST)


def remove_webhook(campaign: Campaign) -> None:
    with _changing(campaign) as setup:
        setup.webhook_id = setup.webhook_token = setup.webhook_thread = setup.webhook_channel = ""
        setup.webhook_state, setup.troubles = "", []
        outbox.waiting(campaign, CHANNEL).delete()


def set_bot(campaign: Campaign, bot: BotToken) -> None:
    """Players who were linked before are told what they have come to owe meanwhile."""
    with writing(campaign):
        with _changing(campaign) as setup:
            if bot != bot_of(setup) or setup.bot_state in CLOSED:
                setup.bot_id, setup.bot_token, setup.bot_state, setup.bot_name = bot.id, bot.token, "", ""
        outbox.follow_seats(campaign, set(campaign.seats.values_list("id", flat=True)))


def remove_bot(campaign: Campaign) -> None:
    with _changing(campaign) as setup:
        setup.bot_id = setup.bot_token = setup.bot_state = setup.bot_name = ""
        OutboxItem.objects.filter(campaign=campaign).exclude(to=CHANNEL).delete()


def note_webhook(campaign: Campaign, webhook: Webhook, state: State, channel: str = "") -> None:
    """Says nothing of another that has been pasted meanwhile."""
    still = {"webhook_token": webhook.token, "webhook_thread": webhook.thread}
    _note(campaign, still, webhook_state=state, **({"webhook_channel": channel} if channel else {}))


def note_bot(campaign: Campaign, bot: BotToken, state: State, name: str = "") -> None:
    _note(campaign, {"bot_token": bot.token}, bot_state=state, **({"bot_name": name} if name else {}))


def _note(campaign: Campaign, still: dict[str, str], **values: str) -> None:
    outdated = DiscordSetup.objects.filter(campaign=campaign, **still).exclude(**values)
    if outdated.exists():
        with writing(campaign):
            outdated.update(**values)
            wake(campaign, [DISCORD_KEY, *GM_ONLY])


def note_trouble(campaign: Campaign, trouble: Trouble, entry: Id) -> None:
    with writing(campaign):
        for setup in DiscordSetup.objects.filter(campaign=campaign).exclude(webhook_id=""):
            setup.troubles = [*setup.troubles, [trouble, entry, int(time.time())]][-_MOST_TROUBLES:]
            setup.save(update_fields=["troubles"])
            wake(campaign, GM_ONLY)


def dismiss_troubles(campaign: Campaign) -> None:
    with _changing(campaign) as setup:
        setup.troubles = []
