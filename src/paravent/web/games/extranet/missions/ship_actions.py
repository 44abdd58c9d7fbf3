"""What the crew of the ship whose turn it is can do, each with its odds."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.play.actions import Action
from paravent.systems.extranet.house import Game, ShipAction
from paravent.systems.extranet.network.inventory import goods_of
from paravent.systems.extranet.sheets import Character
from paravent.systems.extranet.space.crew import AUTOPILOT, Hand, hands_of, steers
from paravent.systems.extranet.space.crew_actions import AIMED
from paravent.systems.extranet.space.damage import surface_name
from paravent.systems.extranet.space.geometry import Move, after, surface_facing
from paravent.systems.extranet.space.ships import Ship
from paravent.text.message import Message, Value, message
from paravent.web.auth.visit import Visit
from paravent.web.games.extranet.missions.space_map import Plan
from paravent.web.rendering.chips import Chip, Choice, choose
from paravent.web.rendering.responses import words
from paravent.web.table.button_odds import chances
from paravent.web.table.old import Button, cause, tap

_EXTRAS = "extras"


@dataclass
class Helm:
    visit: Visit
    fight: Data
    up: Data
    ships: list[Data]
    character: str  # empty for the narrator

    @property
    def game(self) -> Game:
        return self.visit.view.game

    @cached_property
    def ship(self) -> Ship:
        return self.game.get(Ship, self.up["id"])

    @property
    def turn(self) -> str:
        return f"{self.ship.id}-{self.fight['round']}"

    @cached_property
    def query(self) -> QueryDict:
        """Choices last for one turn of one ship."""
        asked = self.visit.request.GET
        return asked if asked.get("turn_of") == self.turn else QueryDict()

    @property
    def steers(self) -> bool:
        return steers(self.game, self.ship)

    @cached_property
    def hands(self) -> Choice:
        free = [hand for hand in hands_of(self.game, self.ship) if hand.id not in self.ship.acted]
        chips = [
            Chip(hand.id, hand.name, words(Message(f"extranet.hand.{hand.post}")))
            for hand in free
            if hand.character and self.character in ("", hand.id)
        ]
        if not self.character and any(not hand.character and hand != AUTOPILOT for hand in free):
            chips.append(Chip(_EXTRAS, Message("extranet.field.extras")))
        chips = chips if self.ship.actions_left else []
        return choose(self.query, "hand", _("Who acts"), chips, chips[0].value if chips else "")

    @cached_property
    def actor(self) -> Character | None:
        return self.game.lookup(Character, self.hands.chosen)

    @cached_property
    def targets(self) -> Choice:
        foes = [ship for ship in self.ships if not ship["destroyed"] and ship["colour"] != self.up["colour"]]
        chips = [Chip(ship["id"], ship["name"], self._exposed(ship)) for ship in foes]
        return choose(self.query, "target", _("Target"), chips, chips[0].value if chips else "")

    def _exposed(self, foe: Data) -> str:
        if foe["shield"] and not foe["shield_counter"]:
            return _("shield up")
        return words(surface_name(surface_facing(foe["pose"], self.up["pose"]))) if foe["pose"] else ""

    @cached_property
    def aids(self) -> Choice:
        """The skills that the actor could declare for an advantage."""
        house, actor, chips = self.game.house, self.actor, []
        for skill in dict.fromkeys(row.aid for row in house.ship_actions.values()):
            if actor and skill and actor.has(skill) and (left := actor.uses_left(self.game, skill)) != 0:
                chips.append(Chip(skill, house.title("skills", skill), f"× {left}" if left else ""))
        chips = [Chip("none", _("None")), *chips] if chips else []
        return choose(self.query, "aid", _("Skill declared, for an advantage"), chips, "none")

    @cached_property
    def edges(self) -> Choice:
        chips = [Chip(edge, Message(f"extranet.edge.{edge}")) for edge in ("advantage", "even", "disadvantage")]
        chips = [] if self.character else [Chip("none", _("By the rules")), *chips]
        return choose(self.query, "edge", Message("extranet.field.edge"), chips, "none")

    @cached_property
    def deeds(self) -> dict[str, list[Any]]:
        """Those on offer, and the others with the reason why not."""
        tried = [self._tried("crew_action", label, **fields) for label, fields in self._candidates()]
        offered = [offer for offer, reason in tried if not reason]
        return {"offered": offered, "barred": [(offer.label, reason) for offer, reason in tried if reason]}

    def _candidates(self) -> Iterator[tuple[Value, Data]]:
        for key, row in self.game.house.ship_actions.items():
            if row.effect == "manoeuvre":
                if not self.fight["on_map"] and self.ship.autopilot and self.ship.actions_left:
                    yield _by(AUTOPILOT, row.title(key)), {"action": key, "autopilot": True}
                if self.fight["on_map"]:  # the move itself rolls it
                    continue
            if self.hands.chosen:
                yield from self._variants(key, row)

    def _variants(self, key: str, row: ShipAction) -> Iterator[tuple[Value, Data]]:
        fields = {"action": key, "actor": self.actor.id if self.actor else "", "aided": row.aid == self.aids.chosen}
        if row.effect == "repair" and self.ship.hit:
            for surface in self.ship.hit:
                label = message("extranet.part.aimed", action=row.title(key), target=surface_name(surface))
                yield label, fields | {"surface": surface}
        else:
            yield row.title(key), fields | ({"target": self.targets.chosen} if row.effect in AIMED else {})

    def _tried(self, do: str, label: Value, **fields: Any) -> tuple[Button, str]:
        fields |= {"ship": self.ship.id} | ({} if self.edges.chosen == "none" else {"edge": self.edges.chosen})
        action: Action = self.visit.system.commands[do].read(fields)
        offer, reason = tap(self.visit, do, label, **fields), cause(self.visit, action)
        if reason:
            return offer, reason
        return replace(offer, chances=chances(self.visit, action), price=self._stock(fields.get("action", ""))), ""

    def _stock(self, key: str) -> str:
        row, actor = self.game.house.ship_actions.get(key), self.actor
        lots = goods_of(row) if row and actor else ()
        return ", ".join(f"× {getattr(actor, lot.shelf).get(lot.key, 0)}" for lot in lots)

    @cached_property
    def plan(self) -> Plan | None:
        ship, house = self.ship, self.game.house
        if ship.pose is None or ship.moved or "thrusters" in ship.hit or not self.steers:
            return None
        distance, course, turn = (
            self._number("distance", 0, house.ship_reach),
            self._number("course", -180, 180),
            self._number("turn", -180, 180),
        )
        move, others = Move(10 * distance, course, turn), [s["pose"] for s in self.ships if s["id"] != ship.id]
        free_turn = 180 if ship.cleared else house.free_turn
        return Plan(ship.pose, move, after(ship.pose, move, others), 10 * house.ship_reach, free_turn)

    def _number(self, name: str, least: int, most: int) -> int:
        with suppress(ValueError):
            return min(max(int(self.query.get(name, "")), least), most)
        return 0

    @cached_property
    def moves(self) -> list[tuple[Button, str]]:
        """A sharp turn is offered once for each pilot there is."""
        plan = self.plan
        if plan is None or not (plan.move.distance or plan.move.turn):
            return []
        fields = {"distance": plan.move.distance // 10, "course": plan.move.course, "turn": plan.move.turn}
        if plan.move.sharpness <= plan.free_turn:
            return [self._tried("move_ship", Message("extranet.action.move_ship"), **fields)]
        title = self.game.house.title("ship_actions", self.game.house.manoeuvre)
        pilots = [hand for hand in hands_of(self.game, self.ship) if hand.post in ("pilot", "autopilot")]
        pilots = [hand for hand in pilots if hand == AUTOPILOT or self.character in ("", hand.id)]
        tried = [self._tried("move_ship", _by(hand, title), autopilot=hand == AUTOPILOT, **fields) for hand in pilots]
        return tried or [self._tried("move_ship", title, **fields)]

    @property
    def outlook(self) -> list[tuple[str, Value, Value]]:
        """From the end of the move: for each enemy, the surface that it shows, and the one shown to it."""
        end, foes = self.plan.end if self.plan else None, {chip.value for chip in self.targets.chips}
        return [
            (
                foe["name"],
                surface_name(surface_facing(foe["pose"], end)),
                surface_name(surface_facing(end, foe["pose"])),
            )
            for foe in self.ships
            if end and foe["id"] in foes
        ]


def _by(hand: Hand, action: Value) -> Message:
    return message("extranet.part.by", action=action, who=hand.name)
