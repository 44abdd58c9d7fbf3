"""A journal entry as Discord messages."""

from collections.abc import Sequence

from django.urls import reverse

from paravent.engine.secrets.viewpoint import ReadLine
from paravent.store.ledger.journal import Post
from paravent.story.messages.inline_rolls import with_totals
from paravent.story.outcomes import with_times
from paravent.text.catalogue import wording
from paravent.text.posts import DISCORD, DISCORD_LIMIT
from paravent.web.hosting import permanent_origin

MOST_PARTS = 30
_ROOM_FOR_NOTE = 80  # the one that marks a repeat


def entry_parts(post: Post, lines: Sequence[ReadLine], language: str) -> list[str]:
    """These lines of it. They leave room for being struck, since no message can be added between two others."""
    origin = permanent_origin() if post.public_lines else ""
    parts = DISCORD.parts(
        with_times(with_totals(lines, language)),
        origin and origin + reverse("permalink", args=[post.id]),
        language,
        undone=post.undone,
        limit=DISCORD_LIMIT - _ROOM_FOR_NOTE,
        may_be_struck=True,
    )
    return parts if len(parts) <= MOST_PARTS else [*parts[: MOST_PARTS - 1], wording("discord.post.cut", language)]
