"""A creature's sheet in play: its skills, weapons, implants and states, each with what can be done about it."""

from typing import Any

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.systems.cyber.rolls import bonuses, title_of, total
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.skills import SKILLS
from paravent.systems.cyber.turns.fight import hindrance
from paravent.text.matching import alphabetical
from paravent.text.message import Message
from paravent.web.auth.visit import Visit
from paravent.web.games.cyber.targeted_actions import weapon_note
from paravent.web.rendering.responses import words
from paravent.web.table.old import Button, allowed, cause, link, menu, signed, tap


def kit(visit: Visit, sheet: Data) -> dict[str, Any]:
    game, id, back = visit.view.game, sheet["id"], visit.url("sheet", sheet["id"])
    creature, house, is_gm = game.get(Creature, id), game.house, visit.seat.is_gm

    def skill(key: str) -> Button:
        form = link(visit, "sneak", actor=id) if key == "stealth" else link(visit, "check", actor=id, skill=key)
        return Button(title_of(game, key), form.url, price=signed(total(bonuses(game, creature, key))))

    def hacks(key: str) -> list[Button]:
        if key in (*creature.off, *creature.stuttering):
            return menu(visit, ["restart"], id, implant=key)
        return menu(visit, [] if key in creature.isolated else ["switch_off", "stutter"], id, implant=key, next=back)

    skills = map(skill, {*creature.skills, *SKILLS})
    captive = "captive" in creature.states
    calls = (
        ["heal", "measure" if captive else "capture", "rest", "clinic"] if creature.fate != "dead" else ["bring_back"]
    )
    calls += ["release"] * captive + ["discover_tracker"] * creature.tracker
    return {
        "skills": [
            *sorted(skills, key=lambda offer: alphabetical(words(offer.label))),
            link(visit, "opposed", actor=id),
        ],
        "unable": bool(hindrance(game, creature)),
        "weapons": [(house.title("weapons", key), weapon_note(visit, sheet, key)) for key in creature.weapons(house)],
        "dropped": [house.title("weapons", key) for key in creature.lying],
        "pick_up": allowed(visit, "pick_up", actor=id),
        "implants": [
            (house.title("implants", key), _state(creature, key), hacks(key))
            for key in dict.fromkeys(creature.implants)
        ],
        "spares": [
            (
                house.title("implants", key),
                allowed(visit, "reinstall", "", f"{words(house.implants[key].price // 10)} ¤", actor=id, implant=key),
                cause(visit, visit.system.commands["reinstall"].read({"actor": id, "implant": key})),
            )
            for key in creature.spare_implants
        ],
        "weakened": [(Message(f"cyber.field.{key}"), damage) for key, damage in creature.weakened.items()],
        "states": [
            (Message(f"cyber.state.{state}"), tap(visit, "end_state", _("End it"), target=id, state=state))
            for state in creature.states
            if is_gm or state not in sheet["showing"]  # those are in the badges
        ],
        "calls": menu(visit, calls, id, next=back),
    }


def _state(creature: Creature, key: str) -> str:
    if key in creature.off:
        return _("switched off")
    return (
        _("stuttering") if key in creature.stuttering else _("isolated") if key in creature.isolated else _("connected")
    )
