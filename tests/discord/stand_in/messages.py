"""A message as Discord keeps it."""

from dataclasses import dataclass, field
from itertools import count

from tests.discord.stand_in import mentions
from tests.discord.stand_in.errors import Refused, invalid
from tests.discord.stand_in.message_shapes import BUTTON, EPHEMERAL, LOADING, MENU

MOMENT = "2026-01-01T00:00:00+00:00"


@dataclass(eq=False)
class Message:
    id: int
    channel: int
    author: object = field(repr=False)  # a webhook or a bot
    at: float = field(repr=False)
    only_for: object = field(default=None, repr=False)  # the one user who sees an ephemeral message
    nonce: object = field(default=None, repr=False)
    content: str = ""
    embeds: list = field(default_factory=list, repr=False)
    rows: list = field(default_factory=list, repr=False)
    pinged: set = field(default_factory=set)  # when it was posted, since an edit notifies nobody
    versions: list = field(default_factory=list, repr=False)  # its content, each time that it was written
    loading: bool = False
    deleted: bool = False

    @property
    def text(self):
        """With its embeds."""
        return "\n".join(filter(None, [self.content, *(part for embed in self.embeds for part in embed.words())]))

    @property
    def controls(self):
        return [each for row in self.rows for each in row.components]

    @property
    def buttons(self):
        """The labels of those that can be pressed."""
        return [each.label for each in self.controls if each.type == BUTTON and not each.disabled]

    @property
    def options(self):
        menus = (each for each in self.controls if each.type == MENU and not each.disabled)
        return [option.label for menu in menus for option in menu.options]

    def write(self, body):
        """What the body leaves out stays as it was."""
        given = body.model_fields_set
        content = (body.content or "").strip() if "content" in given else self.content
        embeds = (body.embeds or []) if "embeds" in given else self.embeds
        rows = (body.components or []) if "components" in given else self.rows
        if not (content or embeds or rows):
            raise Refused(50006, "an empty message")
        if body.content and not body.allowed_mentions:
            raise invalid("allowed_mentions", "left out, which Discord takes as leave to notify whoever is named")
        if body.content and not self.versions:
            self.pinged = mentions.pinged(content, body.allowed_mentions)
        self.content, self.embeds, self.rows, self.loading = content, embeds, rows, False
        self.versions.append(content)

    def as_json(self):
        ids = count(1)
        rows = [
            {"type": 1, "id": next(ids), "components": [_dumped(each) | {"id": next(ids)} for each in row.components]}
            for row in self.rows
        ]
        return {
            "id": str(self.id),
            "channel_id": str(self.channel),
            "author": self.author.as_json(),
            "type": 0,
            "content": self.content,
            "embeds": list(map(_dumped, self.embeds)),
            "components": rows,
            "flags": EPHEMERAL * bool(self.only_for) + LOADING * self.loading,
            "timestamp": MOMENT,
            "edited_timestamp": MOMENT if len(self.versions) > 1 else None,
            "attachments": [],
            "tts": False,
            "pinned": False,
        } | ({} if self.nonce is None else {"nonce": self.nonce})


def require_flags(body, allowed):
    if body.flags & ~allowed:
        raise invalid("flags", f"only {allowed} can be set here")


def _dumped(shape):
    return shape.model_dump(exclude_none=True)
