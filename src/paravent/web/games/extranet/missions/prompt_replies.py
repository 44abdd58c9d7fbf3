"""The narrator's picks in a space fight, each in one tap."""

import json
from typing import get_args

from paravent.engine.model.base import Data, label
from paravent.engine.model.fields import describe
from paravent.engine.play.prompts import Prompt
from paravent.systems.extranet.conditions import harm_in_words
from paravent.systems.extranet.space.criticals import CriticalFailure, CriticalSuccess
from paravent.systems.extranet.space.damage import CrewHarm, NameSurface, surface_name
from paravent.systems.extranet.space.geometry import Surface
from paravent.text.message import Value
from paravent.web.auth.visit import Visit
from paravent.web.table.waiting import Reply


def picks(visit: Visit, id: str) -> list[Reply]:
    game = visit.view.game
    options: list[tuple[Value, Data]] = []
    match question := game.get(Prompt, id).question:
        case NameSurface():
            options = [(surface_name(surface), {"surface": surface}) for surface in get_args(Surface)]
        case CriticalSuccess() | CriticalFailure():
            kind, field = type(question), "boon" if isinstance(question, CriticalSuccess) else "bane"
            options = [(label(kind, field, effect), {field: effect}) for effect in describe(kind)[field].choices]
        case CrewHarm():
            ailments = [(key, row) for key, row in game.house.conditions.items() if not row.quickens]
            options = [(harm_in_words(game, game.house.crew_damage, ()), {})]
            options += [(row.title(key), {"condition": key}) for key, row in ailments[:5]]
    return [Reply(words, json.dumps(reply), None) for words, reply in options]
