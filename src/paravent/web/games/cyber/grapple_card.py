"""The card of a grapple: who holds whom, and what each side can do."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from paravent.engine.model.seats import Id
from paravent.engine.offers.offer import Offer
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.cyber.combat.attack import Attack
from paravent.systems.cyber.grappling.dragging import Drag
from paravent.systems.cyber.grappling.drawing import DrawInGrapple
from paravent.systems.cyber.grappling.struggling import Escape, GrappleDamage, LetGo
from paravent.systems.cyber.grappling.views import ON_A_MATE, GrapplerView, HoldView
from paravent.systems.cyber.special_attacks.disarm_and_sunder import Disarm
from paravent.systems.cyber.turns.initiative import EndTurn
from paravent.systems.cyber.views import CreatureView, PlayedView
from paravent.text.message import Value
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import say
from paravent.web.table.buttons import Button, tap_if_allowed


class Card(NamedTuple):
    holds: list[str]
    waiting: list[GrapplerView]  # those who have no buttons on it
    is_own: bool = False  # the creature being played is in it
    buttons: Iterable[Button] = ()
    folded: Iterable[Button] = ()
    end: Iterable[Button] = ()
    drags_on_map: bool = False


def grapple_cards(visit: Visit, cast: Iterable[CreatureView], actor: PlayedView | None) -> list[Card]:
    cards, met = [], set[str]()
    for creature in cast:
        if "grappling" in creature.showing and creature.id not in met and (members := _members(visit, creature.id)):
            met.update(members)
            cards.append(_card(visit, members, actor))
    return cards


def mates_of(view: Viewpoint, id: Id) -> list[Id]:
    grappler = view.get(GrapplerView, id)
    return grappler.mates if grappler else []


def _members(visit: Visit, id: str) -> dict[str, GrapplerView]:
    mates = mates_of(visit.view, id)
    ids = [id, *mates] if mates else []
    return {id: member for id in ids if (member := visit.view.get(GrapplerView, id))}


def _card(visit: Visit, members: dict[str, GrapplerView], actor: PlayedView | None) -> Card:
    holds = [_in_words(hold, members) for hold in visit.view.find(HoldView) if hold.holder in members]
    if not (actor and actor.id in members):
        return Card(holds, [*members.values()])
    others = sorted((each for each in members.values() if each.id != actor.id), key=lambda e: e.id in actor.spared)
    usual, seldom = [*_usual(visit, actor, others)], [*_seldom(visit, actor, others)]
    if len(usual) < 2:
        usual, seldom = usual + seldom, []
    return Card(
        holds,
        others if usual else [*members.values()],
        is_own=True,
        buttons=usual,
        folded=seldom,
        end=tap_if_allowed(visit, visit.offer(EndTurn, actor=actor.id)),
        drags_on_map=bool(actor.at) and visit.offer(Drag, actor=actor.id).applies,
    )


def _in_words(hold: HoldView, members: dict[str, GrapplerView]) -> str:
    key = "cyber.screen.grapple.pins" if hold.pins else "cyber.screen.grapple.holds"
    return say(key, who=members[hold.holder].name, other=members[hold.held].name)


def _usual(visit: Visit, actor: PlayedView, others: list[GrapplerView]) -> Iterator[Button]:
    yield from _buttons(visit, visit.offer(Escape, actor=actor.id))
    for other in (each for each in others if each.id not in actor.spared):
        yield from _against(visit, actor, other, named=len(others) > 1)
    yield from _buttons(visit, visit.offer(LetGo, actor=actor.id))


def _seldom(visit: Visit, actor: PlayedView, others: list[GrapplerView]) -> Iterator[Button]:
    slip = visit.offer(Escape, actor=actor.id, escape_artist=True)
    yield from _buttons(visit, slip, say("cyber.screen.grapple.slip"))
    for other in others:
        name, pair = other.name if len(others) > 1 else "", {"actor": actor.id, "target": other.id}
        if other.id in actor.spared:
            yield from _against(visit, actor, other, named=True)
            continue
        wound = visit.offer(GrappleDamage, **pair, lethal=True)
        yield from _buttons(visit, wound, say("cyber.screen.grapple.lethal"), name)
        yield from _buttons(visit, visit.offer(Disarm, **pair, weapon="fists"), name=name)
        for key in actor.weapons:
            title = visit.view.row_title("weapons", key)
            yield from _buttons(visit, visit.offer(Attack, **pair, weapon=key), title, name)
    for key in actor.weapons[:-1]:  # the last is fists
        label = say("cyber.screen.draw", weapon=visit.view.row_title("weapons", key))
        yield from _buttons(visit, visit.offer(DrawInGrapple, actor=actor.id, weapon=key), label)
    if not actor.at:
        yield from _buttons(visit, visit.offer(Drag, actor=actor.id))


def _against(visit: Visit, actor: PlayedView, other: GrapplerView, *, named: bool) -> Iterator[Button]:
    for kind in ON_A_MATE:
        yield from _buttons(visit, visit.offer(kind, actor=actor.id, target=other.id), name=other.name if named else "")


def _buttons(visit: Visit, offer: Offer, label: Value = "", name: str = "") -> list[Button]:
    """The turn's own card may have the same ones."""
    buttons = tap_if_allowed(visit, offer, label, odds=offer.do in visit.screens.stakes)
    return [replace(each, id=f"in-grapple-{each.id}", price=f"→ {name}" if name else "", key="") for each in buttons]
