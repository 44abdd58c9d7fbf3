"""Attacker, target, weapon: each weapon is a button that shows its odds, and rolls when tapped."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from paravent.engine.model.base import Data
from paravent.engine.model.fields import describe
from paravent.systems.epsilon.attack import Attack
from paravent.systems.epsilon.dodge import Dodge
from paravent.systems.epsilon.house import House, Weapon
from paravent.systems.epsilon.lineup import EndTurn
from paravent.text.message import Refusal, Value
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import refused, send
from paravent.web.games.epsilon.defences import how_defended
from paravent.web.rendering.responses import words
from paravent.web.table.button_odds import Chances, chances
from paravent.web.table.fights import are_allies
from paravent.web.table.offers import cause

Choices = list[tuple[str | int, Value]]


@dataclass(frozen=True)
class Option:
    name: str
    label: Value
    choices: Choices
    chosen: str | int


@dataclass(frozen=True)
class WeaponButton:
    key: str
    title: Value
    damage: str
    chances: Chances | None = None
    cause: str = ""  # why it cannot be used now


@require_POST
@seated
def attack(visit: Visit) -> HttpResponse:
    try:
        chosen = _chosen(visit, visit.request.POST)
        return send(visit, _fitted(visit.view.game.house, chosen), visit.url("table"))
    except Refusal as refusal:
        return refused(visit, refusal)


def _chosen(visit: Visit, choices: QueryDict) -> Data:
    return DeclaredForm(visit, Attack, describe(Attack).values(), choices).values()


def _fitted(house: House, chosen: Data) -> Attack:
    """The options are set once for all the buttons, so each weapon takes only those that suit it."""
    weapons = [house.weapons[key] for name in ("weapon", "second_weapon") if (key := chosen.get(name)) in house.weapons]
    suits = {
        "ammunition": any(chosen.get("ammunition") in weapon.ammunition for weapon in weapons),
        "scope": any(weapon.ranged for weapon in weapons),
        "kilograms": any(weapon.per_kilogram for weapon in weapons),
        "zone": any(weapon.area for weapon in weapons),
        "second_target": len(weapons) > 1,
    }
    return Attack.read({name: value for name, value in chosen.items() if suits.get(name, True)})


def attack_panel(visit: Visit, actor: Data, cast: list[Data], choices: QueryDict, *, fighting: bool) -> dict[str, Any]:
    house: House = visit.view.game.house
    others = [each for each in cast if each is not actor and each["condition"] != "dead"]
    targets = sorted(others, key=lambda each: (are_allies(actor, each), each["condition"] == "unconscious"))
    no_dodge, no_pass = (cause(visit, kind(actor=actor["id"])) for kind in (Dodge, EndTurn))
    if idle := no_dodge or (fighting and no_pass):  # down, or out of turn: no choice would help
        return {"targets": targets, "idle": idle, "may_dodge": not no_dodge}
    try:
        chosen = _chosen(visit, choices)
    except Refusal:
        chosen = {}
    threats = [each for each in targets if not are_allies(actor, each) and each["condition"] != "unconscious"]
    if fighting and len(threats) == 1 and not any(each["id"] == chosen.get("target") for each in targets):
        chosen["target"] = threats[0]["id"]  # so that the attack takes one tap
    target = next((each for each in targets if each["id"] == chosen.get("target")), None)
    keys = list(dict.fromkeys([*actor["gear"], *(key for key, weapon in house.weapons.items() if weapon.natural)]))
    weapons = {key: house.weapons[key] for key in keys}
    options = _options(house, weapons, targets, chosen)
    buttons = [_button(visit, chosen | {"actor": actor["id"], "weapon": key}, target) for key in keys]
    causes = {button.cause for button in buttons}
    return {
        "targets": targets,
        "target": target,
        "ally": target and are_allies(actor, target),
        "may_treat": target and visit.seat.is_gm and (target["bleeding"] or target["condition"] == "unconscious"),
        "buttons": buttons,
        "cause": causes.pop() if len(causes) == 1 else "",
        "may_pass": not no_pass,
        "estimated": any(button.chances and button.chances.estimated for button in buttons),
        "chosen": chosen,
        "options": options,
        "has_options": chosen.get("target_dodges") or any(each.chosen != each.choices[0][0] for each in options),
        "zone": [
            each for each in visit.characters if each["id"] != chosen.get("target") and each["condition"] != "dead"
        ]
        if visit.seat.is_gm and any(weapon.area for weapon in weapons.values())
        else [],
        "defence": target and how_defended(visit, target),
    }


def _options(house: House, weapons: dict[str, Weapon], targets: list[Data], chosen: Data) -> list[Option]:
    """Only those that one of the attacker's weapons can use."""
    none: Choices = [("", "—")]
    numbers: Choices = [(number, number) for number in range(11)]
    fitting = [key for key in house.ammunition if any(key in weapon.ammunition for weapon in weapons.values())]
    offered: dict[str, Choices] = {
        "attack_penalty": numbers,
        "defence_bonus": numbers,
        "ammunition": none + [(key, house.title("ammunition", key)) for key in fitting],
        "scope": numbers if any(weapon.ranged for weapon in weapons.values()) else [],
        "kilograms": [(kg, kg) for kg in range(1, 21) if any(weapon.per_kilogram for weapon in weapons.values())],
        "second_weapon": none + [(key, weapon.title(key)) for key, weapon in weapons.items() if weapon.one_handed],
        "second_target": none + [(each["id"], each["name"]) for each in targets if chosen.get("second_weapon")],
    }
    return [
        Option(name, Attack.label(name), choices, chosen.get(name, choices[0][0]))
        for name, choices in offered.items()
        if len(choices) > 1
    ]


def _button(visit: Visit, chosen: Data, target: Data | None) -> WeaponButton:
    house: House = visit.view.game.house
    key = chosen["weapon"]
    weapon = house.weapons[key]
    damage = f"{house.weapons[weapon.adds_to].damage}+{weapon.damage}" if weapon.adds_to else weapon.damage
    shown = (key, weapon.title(key), damage.replace("-", "−"))
    if target is None:
        return WeaponButton(*shown)
    try:
        action = _fitted(house, chosen)
    except Refusal as refusal:
        return WeaponButton(*shown, cause=words(refusal.message))
    # The others in a zone change nothing of the target's own chances.
    return WeaponButton(*shown, chances(visit, action.model_copy(update={"zone": None})), cause(visit, action))
