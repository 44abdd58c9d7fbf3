"""What the crew of the ship whose turn it is can do, each with its odds."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import QueryDict

from paravent.engine.offers.offer import Offer, offer
from paravent.engine.offers.options import FieldOffer, Option
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.space.crew import AUTOPILOT
from paravent.systems.extranet.space.crew_actions import CrewAction
from paravent.systems.extranet.space.damage_and_shields import surface_name
from paravent.systems.extranet.space.geometry import Move, after, surface_facing
from paravent.systems.extranet.space.movement import MoveShip
from paravent.systems.extranet.space.views import OwnShipView, ShipView, SpaceFightView
from paravent.systems.extranet.views import AccountView
from paravent.text.message import Message, Value, message
from paravent.web.auth.visit import Visit
from paravent.web.games.extranet.missions.ship_cards import ships_in
from paravent.web.games.extranet.missions.space_map import Plan
from paravent.web.rendering.chips import Chip, Choice, choose
from paravent.web.rendering.responses import say, words
from paravent.web.table.buttons import Button, cause, tap

_NONE = "none"


@dataclass
class Helm:
    visit: Visit
    view: Viewpoint  # the narrator's, or one character's
    fight: SpaceFightView
    ship: OwnShipView

    @property
    def turn(self) -> str:
        return f"{self.ship.id}-{self.fight.round}"

    @cached_property
    def query(self) -> QueryDict:
        """Choices last for one turn of one ship."""
        asked = self.visit.request.GET
        return asked if asked.get("turn_of") == self.turn else QueryDict()

    @cached_property
    def _acting(self) -> Offer:
        return offer(self.view, CrewAction, ship=self.ship.id)

    def _choose(self, name: str, label: Value, chips: list[Chip]) -> Choice:
        return choose(self.query, name, label, chips, chips[0].value if chips else "")

    @cached_property
    def hands(self) -> Choice:
        actors = self._acting.field("actor")
        extras = [Chip("extras", actors.blank)] if actors.blank else []
        return self._choose("hand", say("extranet.screen.space.who-acts"), [*_chips(actors), *extras])

    @cached_property
    def _actor(self) -> AccountView | None:
        return self.view.get(AccountView, self.hands.chosen)

    @cached_property
    def targets(self) -> Choice:
        return self._choose("target", say("field.target"), _chips(self._acting.field("target")))

    @cached_property
    def aids(self) -> Choice:
        aids = self._actor.aids.items() if self._actor else ()
        chips = [Chip(key, self.view.row_title("skills", key), f"× {left}" if left else "") for key, left in aids]
        none = Chip(_NONE, say("extranet.screen.space.no-aid"))
        return self._choose("aid", say("extranet.screen.space.aid"), chips and [none, *chips])

    @cached_property
    def edges(self) -> Choice:
        edge = self._acting.field("edge")
        usual = Chip(_NONE, say("extranet.screen.space.by-the-rules"))
        chips = [usual, *_chips(edge)] if "edge" in self._acting.specs else []
        return self._choose("edge", edge.title, chips)

    def _tried(self, label: Value, deed: Offer, note: Value = "") -> tuple[Button, str]:
        """With the reason why not, if there is one."""
        deed = deed.also(edge=self.edges.chosen) if self.edges.chosen not in ("", _NONE) else deed
        return replace(tap(self.visit, deed, label, odds=not deed.refusal), price=words(note)), cause(deed)

    @cached_property
    def deeds(self) -> dict[str, list[Any]]:
        acting = self._acting.also(actor=self._actor.id) if self._actor else self._acting
        tried = [each for action in acting.field("action").offered for each in self._ways(acting, action)]
        offered = [button for button, reason in tried if not reason]
        return {"offered": offered, "barred": [(button.label, reason) for button, reason in tried if reason]}

    def _ways(self, acting: Offer, action: Option) -> Iterator[tuple[Button, str]]:
        deed = acting.also(action=action.value)
        if deed.field("autopilot").useful and self.ship.actions_left:
            yield self._tried(_by(AUTOPILOT.name, action.title), deed.without("actor").also(autopilot=True))
        if not self.hands.chosen:
            return
        aided = deed.field("aided").hint in (chip.label for chip in self.aids.chips if chip.value == self.aids.chosen)
        deed = deed.also_if_useful(target=self.targets.chosen, aided=aided)
        if not deed.field("surface").needed:
            yield self._tried(action.title, deed, action.note)
            return
        for surface in deed.field("surface").offered:
            label = message("extranet.part.aimed", action=action.title, target=surface.title)
            yield self._tried(label, deed.also(surface=surface.value), action.note)

    @cached_property
    def _moving(self) -> Offer:
        return offer(self.view, MoveShip, ship=self.ship.id)

    @cached_property
    def plan(self) -> Plan | None:
        ship = self.ship
        if ship.pose is None or not self._moving.applies:
            return None
        course, turn = (self._number(name, -180, 180) for name in ("course", "turn"))
        move = Move(10 * self._number("distance", 0, ship.reach), course, turn)
        others = [each.pose for each in ships_in(self.view, self.fight) if each.pose and each.id != ship.id]
        return Plan(ship.pose, move, after(ship.pose, move, others), 10 * ship.reach, ship.free_turn)

    def _number(self, name: str, least: int, most: int) -> int:
        with suppress(ValueError):
            return min(max(int(self.query.get(name, "")), least), most)
        return 0

    @cached_property
    def moves(self) -> list[tuple[Button, str]]:
        """A sharp turn is offered once for each pilot there is."""
        if self.plan is None or not ((move := self.plan.move).distance or move.turn):
            return []
        moving = self._moving.also(distance=move.distance // 10, course=move.course, turn=move.turn)
        by = moving.field("autopilot")
        ways: list[tuple[Value, Offer]] = [(_by(by.blank, by.hint), moving)] if by.blank else []
        if by.hint and by.useful:
            ways.append((_by(AUTOPILOT.name, by.hint), moving.also(autopilot=True)))
        return [self._tried(label, way) for label, way in ways or [(by.hint, moving)]]

    @property
    def outlook(self) -> Iterator[tuple[str, Value, Value]]:
        """From the end of the move: for each enemy, the surface that it shows, and the one shown to it."""
        for foe in (self.view.get(ShipView, chip.value) for chip in self.targets.chips):
            if self.plan and foe and foe.pose:
                theirs, ours = surface_facing(foe.pose, self.plan.end), surface_facing(self.plan.end, foe.pose)
                yield foe.name, surface_name(theirs), surface_name(ours)


def _chips(field: FieldOffer) -> list[Chip]:
    return [Chip(each.value, each.title, words(each.note)) for each in field.offered]


def _by(who: Value, action: Value) -> Message:
    return message("extranet.part.by", action=action, who=who)
