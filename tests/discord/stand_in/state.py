"""All that the stand-in knows: one Discord server, with its people, bots, webhooks and messages."""

import secrets
from base64 import b64encode
from dataclasses import dataclass, field
from itertools import count

from tests.discord.stand_in.errors import Refused
from tests.discord.stand_in.messages import Message


class Clock:
    """It moves only when a test says so, so a busy machine misses no deadline."""

    now = 0.0

    def advance(self, seconds):
        self.now += seconds


@dataclass(eq=False)
class Account:
    id: int
    name: str

    def as_json(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "global_name": None, "avatar": None}


@dataclass(eq=False)
class User(Account):
    locale: str = "fr"
    accepts_private: bool = True
    in_server: bool = True


@dataclass(eq=False)
class Webhook(Account):
    channel: int = 0
    token: str = field(default_factory=lambda: secrets.token_urlsafe(51))
    deleted: bool = False

    @property
    def url(self):
        return f"https://discord.com/api/webhooks/{self.id}/{self.token}"


@dataclass(eq=False)
class Bot(Account):
    """Its application has the same id."""

    token: str = ""
    commands: dict = field(default_factory=dict)  # by name
    sessions: list = field(default_factory=list)
    logins: int = 0
    resumes: int = 0

    @property
    def connected(self):
        return any(session.connection for session in self.sessions)

    def new_token(self):
        named = b64encode(str(self.id).encode()).decode().rstrip("=")
        self.token = f"{named}.{secrets.token_urlsafe(4)}.{secrets.token_urlsafe(28)}"

    def as_json(self):
        return super().as_json() | {"bot": True, "mfa_enabled": False, "flags": 0}


class State:
    def __init__(self):
        self.clock = Clock()
        self._ids = count(1_400_000_000_000_000_001)
        self.guild, self.channel = self.new_id(), self.new_id()
        self.users, self.bots, self.webhooks, self.messages = {}, {}, {}, {}  # by id
        self.interactions = {}  # by token
        self.private_channels = {}  # id: (bot, user)
        self.received, self.breaches = [], []
        self.offline = False

    def new_id(self):
        return next(self._ids)

    def bot_with(self, token):
        return next((bot for bot in list(self.bots.values()) if bot.token == token), None)

    def private_channel(self, bot, user):
        for id, pair in list(self.private_channels.items()):
            if pair == (bot, user):
                return id
        self.private_channels[id := self.new_id()] = (bot, user)
        return id

    def post(self, channel, author, body, **details):
        """Without a body, it is the message that says that a bot is thinking."""
        message = Message(self.new_id(), channel, author, self.clock.now, loading=body is None, **details)
        if body is not None:
            message.write(body)
        self.messages[message.id] = message
        return message

    def kept(self):
        return [message for message in list(self.messages.values()) if not message.deleted]

    def message(self, id, among):
        found = next((each for each in among if str(each.id) == id and not each.deleted), None)
        if not found:
            raise Refused(10008)
        return found
