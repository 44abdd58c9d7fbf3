"""What the creature being played can do: to a target or to a square."""

from collections.abc import Iterator
from typing import Any, get_args

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from paravent.engine.model.base import Data, label
from paravent.maps.squares import Square
from paravent.systems.cyber.combat.attack import Attack
from paravent.systems.cyber.combat.cover_and_flanking import Concealment, Cover, situation_of
from paravent.systems.cyber.combat.movement import Move, Withdraw, routes_of, stride
from paravent.systems.cyber.combat.opportunity import watchers
from paravent.systems.cyber.sheet import Creature
from paravent.text.message import Value
from paravent.web.auth.visit import Visit
from paravent.web.rendering.chips import Chip, Choice, choose
from paravent.web.rendering.responses import words
from paravent.web.rendering.sentences import filled
from paravent.web.table.old import Button, allowed, are_allies, cause, is_down, link

_AIDS = ("rouse", "dig_out", "smother")
_EDGES = ("flanking", "higher_ground")
_DISTANCES = (1, 2, 4, 8, 12, 20, 40)


def _ways(attacker: Creature, off_hand: str) -> dict[str, tuple[str, Value, Data]]:
    ways: dict[str, tuple[str, Value, Data]] = {
        "single": ("attack", _("One attack"), {}),
        "full": ("attack", Attack.label("full"), {"full": True}),
        "double_tap": ("attack", label(Attack, "mode", "double_tap"), {"mode": "double_tap"}),
        "burst": ("attack", label(Attack, "mode", "burst"), {"mode": "burst"}),
        "two_weapons": ("attack", _("Two weapons"), {"off_hand": off_hand}),
        "charge": ("charge", label(Attack, "action", "charge"), {}),
        "coup": ("coup_de_grace", label(Attack, "action", "coup_de_grace"), {}),
    }
    pointless = {"burst": "burst_fire" not in attacker.traits, "two_weapons": not off_hand}
    return {name: way for name, way in ways.items() if not pointless.get(name)}


def _off_hand(visit: Visit, attacker: Creature, keys: list[str], query: QueryDict, order: Data) -> Choice:
    """Among the weapons that could strike this target, light ones first. Fists are left to the full form."""
    weapons = visit.view.game.house.weapons
    one_handed = [key for key in keys if key != "fists" and not weapons[key].two_handed]
    usable = [key for key in one_handed if not cause(visit, Attack.read(order | {"weapon": key}))]
    paired = [key for key in usable if len(usable) > 1 or attacker.carried.count(key) > 1]
    chips = [Chip(key, weapons[key].title(key)) for key in sorted(paired, key=lambda key: not weapons[key].light)]
    return choose(query, "off_hand", Attack.label("off_hand"), chips, chips[0].value if chips else "")


def against(visit: Visit, actor: Data, target: Data, query: QueryDict) -> dict[str, Any]:
    game, pair = visit.view.game, {"actor": actor["id"], "target": target["id"]}
    attacker, house = game.get(Creature, actor["id"]), game.house
    mapped = bool(actor["at"] and target["at"])
    stated = [] if mapped else _stated(query)
    order = pair | {each.name: _typed(each) for each in stated if each.chosen not in ("", "none")}
    keys = [key for key in attacker.weapons(house) if not house.weapons[key].bursts]

    def refusals(do: str, fields: Data) -> dict[str, str]:
        return {key: cause(visit, visit.system.commands[do].read(order | fields | {"weapon": key})) for key in keys}

    second = _off_hand(visit, attacker, keys, query, order)
    ways = {name: (*way, refusals(way[0], way[2])) for name, way in _ways(attacker, second.chosen).items()}
    possible = [Chip(name, text) for name, (_do, text, _fields, causes) in ways.items() if not all(causes.values())]
    way = choose(query, "way", _("How"), possible, possible[0].value if possible else "single")
    do, _text, fields, causes = ways[way.chosen]
    return {
        "facts": list(_facts(visit, attacker, target)) if mapped else [],
        "name": target["name"],
        # In a brawl, each is against the others for as long as they stand.
        "ally": are_allies(actor, target) and (not attacker.brawling or is_down(visit, target["id"])),
        "choices": [way, *[second] * ("off_hand" in fields)],
        "circumstances": stated,
        "in_force": [
            _squares(int(each.chosen)) if each.name == "distance" else each.label
            for each in stated
            if each.chosen != "none"
        ],
        "cause": "" if possible else causes[keys[0]],
        "weapons": [
            offer
            for key in keys
            for offer in allowed(
                visit,
                do,
                house.title("weapons", key),
                weapon_note(visit, actor, key),
                odds=True,
                **order,
                **fields,
                weapon=key,
            )
        ],
        "moves": [offer for do in _AIDS for offer in allowed(visit, do, odds=True, **pair)],
        "form": link(visit, do, **order),
    }


