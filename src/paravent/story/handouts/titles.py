"""The title under which players know a file."""

from typing import Any

from paravent.engine.play.game import Game
from paravent.story.attachments import UNTITLED, Attachment
from paravent.text.message import Name


def retitle(game: Game[Any], file: Attachment, title: str) -> Attachment:
    """Only those who could already open it learn its former title."""
    title = title or UNTITLED[file.media]
    if title != file.title:
        game.say(file.readers(game), "file.line.retitled", old=Name(file.title), title=Name(title))
    return game.update(file, title=title)
