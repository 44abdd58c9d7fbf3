"""Characters whom the players cannot see yet."""

from collections.abc import Sequence
from typing import Any, TypeVar

from paravent.engine.model.entities import Character
from paravent.engine.model.seats import GM_ONLY, PUBLIC
from paravent.engine.play.game import Game, known_parts, reduced

C = TypeVar("C", bound=Character)


def reveal(game: Game[Any], character: C) -> C:
    character = game.get(type(character), character.id)
    if character.hidden:
        character = game.update(character, hidden=False)
        game.say(PUBLIC, "sheet.appears", name=character)
    return character


def come_to_light(game: Game[Any], involved: Sequence[C]) -> Sequence[C]:
    """Nobody stays hidden in an exchange with someone whom the players can see."""
    if all(character.hidden for character in involved):
        return involved
    return [reveal(game, character) for character in involved]


def tell_in_part(game: Game[Any], key: str, who: Sequence[Character]) -> None:
    """A line about several characters, from which each player's copy leaves out those whom they do not know of."""
    seen = [character for character in who if not character.hidden]
    parts = [(GM_ONLY, [*who]), *known_parts(game, seen)]
    forms = [game.line(audience, key, who=named) for audience, named in parts if named]
    if forms:
        game.tell(reduced(*forms))