def _typed(choice: Choice) -> str | int | bool:
    return int(choice.chosen) if choice.name == "distance" else choice.chosen == "yes" or choice.chosen


def _stated(query: QueryDict) -> list[Choice]:
    def of(name: str, values: tuple[str, ...]) -> Choice:
        return choose(query, name, Attack.label(name), [Chip(v, label(Attack, name, v)) for v in values], "none")

    distances = [Chip("none", "—"), *(Chip(str(squares), squares) for squares in _DISTANCES)]
    yes_or_no = [Chip("none", _("No")), Chip("yes", _("Yes"))]
    return [
        choose(query, "distance", Attack.label("distance"), distances, "none"),
        of("cover", get_args(Cover)[:-1]),
        of("concealment", get_args(Concealment)),
        *(choose(query, name, Attack.label(name), yes_or_no, "none") for name in _EDGES),
    ]


def _squares(count: int) -> str:
    return ngettext("%(count)s square", "%(count)s squares", count) % {"count": count}


def _facts(visit: Visit, attacker: Creature, target: Data) -> Iterator[str]:
    game = visit.view.game
    defender, fists = game.get(Creature, target["id"]), game.house.weapons["fists"]
    far = situation_of(game, attacker, defender, fists.model_copy(update={"category": "ranged"}))
    yield _squares(far.distance)
    for name in ("cover", "concealment"):
        if (value := getattr(far, name)) != "none":
            yield words(label(Attack, name, value))
    near = situation_of(game, attacker, defender, fists)
    yield from (words(Attack.label(name)) for name in _EDGES if getattr(near, name))


def weapon_note(visit: Visit, bearer: Data, key: str) -> str:
    weapon, left = visit.view.game.house.weapons[key], bearer["loaded"].get(key)
    return f"{weapon.damage}" if left is None else f"{weapon.damage} · {left}/{weapon.magazine}"


def toward(visit: Visit, actor: Data, square: Square, *, free: bool) -> list[Button]:
    game, id = visit.view.game, actor["id"]
    mover, offers = game.get(Creature, id), []
    if free and mover.at:
        route = routes_of(game, mover, 2 * stride(game, mover)).get(square)
        foes = dict.fromkeys(
            foe.name for left in (route.squares[:-1] if route else ()) for foe in watchers(game, mover, left)
        )
        cost = _squares(route.cost) if route else ""
        risk = " · " + filled(_("provokes %(names)s"), {"names": ", ".join(foes)}) if foes else ""
        offers += allowed(visit, "step", actor=id, to=square.name) + allowed(
            visit, Move.do, "", cost + risk, actor=id, to=square.name
        )
        if not route:
            offers += allowed(visit, "run", "", _("no Dexterity bonus to AC"), actor=id, to=square.name)
        offers += allowed(visit, Withdraw.do, "", _("and leave the fight"), actor=id, to=square.name)
        offers += allowed(visit, Withdraw.do, "", _("and stay in the fight"), actor=id, to=square.name, stays=True)
    if visit.seat.is_gm:
        offers += [
            *(allowed(visit, "place", "", actor["name"], target=id, at=square.name) if free and mover.at else ()),
            link(visit, "explosion", at=square.name),
        ]
    return offers


def no_way_out(visit: Visit, actor: Data, square: Square) -> str:
    """Why a withdrawal to this square cannot also leave the fight."""
    leaving = Withdraw(actor=actor["id"], to=square.name)
    return "" if cause(visit, leaving.model_copy(update={"stays": True})) else cause(visit, leaving)
