"""A creature's sheet in play: its skills, weapons, implants and states, each with what can be done about it."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from paravent.engine.model.views import SheetView
from paravent.systems.cyber.alert.doubt import Sneak
from paravent.systems.cyber.checks import Check, Opposed
from paravent.systems.cyber.combat.stances import EndState
from paravent.systems.cyber.combat.weapon_handling import PickUp
from paravent.systems.cyber.recovery.rest_and_clinic import Reinstall
from paravent.systems.cyber.views import PlayedView
from paravent.text.matching import alphabetical
from paravent.text.message import Message
from paravent.web.auth.visit import Visit
from paravent.web.games.cyber.targeted_actions import weapon_note
from paravent.web.rendering.responses import words
from paravent.web.table.buttons import Button, allowed, cause, link, menu, signed, tap

_HACKS = ("restart", "switch_off", "stutter")


def kit(visit: Visit, sheet: SheetView) -> dict[str, Any]:
    creature, title = visit.view.get(PlayedView, sheet.id), visit.view.row_title
    assert creature
    id, back = creature.id, visit.url("sheet", creature.id)
    spares = [(key, visit.offer(Reinstall, actor=id, implant=key)) for key in creature.spare_implants]
    custody = "measure" if "captive" in creature.states else "capture"
    return {
        "skills": [*_skills(visit, creature), link(visit, visit.offer(Opposed, actor=id))],
        "unable": bool(visit.offer(Check, actor=id).refusal),
        "weapons": [(title("weapons", key), weapon_note(visit, creature, key)) for key in creature.weapons],
        "dropped": [title("weapons", key) for key in creature.lying],
        "pick_up": allowed(visit, visit.offer(PickUp, actor=id)),
        "implants": [
            (title("implants", key), _state(creature, key), menu(visit, _HACKS, id, implant=key, next=back))
            for key in dict.fromkeys(creature.implants)
        ],
        "spares": [(title("implants", key), allowed(visit, offer), cause(offer)) for key, offer in spares],
        "weakened": [(Message(f"cyber.field.{key}"), damage) for key, damage in creature.weakened.items()],
        "states": [
            (Message(f"cyber.state.{state}"), visit.seat.is_gm and _ending(visit, creature, state))
            for state in creature.states
            if visit.seat.is_gm or state not in creature.showing  # those are in the badges
        ],
        "calls": menu(
            visit, ("heal", custody, "rest", "clinic", "bring_back", "release", "discover_tracker"), id, next=back
        ),
    }


def _ending(visit: Visit, creature: PlayedView, state: str) -> Button:
    return tap(visit, visit.offer(EndState, target=creature.id, state=state), _("End it"))


def _skills(visit: Visit, creature: PlayedView) -> list[Button]:
    check, sneak = visit.offer(Check, actor=creature.id), visit.offer(Sneak, actor=creature.id)
    buttons = (
        replace(link(visit, sneak if key == "stealth" else check.also(skill=key), title), price=signed(bonus))
        for key, (title, bonus) in creature.skill_bonuses.items()
    )
    return sorted(buttons, key=lambda button: alphabetical(words(button.label)))


def _state(creature: PlayedView, key: str) -> str:
    if key in creature.off:
        return _("switched off")
    return (
        _("stuttering") if key in creature.stuttering else _("isolated") if key in creature.isolated else _("connected")
    )
