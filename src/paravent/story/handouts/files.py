"""Adding a file, giving it a title, and deleting it by way of the bin."""

from typing import Any

from paravent.engine.model.fields import Label
from paravent.engine.model.seats import Audience, only
from paravent.engine.play.actions import By
from paravent.engine.play.game import Game, reduced
from paravent.story.attachments import UNTITLED, Attachment, AttachmentId, Media
from paravent.story.authorship import Writing
from paravent.story.handouts.room import require_room
from paravent.story.handouts.showing import Handout, item_key
from paravent.story.handouts.titles import retitle
from paravent.text.message import Name, Refusal


class AddFile(Writing):
    """Nobody may send it: the store runs it as it keeps the bytes."""

    do = "add_file"
    by = By.RULES

    digest: str
    file_name: Label
    media: Media
    size: int

    def run(self, game: Game[Any]) -> None:
        require_room(game, self.size)
        sender = {"author": game.seat.author_key, "by_player": not game.seat.is_gm}
        _tell(game, game.add(Attachment, title=UNTITLED[self.media], **sender, **dict(self)), "file.line.added")


class _OnOwnFile(Writing):
    file: AttachmentId

    def own_file(self, game: Game[Any]) -> Attachment:
        file = game.get(Attachment, self.file)
        if not (game.seat.is_gm or file.is_by(game.seat)):
            raise Refusal("file.refused.not-yours")
        return file


class RetitleFile(_OnOwnFile):
    do = "retitle_file"

    caption: Label = ""

    def run(self, game: Game[Any]) -> None:
        file = self.own_file(game)
        if retitle(game, file, self.caption) == file:
            raise Refusal("file.refused.same-title").about("caption")


class BinFile(_OnOwnFile):
    """Nobody else can open it, until it is restored."""

    do = "bin_file"

    def run(self, game: Game[Any]) -> None:
        if (file := self.own_file(game)).binned:
            raise Refusal("file.refused.binned")
        _tell(game, file, "file.line.binned", file.readers(game))
        game.update(file, binned=True)


class RestoreFile(_OnOwnFile):
    do = "restore_file"

    def run(self, game: Game[Any]) -> None:
        file = game.update(_from_bin(self.own_file(game)), binned=False)
        _tell(game, file, "file.line.restored", file.readers(game))


class DeleteFile(_OnOwnFile):
    """The store drops its bytes, which wins their room back."""

    do = "delete_file"

    def run(self, game: Game[Any]) -> None:
        file = _from_bin(self.own_file(game))
        _tell(game, file, "file.line.deleted")
        game.remove(file, *game.find(Handout, item_key(file.id)))


def _from_bin(file: Attachment) -> Attachment:
    if not file.binned:
        raise Refusal("file.refused.not-binned")
    return file


def _tell(game: Game[Any], file: Attachment, key: str, readers: Audience = ()) -> None:
    in_full = game.line(only(*filter(None, [file.author])), key, title=Name(file.own_title))
    game.tell(reduced(in_full, game.line(readers, key, title=Name(file.title))) if readers else in_full)
