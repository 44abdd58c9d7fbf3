"""Reads what people paste from Discord. A refusal never repeats it."""

import re
from base64 import urlsafe_b64decode
from contextlib import suppress
from dataclasses import dataclass, field

from paravent.text.message import Refusal

_ID = r"[1-9][0-9]{16,18}"
_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    rf"/(?P<id>{_ID})/(?P<token>[\w-]{{30,200}})/?"
    rf"(?:\?(?:wait=\w+&?)?(?:thread_id=(?P<thread>{_ID}))?(?:&wait=\w+)?)?",
    re.ASCII,
)
_BOT_TOKEN = re.compile(r"(?:Bot )?(?P<token>(?P<id>[\w-]{20,40})\.[\w-]{4,20}\.[\w-]{20,130})", re.ASCII)


@dataclass(frozen=True)
class Webhook:
    id: str
    token: str = field(repr=False)
    thread: str = ""


@dataclass(frozen=True)
class BotToken:
    id: str  # the bot's, which is also its application's
    token: str = field(repr=False)


def read_webhook(pasted: str) -> Webhook:
    """The address itself is never requested."""
    if found := _WEBHOOK.fullmatch(pasted.strip()):
        return Webhook(found["id"], found["token"], found["thread"] or "")
    raise Refusal("discord.not-a-webhook")


def read_bot_token(pasted: str) -> BotToken:
    if found := _BOT_TOKEN.fullmatch(pasted.strip()):
        with suppress(ValueError):
            if re.fullmatch(_ID, id := urlsafe_b64decode(found["id"] + "==").decode()):
                return BotToken(id, found["token"])
    raise Refusal("discord.not-a-token")


def read_user_id(typed: str) -> str:
    if found := re.fullmatch(rf"(?:<@!?)?({_ID})>?", typed.strip()):
        return found[1]
    raise Refusal("discord.not-a-user-id")
