"""Words, odds and entries in Discord's Markdown, in the language of whoever is being answered."""

from django.utils.translation import get_language

from paravent.discord.entry_parts import entry_parts
from paravent.store.ledger.journal import Post
from paravent.text.message import Message, Value, message
from paravent.text.numbers import percent
from paravent.text.posts import DISCORD
from paravent.web.rendering.responses import say, words
from paravent.web.table.button_odds import Chances


def text(value: Value) -> str:
    return DISCORD.words(value, get_language()) if isinstance(value, Message) else DISCORD.escape(words(value))


def sentence(key: str, /, **values: Value) -> str:
    return text(message(key, **values))


def heading(value: Value) -> str:
    return f"**{DISCORD.escape(words(value))}**"


def small(value: Value) -> str:
    return f"-# {text(value)}"


def warning(value: Value) -> str:
    return f"⚠️ {text(value)}"


def labelled(label: Value, value: Value) -> str:
    return say("page.print.entry", label=label, value=value)


def shortened(label: str, most: int) -> str:
    """Counts an emoji as two, which is the stricter of the two ways."""
    units = label.encode("utf-16-le")
    return label if len(units) <= 2 * most else units[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def odds_in_words(chances: Chances | None, most: int | None = None) -> str:
    if chances is None:
        return ""
    if chances.awaited:
        return say("page.odds.working")
    sign = "≈\u00a0" if chances.estimated or chances.margin else ""
    stakes = [f"{sign}{percent(each, get_language())} {stake}" for each, stake in (*chances.stakes, *chances.risks)]
    margin = [say("page.odds.simulated", margin=percent(chances.margin, get_language()))] if chances.margin else []
    return ", ".join([*stakes, *margin][:most])


def entry_in_words(post: Post) -> list[str]:
    return [] if post.is_silent else entry_parts(post, post.lines, get_language())
