"""What the game master can bring on one creature from the table: damage, a condition, or the end of one."""

import json
from typing import Any

from paravent.engine.model.seats import Id
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.cyber.afflictions.afflict import lasting_conditions, offered_conditions
from paravent.systems.cyber.house import House
from paravent.systems.cyber.stat_block.conditions import state_title
from paravent.systems.cyber.views import CreatureView
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import say, words
from paravent.web.table.buttons import Button


def state_in_words(view: Viewpoint, state: str) -> str:
    return words(state_title(view.house(House), state))


def afflictions(visit: Visit, creature: CreatureView) -> dict[str, Any]:
    """The buttons ask the rules nothing, since anyone but the dead may be given any of these."""
    house = visit.view.house(House)
    titles = {state: state_in_words(visit.view, state) for state in lasting_conditions(house)}
    in_order = sorted(offered_conditions(house), key=lambda state: alphabetical(titles[state]))
    held = [state for state in creature.shown["states"] if state in titles]
    return {
        "who": creature,
        "impose": [_button(visit, "afflict", titles[state], state, targets=[creature.id]) for state in in_order],
        "lift": [
            _button(visit, "end_state", say("cyber.screen.lift", state=titles[state]), state, target=creature.id)
            for state in held
        ],
        "forms": [
            Button(visit.view.command(do).title(), visit.url("do", do, targets=[creature.id]))
            for do in ("damage", "poison", "drown")
        ],
    }


def _button(visit: Visit, do: str, label: str, state: str, **whom: Id | list[Id]) -> Button:
    return Button(label, visit.url("do", do), json.dumps(whom | {"state": state}), f"{do}-{state}")
