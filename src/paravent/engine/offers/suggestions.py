"""The figures that a game suggests for a character. One fills a field that is left blank, and no other."""

from collections.abc import Container
from contextlib import suppress
from typing import Any

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.fields import describe
from paravent.engine.play.game import Game
from paravent.engine.play.permissions import check_fields
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.message import Refusal, Sum


def with_suggestions(game: Game[Any], sheet: Sheet, typed: Container[str]) -> Sheet:
    for name, suggest in game.system.creation.suggestions.items():
        if name not in typed:
            sheet = sheet.changed({name: suggest(game, sheet).total})
    return sheet


def suggestions_for(viewpoint: Viewpoint, values: Data) -> dict[str, Sum]:
    """For a form as it stands. A faulty value counts as blank: it is refused when the form is sent."""
    game = unfiltered(viewpoint)
    kind = game.system.sheets[Character.kind]
    sound: Data = {}
    for name, spec in describe(kind).items():
        if values.get(name) is not None:
            with suppress(Refusal):
                check_fields(game, kind.read_so_far({name: values[name]}), [spec])
                sound[name] = values[name]
    sheet = with_suggestions(game, kind.read_so_far({"id": ""} | sound), sound)
    return {name: suggest(game, sheet) for name, suggest in game.system.creation.suggestions.items()}
