"""Each chase under way: its lead, its last round, and what the seat's side may do. And how the latest ended."""

from collections.abc import Iterator
from typing import Any

from paravent.systems.gumshoe.abilities.teamwork import Cooperate
from paravent.systems.gumshoe.chases.pace_swerve_and_wheel import Lower, Raise, Swerve, TakeTheWheel, UrbanSurvival
from paravent.systems.gumshoe.chases.passengers import SetPassengers
from paravent.systems.gumshoe.chases.ram_jump_and_escape import Jump, Ram, SuddenEscape
from paravent.systems.gumshoe.chases.sealed_spends import ChaseSpend
from paravent.systems.gumshoe.combat.attack import Attack
from paravent.systems.gumshoe.house import House
from paravent.systems.gumshoe.views import AgentView, ChaseView, FighterView, Party, SealedView
from paravent.web.auth.visit import Visit
from paravent.web.games.gumshoe.buttons import Move, if_allowed, most_spent, spend_buttons, with_spends
from paravent.web.rendering.responses import say
from paravent.web.table.buttons import Button, cause, link, menu, tap_if_allowed, tap_or_link

_MANOEUVRES = (Raise, Lower, Swerve, SuddenEscape, UrbanSurvival)
_GM_MOVES = ("chase_round", "change_course", "chase_investigation", "add_pursuer", "drop_pursuer", "end_chase")
# The better margin wins a round that both pass, so a sure success is not the last spend worth making.
_PAST_A_SURE_SUCCESS = 4


def chases(visit: Visit) -> list[dict[str, Any]]:
    return [
        {
            "chase": chase,
            "abilities": dict.fromkeys(side.ability for side in chase.parties),
            "track": range(chase.maximum + 1),
            "sides": [_side(visit, chase, side, who) for side in chase.parties for who in _seen(visit, side.driver)],
            "seating": list(_seating(visit, chase)) if visit.seat.is_gm else [],
            "moves": menu(visit, _GM_MOVES, chase=chase.id),
        }
        for chase in visit.view.find(ChaseView, "running")
    ]


def ended_chases(visit: Visit) -> Iterator[dict[str, Any]]:
    for chase in visit.view.find(ChaseView, "just-ended"):
        party = [id for side in reversed(chase.parties) for id in (side.driver, *side.passengers)]
        yield {"chase": chase, "down": [who for who in _seen(visit, *party) if who.out_of_action]}


def _seen(visit: Visit, *ids: str) -> list[FighterView]:
    return [who for id in ids if (who := visit.view.get(FighterView, id))]


def _seating(visit: Visit, chase: ChaseView) -> Iterator[Button]:
    for driver in _seen(visit, chase.pursuer, chase.runner):
        offer = visit.offer(SetPassengers, driver=driver.id)
        if offer.applies and offer.field("passengers").offers_any:
            yield link(visit, offer, say("gumshoe.screen.chase.passengers", name=driver.name))


def _side(visit: Visit, chase: ChaseView, side: Party, driver: FighterView) -> dict[str, Any]:
    sealed = next((each for each in visit.view.find(SealedView, f"in:{chase.id}") if each.owner == driver.id), None)
    aboard, fields = _seen(visit, *side.passengers), {"actor": driver.id, "chase": chase.id}
    riders = [(who, list(_rider_moves(visit, chase, side, who.id))) for who in aboard]
    card = {"role": side.role, "vehicle": side.vehicle, "who": driver, "sealed": sealed, "riders": riders}
    stopped = driver.out_of_action or driver.held_by_throat
    if stopped and any(map(visit.view.seat.plays, (driver.id, *side.passengers))):
        # The rules accept such a one's spend, but only to lose the chase on it.
        reliefs: list[Button] = []
        for who in aboard:
            text = say("gumshoe.screen.chase.takes-wheel", name=who.name)
            reliefs += tap_if_allowed(visit, visit.offer(TakeTheWheel, **fields, to=who.id), text)
        why = "gumshoe.line.cannot-go-on" if driver.out_of_action else "gumshoe.refused.held-by-throat"
        return card | {"cause": say(why, who=driver.name), "reliefs": reliefs}
    if sealed or not (agent := visit.view.get(AgentView, driver.id)):
        return card
    seal = visit.offer(ChaseSpend, **fields)
    if seal.refusal:
        return card | {"cause": cause(seal)}
    return card | {
        "pool": most_spent(seal),
        "spends": spend_buttons(visit, seal, f"seal-{chase.id}-{driver.id}", beyond=_PAST_A_SURE_SUCCESS),
        "form": link(visit, seal),
        "moves": list(_driver_moves(visit, chase, side, agent)),
    }


def _driver_moves(visit: Visit, chase: ChaseView, side: Party, driver: AgentView) -> Iterator[Move]:
    fields = {"actor": driver.id, "chase": chase.id}
    for kind in _MANOEUVRES:
        yield from if_allowed(visit, visit.offer(kind, **fields))
    yield from _shots(visit, driver, side.opponents)
    yield from with_spends(visit, visit.offer(Ram, **fields))
    yield from with_spends(visit, visit.offer(Jump, **fields))
    yield from _grenade(visit, chase, driver)
    if not side.on_foot:
        yield from menu(visit, ("hand_over", "flat_tyre"), driver.id, chase=chase.id)


def _rider_moves(visit: Visit, chase: ChaseView, side: Party, id: str) -> Iterator[Move]:
    if (rider := visit.view.get(AgentView, id)) and not rider.out_of_action:
        yield from _shots(visit, rider, side.opponents)
        yield from _grenade(visit, chase, rider)
        yield from with_spends(visit, visit.offer(Jump, actor=id, chase=chase.id))
        yield from if_allowed(visit, visit.offer(UrbanSurvival, actor=id, chase=chase.id))
        yield from tap_or_link(visit, visit.offer(Cooperate, actor=id, leader=side.driver, ability=side.ability))


def _shots(visit: Visit, shooter: AgentView, targets: list[str]) -> Iterator[Move]:
    """With the weapon in hand, paid for from Shooting or else from the chase pool."""
    for target in _seen(visit, *targets) if visit.view.house(House).weapons[shooter.wielded].ranged else ():
        text = say("gumshoe.screen.chase.shoot-at", name=target.name)
        shot = visit.offer(Attack, actor=shooter.id, target=target.id, weapon=shooter.wielded)
        yield from with_spends(visit, shot, text) or with_spends(visit, shot.also(pay_with="chase"), text)


def _grenade(visit: Visit, chase: ChaseView, who: AgentView) -> list[Button]:
    return menu(visit, ["throw_grenade"], who.id, chase=chase.id) if any(who.devices.values()) else []
