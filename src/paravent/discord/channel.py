"""The campaign's channel, reached by a webhook. It is told only what someone with no seat may read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import hikari
from hikari.impl import RESTClientImpl

from paravent.discord.destination import Destination, Wanted
from paravent.discord.entry_parts import entry_parts
from paravent.discord.mentions import mentions_due, strangers_view
from paravent.discord.reminders import forget_settled
from paravent.engine.model.seats import ANONYMOUS
from paravent.store.discord import outbox, setup
from paravent.store.discord.credentials import Webhook
from paravent.store.discord.setup import State, Trouble
from paravent.store.ledger import journal
from paravent.store.models import Campaign, OutboxItem
from paravent.text.catalogue import wording
from paravent.text.message import Name, message
from paravent.text.posts import DISCORD

# By Discord's error code.
_CLOSED: dict[int, State] = {
    10003: "refused",  # unknown channel: the thread has been deleted
    10015: "refused",  # unknown webhook
    50027: "refused",  # invalid webhook token
    160005: "refused",  # the thread is locked
    220001: "needs-thread",  # the channel is a forum
}


class Text(NamedTuple):
    content: str
    mentioned: tuple[int, ...] = ()


@dataclass(frozen=True)
class Channel(Destination[Text]):
    campaign: Campaign
    language: str
    webhook: Webhook

    @property
    def to(self) -> str:
        return outbox.CHANNEL

    @property
    def address(self) -> str:
        return f"webhook {self.webhook.id} {self.webhook.thread}"

    def wanted(self, item: OutboxItem) -> Iterator[Wanted[Text]]:
        if item.kind == outbox.OWED:
            yield from self._mentions()
        elif item.kind == outbox.TEST:
            words = DISCORD.words(message("discord.post.test", name=Name(self.campaign.name)), self.language)
            yield Wanted(f"test {item.pk}", [Text(words)], may_edit=False)
        elif (post := journal.post(self.campaign, ANONYMOUS, item.subject)) and post.public_lines:
            parts = [Text(part) for part in entry_parts(post, post.public_lines, self.language)]
            yield Wanted(post.id, parts, may_post=item.kind == outbox.ENTRY and not post.housekeeping)

    def _mentions(self) -> Iterator[Wanted[Text]]:
        view = strangers_view(self.campaign)
        due = list(mentions_due(self.campaign, view))
        forget_settled(self.campaign, self.address, view, [each.subject for each in due])
        for each in due:
            text = Text(each.text(self.campaign, self.language), (int(each.user_id),))
            yield Wanted(each.subject, [text], may_edit=False)

    def client(self, rest: hikari.RESTApp) -> RESTClientImpl:
        return rest.acquire()

    async def post(self, client: RESTClientImpl, part: Text, nonce: str, *, is_repeat: bool) -> hikari.Message:
        """A webhook takes no nonce and cannot read its channel, so a repeat says that it may be one."""
        note = f"\n-# {wording('discord.post.repeat', self.language)}" if is_repeat else ""
        return await client.execute_webhook(
            int(self.webhook.id),
            self.webhook.token,
            part.content + note,
            thread=self._thread,
            mentions_everyone=False,
            user_mentions=list(part.mentioned) or False,
            role_mentions=False,
        )

    async def edit(self, client: RESTClientImpl, message: int, part: Text) -> hikari.Message:
        return await client.edit_webhook_message(
            int(self.webhook.id),
            self.webhook.token,
            message,
            part.content,
            thread=self._thread,
            mentions_everyone=False,
            user_mentions=False,
            role_mentions=False,
        )

    async def delete(self, client: RESTClientImpl, message: int) -> None:
        await client.delete_webhook_message(int(self.webhook.id), self.webhook.token, message, thread=self._thread)

    @property
    def _thread(self) -> hikari.UndefinedOr[int]:
        return int(self.webhook.thread) if self.webhook.thread else hikari.UNDEFINED

    def closed_by(self, error: hikari.HTTPResponseError) -> State | None:
        return "refused" if isinstance(error, hikari.UnauthorizedError) else _CLOSED.get(error.code)

    def note_state(self, state: State, message: hikari.Message | None = None) -> None:
        setup.note_webhook(self.campaign, self.webhook, state, str(message.channel_id) if message else "")

    def note_trouble(self, trouble: Trouble, item: OutboxItem) -> None:
        setup.note_trouble(self.campaign, trouble, item.subject)
