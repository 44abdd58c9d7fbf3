"""Ready opponents: sheets that a game ships, and that a game master brings in by the handful."""

import tomllib
from collections.abc import Iterable
from functools import cache
from itertools import count, islice
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from annotated_types import Ge, Le

from paravent.engine.model.base import Data
from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Character, name_key
from paravent.engine.model.fields import FieldSpec, Flag, Mark, Number, describe
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import Game
from paravent.engine.secrets.hiding import as_newcomer
from paravent.text.catalogue import is_worded
from paravent.text.message import message
from paravent.text.spans import plain

Language = Literal["fr", "en"]
READERS_LANGUAGE = message("value.language")  # each catalogue words it as its own code


class AddOpponents(GmAction):
    """A game's subclass names its file of sheets, and narrows `model` to their keys.

    Each is named by the key `GAME.opponent.MODEL`, and described in the form by `GAME.model.MODEL`.
    """

    do = "add_opponents"
    housekeeping = True
    file: ClassVar[Path]

    model: str
    copies: Annotated[Number, Ge(1), Le(10)] = 1
    hidden: Flag = False
    names_in: Annotated[Language, Mark.RARE] = "fr"

    def run(self, game: Game[Any]) -> None:
        for opponent in self.muster(game, self.model, self.copies, self.names_in, hidden=self.hidden):
            game.say(PUBLIC, "sheet.appears", name=game.put(as_newcomer(game, opponent)))

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("names_in", likely=READERS_LANGUAGE)

    @classmethod
    def muster(cls, game: Game[Any], model: str, number: int, language: Language, *, hidden: bool = False) -> list[Any]:
        kind = game.system.sheets[Character.kind]
        sheet = {
            name: _fitted(game, describe(kind)[name], value, language)
            for name, value in _sheets_in(cls.file)[model].items()
        }
        title = plain(message(f"{game.system.id}.opponent.{model}"), language)
        free = (name for n in count(1) if not game.find(kind, name_key(name := f"{title} {n}")))
        return [
            game.put(kind.read(sheet | {"name": name, "npc": True, "hidden": hidden} | game.birth(kind)))
            for name in islice(free, number)
        ]


@cache
def _sheets_in(file: Path) -> Data:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _fitted(game: Game[Any], spec: FieldSpec, value: Any, language: Language) -> Any:
    """Without the rows that the campaign has deleted, and with its freely named skills in this language."""
    if spec.shape == "row" and isinstance(value, str):
        return value if value in game.house.rows(spec.target) else ""
    if spec.shape == "row":
        kept = [key for key in value if key in game.house.rows(spec.target)]
        return {key: value[key] for key in kept} if spec.counted else kept
    if spec.shape == "scores":
        return {_skill_name(game, skill, language): score for skill, score in value.items()}
    return value


def _skill_name(game: Game[Any], skill: str, language: Language) -> str:
    key = f"{game.system.id}.opponent_skill.{skill}"
    return plain(message(key), language) if is_worded(key) else skill
