"""Staff attach an order to the Operation that it was meant for, when its title or its leader is wrong."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import Any

from paravent.engine.model.choices import Choices
from paravent.engine.model.seats import Id, only
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import part_of
from paravent.systems.extranet.downtime.influence_orders import loan_summary, order_summary
from paravent.systems.extranet.downtime.invitations import cancel_invitations
from paravent.systems.extranet.downtime.orders import Order, OrderId, judge_again, orders_of, subject_of
from paravent.systems.extranet.downtime.reports import crew_of
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character
from paravent.text.message import Message, Refusal, message

_LIKENESS = 0.8  # from which two titles are taken to be one, mistyped
_SHORTEST_PART = 4  # of a title, to be recognised within a longer one


def is_for_an_operation(order: Order) -> bool:
    return "operation" in (order.what, order.backs)


def leads(order: Order) -> bool:
    return order.what == "operation" and order.for_staff


def lead_of(order: Order, orders: Sequence[Order]) -> Order | None:
    """The leader's order in the Operation for which this one counts, if there is one."""
    parts = {each.owner: each for each in orders if (each.what, each.about) == ("operation", order.about)}
    part = parts.get(order.lent_to or order.owner)
    lead = parts.get(part.side) if part else None
    return lead if lead and leads(lead) else None


def is_stray(order: Order, orders: Sequence[Order]) -> bool:
    return is_for_an_operation(order) and not lead_of(order, orders)


def operations_besides(game: Game, order: Order) -> list[Order]:
    return [each for each in game.find(Order) if leads(each) and each.id != order.id]


def likely_meant(order: Order, operations: Sequence[Order]) -> list[Order]:
    """Of the leaders' orders, those with much the same title; then, unless it leads, those of whoever it names."""
    others = [each for each in operations if each.id != order.id]
    alike = [each for each in others if _are_alike(order.about, each.about)]
    named = [] if leads(order) else [each for each in others if each.owner == (order.lent_to or order.side)]
    return [each for each in alike if each in named] or [*alike, *named]


def _are_alike(*titles: str) -> bool:
    shorter, longer = sorted(("".join(filter(str.isalnum, title)) for title in titles), key=len)
    if len(shorter) >= _SHORTEST_PART and shorter in longer:
        return True
    matcher = SequenceMatcher(None, shorter, longer)
    return matcher.quick_ratio() >= _LIKENESS and matcher.ratio() >= _LIKENESS


class AttachOrder(GmAction):
    do = "attach_order"

    order: OrderId
    to: OrderId  # the leader's order

    @part_of("extranet.operation")
    def run(self, game: Game) -> None:
        """A leader brings their participants along, and a participant the loans made to them."""
        order, lead = game.get(Order, self.order), game.get(Order, self.to)
        if not (is_for_an_operation(order) and leads(lead)):
            raise Refusal("extranet.refused.not-an-operation")
        alike = game.find(Order, f"about:{order.about}")
        if lead_of(order, alike) == lead:
            raise Refusal("extranet.refused.already-attached")
        if order.what == "assist":
            crew = {each.owner for each in crew_of(lead, game.find(Order, f"about:{lead.about}"))}
            _move_loan(game, order, lead, order.lent_to if order.lent_to in crew else lead.owner)
            return
        parts = crew_of(order, alike) if leads(order) else [order]
        for part in parts:
            _move_part(game, part, lead)
            for loan in (each for each in alike if (each.lent_to, each.backs) == (part.owner, "operation")):
                _move_loan(game, loan, lead, part.owner)

    def choices(self, game: Game) -> Iterable[Choices]:
        if order := game.lookup(Order, self.order):
            operations = operations_besides(game, order)
            meant = [each.id for each in likely_meant(order, operations)]
            yield Choices("to", among=[each.id for each in operations], rank=lambda each: each.id not in meant)
            yield Choices("to", likely=meant[0] if len(meant) == 1 else None, advice=_effect_of_moving(game, order))


def _effect_of_moving(game: Game, order: Order) -> Message:
    key = "extranet.advice.attach-leader" if leads(order) else "extranet.advice.attach"
    return message(key, who=game.get(Character, order.owner).named, order=order.summary)


def _move_part(game: Game, part: Order, lead: Order) -> None:
    owner, leader = game.get(Character, part.owner), game.get(Character, lead.owner)
    if leads(part):
        cancel_invitations(game, owner, part.about)
    if owner.speciality:
        judge_again(game, part)
    no_verdict = {"judged": False, "cost": 0, "speciality": False, "answer": ""}
    part = _moved(game, part, {"about": lead.about, "side": lead.side} | no_verdict)
    summary = order_summary("operation", subject_of(lead.summary), part.influence, None if leads(part) else leader)
    _reword(game, part, summary)


def _move_loan(game: Game, loan: Order, lead: Order, borrower: Id) -> None:
    loan = _moved(game, loan, {"about": lead.about, "lent_to": borrower})
    summary = loan_summary("operation", subject_of(lead.summary), loan.influence, game.get(Character, borrower))
    _reword(game, loan, summary)


def _moved(game: Game, order: Order, fields: dict[str, Any]) -> Order:
    """Nobody has two orders with one aim: if its owner has one there already, they become one."""
    order = game.update(order, **fields)
    twin = next((each for each in orders_of(game, order.owner) if each.aim == order.aim and each.id != order.id), None)
    if twin is None:
        return order
    if twin.side != order.side:
        raise Refusal("extranet.refused.title-taken", who=game.get(Character, order.owner).named)
    game.remove(order)
    text = "\n".join(dict.fromkeys(filter(None, (twin.text, order.text))))
    return game.update(twin, influence=twin.influence + order.influence, text=text)


def _reword(game: Game, order: Order, summary: Message) -> None:
    game.update(order, summary=summary)
    game.say(only(order.owner), "extranet.line.attached", who=game.get(Character, order.owner), order=summary)
