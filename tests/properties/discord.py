"""A declaration's campaign with a webhook and a bot, and what its outbox and its commands would send to Discord."""

import json
from itertools import count
from types import SimpleNamespace

import pytest
from django.db import transaction

from paravent.discord.bot.components import message_arguments
from paravent.discord.bot.private import Private
from paravent.discord.channel import Channel
from paravent.discord.delivery import Delivery
from paravent.discord.replies.requests import Request, answer
from paravent.store import throttle
from paravent.store.discord import setup, users
from paravent.store.discord.credentials import BotToken, Webhook
from paravent.store.ledger import writing
from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import Campaign, DiscordUser, OutboxItem, Seat
from tests.discord.stand_in.errors import checked
from tests.discord.stand_in.message_shapes import MessageBody
from tests.properties.table import fresh, readers

_BOT, _WEBHOOK = BotToken("1", "bot"), Webhook("2", "webhook")
_COMMANDS = ("faire", "fiche")


class Connected:
    """Every player is linked and the game master can be mentioned, so whoever is in on a secret is known there too."""

    def __init__(self, declared):
        self.campaign, self._start = (
            Campaign.objects.create(name="Twin", system_id=declared.id),
            fresh(declared).records,
        )
        for record in self._start:
            StoredLedger(self.campaign).append(record)
        self._user_ids = {role.id: str(number) for number, role in enumerate(readers(declared), 1)}
        for role in filter(lambda each: each.id, readers(declared)):
            fields = {"id": role.id, "name": role.name, "is_gm": role.is_gm, "characters": sorted(role.characters)}
            seat = Seat.objects.create(campaign=self.campaign, **fields)
            who = {"user_id": self._user_ids[seat.id], "login": "" if seat.is_gm else users.login_of(seat)}
            DiscordUser.objects.create(campaign=self.campaign, seat=seat.id, **who)
        setup.set_webhook(self.campaign, _WEBHOOK)
        setup.set_bot(self.campaign, _BOT)
        OutboxItem.objects.all().delete()

    def sent(self, ledger, player):
        """What the channel and this player get as the ledger's entries are committed. It is then all taken back."""
        user_id, channel, private = self._user_ids[player.id], _Client(), _Client()
        with transaction.atomic():
            for record in ledger.records[len(self._start) :]:
                writing.commit(StoredLedger(self.campaign), record)
                _deliver(Channel(self.campaign, "fr", _WEBHOOK), channel)
                _deliver(Private(self.campaign, player.id, user_id, _BOT), private)
            throttle.reset()
            answers = [answer(Request(_BOT.token, "1", user_id, "", "fr", command=name)) for name in _COMMANDS]
            transaction.set_rollback(True)
        answered = [_as_sent(message_arguments(part)) for each in answers for part in each.parts]
        return {"the channel": channel.calls, "private messages": private.calls, "answers": answered}


def _deliver(destination, client):
    delivery = Delivery(destination)
    while step := delivery._begin():
        with pytest.raises(StopIteration) as ended:  # the client never makes it wait
            delivery._request(client, step).send(None)
        delivery._after_success(step, ended.value.value)


class _Client:
    """In place of hikari's."""

    def __init__(self):
        self.calls, self._ids = [], count(1)

    async def create_dm_channel(self, user):
        return SimpleNamespace(id=user)

    def __getattr__(self, name):
        async def call(*given, nonce="", **named):
            self.calls.append((name, given, _as_sent(named)))
            return SimpleNamespace(id=next(self._ids), channel_id=1)

        return call


def _as_sent(arguments):
    """Held to Discord's limits. The ids of controls are left out, like nonces, since they are keyed digests."""
    rows = json.loads(json.dumps([row.build()[0] for row in arguments.get("components", ())]))
    checked(MessageBody, {"content": arguments.get("content"), "components": rows})
    return arguments | {"components": [[each | {"custom_id": ""} for each in row["components"]] for row in rows]}
