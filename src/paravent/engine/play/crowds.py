"""Among hundreds of characters, staff are given a page of them, which the ledger sorts and searches."""

from collections.abc import Sequence
from typing import Any, cast

from paravent.engine.model.entities import Character
from paravent.engine.play.game import Game
from paravent.text.name_index import NameSearch

MOST_LISTED = 60  # up to this many, every list is whole


def is_crowded(game: Game[Any]) -> bool:
    """Only for a game master, since a page that is cut before it is filtered would tell others what is hidden."""
    kind = cast(type[Character], game.system.entities[Character.kind])
    return game.seat.is_gm and kind.comes_in_crowds and game.derived(_character_count) > MOST_LISTED


def _character_count(game: Game[Any]) -> int:
    return game.ledger.count(Character.kind, "")


def page_of_crowd(game: Game[Any], typed: str, under: Sequence[str], skip: int, size: int) -> list[Character]:
    return cast(list[Character], game.ledger.by_name(Character.kind, NameSearch.typed(typed), under, skip, size))
