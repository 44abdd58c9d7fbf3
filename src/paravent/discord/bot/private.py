"""A linked player's private messages: what they owe, and the lines that the channel is not told."""

from collections.abc import Iterator
from dataclasses import dataclass

import hikari
from django.utils import translation
from hikari.impl import RESTClientImpl

from paravent.discord.bot.components import message_arguments
from paravent.discord.destination import Destination, Wanted
from paravent.discord.entry_parts import entry_parts
from paravent.discord.reminders import forget_refused, forget_settled, subject_of
from paravent.discord.replies.layout import Part, parts_of
from paravent.discord.replies.owed import owing_reply
from paravent.discord.replies.wording import sentence, small
from paravent.engine.secrets.owed import owed_by_seat
from paravent.store.discord import outbox, sent, setup, users
from paravent.store.discord.credentials import BotToken
from paravent.store.discord.setup import State, Trouble
from paravent.store.ledger import journal
from paravent.store.models import Campaign, OutboxItem, Seat
from paravent.story.absence.nudges import nudged_at
from paravent.story.housekeeping import is_silent
from paravent.text.posts import packed
from paravent.web.auth.seat_context import SeatContext

_channels: dict[tuple[str, str], int] = {}  # by bot and user: Discord limits how fast they are opened


@dataclass(frozen=True)
class Private(Destination[Part]):
    campaign: Campaign
    seat: str
    user_id: str
    bot: BotToken

    @property
    def to(self) -> str:
        return self.seat

    @property
    def address(self) -> str:
        return f"{self.bot.id} {self.user_id} {self.seat}"

    def _linked_seat(self) -> Seat | None:
        """Asked before each message, since the seat may have changed hands while it waited."""
        seat = Seat.objects.select_related("campaign", "account").filter(id=self.seat).first()
        user = seat and users.user_of(seat)
        return seat if user and user.login and user.user_id == self.user_id else None

    def wanted(self, item: OutboxItem) -> list[Wanted[Part]]:
        seat = self._linked_seat()
        if seat is None:
            return []
        with translation.override(language := users.user_of(seat).language):
            return list(self._owed(seat, item) if item.kind == outbox.OWED else _lines(seat, item, language))

    def _owed(self, seat: Seat, item: OutboxItem) -> Iterator[Wanted[Part]]:
        """The first that they have not been told of, since its odds take time."""
        context = SeatContext(seat)
        owed = {
            subject_of(each, nudged_at(context.view, each.key, each.character)): each
            for each in owed_by_seat(context.view)
        }
        forget_settled(self.campaign, self.address, context.view, owed)
        if not users.user_of(seat).trouble:
            forget_refused(self.campaign, self.address)
        for subject, owing in owed.items():
            if not sent.parts_of(self.campaign, self.address, subject):
                reply = owing_reply(context, owing, f"{item.pk} {subject}")
                nudge = [sentence("bot.nudged")] if nudged_at(context.view, owing.key, owing.character) else []
                # Only the last part has the controls, which then show the rest.
                yield Wanted(
                    subject, parts_of(reply.under(small(seat.campaign.name), *nudge), [seat])[-1:], may_edit=False
                )
                return

    def client(self, rest: hikari.RESTApp) -> RESTClientImpl:
        return rest.acquire(self.bot.token, hikari.TokenType.BOT)

    async def _channel(self, client: RESTClientImpl) -> int:
        pair = self.bot.id, self.user_id
        if pair not in _channels:
            _channels[pair] = (await client.create_dm_channel(int(self.user_id))).id
        return _channels[pair]

    async def post(self, client: RESTClientImpl, part: Part, nonce: str, *, is_repeat: bool) -> hikari.Message:
        return await client.create_message(await self._channel(client), nonce=nonce, **message_arguments(part))

    async def edit(self, client: RESTClientImpl, message: int, part: Part) -> hikari.Message:
        return await client.edit_message(await self._channel(client), message, **message_arguments(part))

    async def delete(self, client: RESTClientImpl, message: int) -> None:
        await client.delete_message(await self._channel(client), message)

    def closed_by(self, error: hikari.HTTPResponseError) -> State | None:
        """A player who refuses private messages closes nothing: each is given up, and the game master is told."""
        return "refused" if isinstance(error, hikari.UnauthorizedError) else None

    def note_state(self, state: State, message: hikari.Message | None = None) -> None:
        if state == "refused":
            setup.note_bot(self.campaign, self.bot, state)
        elif message and (seat := self._linked_seat()):
            users.note_trouble(seat, "")

    def note_trouble(self, trouble: Trouble, item: OutboxItem) -> None:
        if trouble == "refused" and (seat := self._linked_seat()):
            users.note_trouble(seat, trouble)


def _lines(seat: Seat, item: OutboxItem, language: str) -> Iterator[Wanted[Part]]:
    post = journal.post(seat.campaign, seat.role, item.subject)
    if post is None:
        return
    lines = [line for line in post.lines if line not in post.public_lines and not is_silent(line)]
    texts = packed([small(seat.campaign.name), *entry_parts(post, lines, language)]) if lines else []
    yield Wanted(post.id, [*map(Part, texts)], may_post=item.kind == outbox.ENTRY and not post.housekeeping)
