"""A creature's sheet in play: its skills, weapons, implants and states, each with what can be done about it."""

from dataclasses import replace
from typing import Any

from django import template

from paravent.engine.model.views import SheetView
from paravent.systems.cyber.alert.doubt import Sneak
from paravent.systems.cyber.checks import Check, Opposed
from paravent.systems.cyber.combat.picking_up import PickUp
from paravent.systems.cyber.recovery.rest_and_clinic import Reinstall
from paravent.systems.cyber.views import PlayedView
from paravent.text.matching import alphabetical
from paravent.text.message import signed
from paravent.web.auth.visit import Visit
from paravent.web.games.cyber.afflictions import state_in_words
from paravent.web.games.cyber.targeted_actions import weapon_note
from paravent.web.rendering.responses import words
from paravent.web.table.buttons import Button, cause, link, menu, tap_if_allowed

register = template.Library()

_HACKS = ("restart", "switch_off", "stutter")


@register.filter
def state_for(state: str, visit: Visit) -> str:
    return state_in_words(visit.view, state)


@register.simple_tag
def kit_of(visit: Visit, sheet: SheetView) -> dict[str, Any]:
    creature = visit.view.get(PlayedView, sheet.id)
    assert creature
    id, back = creature.id, visit.url("sheet", creature.id)
    implants = dict.fromkeys(creature.implants)
    spares = [(key, visit.offer(Reinstall, actor=id, implant=key)) for key in creature.spare_implants]
    custody = "measure" if "captive" in creature.states else "capture"
    calls = (
        "damage",
        "afflict",
        "heal",
        "poison",
        custody,
        "rest",
        "clinic",
        "bring_back",
        "release",
        "discover_tracker",
    )
    return {
        "creature": creature,
        "skills": [*_skills(visit, creature), link(visit, visit.offer(Opposed, actor=id))],
        "unable": bool(visit.offer(Check, actor=id).refusal),
        "weapons": [(key, weapon_note(visit, creature, key)) for key in creature.weapons],
        "pick_up": tap_if_allowed(visit, visit.offer(PickUp, actor=id)),
        "implants": [(key, menu(visit, _HACKS, id, implant=key, next=back)) for key in implants],
        "spares": [(key, tap_if_allowed(visit, offer), cause(offer)) for key, offer in spares],
        "calls": menu(visit, calls, id, next=back),
    }


def _skills(visit: Visit, creature: PlayedView) -> list[Button]:
    check, sneak = visit.offer(Check, actor=creature.id), visit.offer(Sneak, actor=creature.id)
    buttons = (
        replace(link(visit, sneak if key == "stealth" else check.also(skill=key), title), price=signed(bonus))
        for key, (title, bonus) in creature.skill_bonuses.items()
    )
    return sorted(buttons, key=lambda button: alphabetical(words(button.label)))
