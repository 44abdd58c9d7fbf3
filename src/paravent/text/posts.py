"""Journal lines as a post to paste into a forum or into Discord."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from paravent.text.catalogue import wording
from paravent.text.message import Message
from paravent.text.spans import Style, one_line, spans

# Forumactif has no escape for brackets, and a forum may allow HTML and mentions.
_LOOK_ALIKES = str.maketrans("[]<>@", "［］‹›＠")

# A backslash does not stop a mention, a link, an :emoji: or an &entity; but an invisible space does.
_TRIGGERS = re.compile(r"@|:(?=[/\w])|&(?=#|\w+;)|(?<=www)\.|\.(?=[a-z]+/)", re.IGNORECASE)


@dataclass(frozen=True)
class Markup:
    escape: Callable[[str], str]
    styles: Mapping[Style, str]
    struck: str
    line: str
    frame: str

    def post(self, lines: Iterable[Message], link: str, language: str, *, undone: bool = False) -> str:
        lines = list(lines)
        texts = [text for line in lines for text in self.words(line, language, undone=undone).split("\n")]
        if undone:
            texts = [*map(self.struck.format, texts), self.styles["note"].format(wording("post.undone", language))]
        body = "\n".join(map(self.line.format, texts))
        only_words = all(line.key.startswith("message.") for line in lines)
        label = wording("message.link" if only_words else "post.link", language)
        return self.frame.format(body=body, link=link, label=label)

    def words(self, line: Message, language: str, *, undone: bool = False) -> str:
        # Strikes do not nest.
        styles = {**self.styles, "dropped": "({})"} if undone else self.styles
        return "".join(
            self._speech(text) if style == "speech" else styles.get(style, "{}").format(self.escape(one_line(text)))
            for text, style, _ in spans(line, language)
        )

    def _speech(self, text: str) -> str:
        """In italics, and with a bar before each further line, so that none can pass for a roll."""
        rows = (row.strip() for row in text.split("\n"))
        return "\n│ ".join(row and self.styles["note"].format(self.escape(row)) for row in rows)


def _inert(text: str) -> str:
    return _TRIGGERS.sub("\\g<0>\u200b", text)


def _escape_markdown(text: str) -> str:
    # A leading "1. " would begin a list.
    return re.sub(r"[\\*_~`|<>#\[\]-]|(?<=\d)\.(?= )", r"\\\g<0>", _inert(text))


BBCODE = Markup(
    escape=lambda text: _inert(text.translate(_LOOK_ALIKES)),
    styles={"name": "[b]{}[/b]", "total": "[b]{}[/b]", "dropped": "[strike]{}[/strike]", "note": "[i]{}[/i]"},
    struck="[strike]{}[/strike]",
    line="{}",
    frame="[quote]{body}\n[url={link}]{label}[/url][/quote]",
)

DISCORD = Markup(
    escape=_escape_markdown,
    styles={"name": "**{}**", "total": "**{}**", "dropped": "~~{}~~", "note": "*{}*"},
    struck="~~{}~~",
    line="> {}",
    frame="{body}\n[{label}](<{link}>)",
)
