"""Sealed orders: what each character means to do with a downtime."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from paravent.engine.model.base import Data
from paravent.engine.model.entities import reader_key, row_key
from paravent.engine.model.fields import Key, Refers
from paravent.engine.model.seats import Id, Seat, only
from paravent.engine.model.visibility import Knowledge, SeenByOwner, reading
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import part_of, rule
from paravent.systems.extranet.calendar import require_phase
from paravent.systems.extranet.downtime.invitations import cancel_invitations
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.bank import Payment, move
from paravent.systems.extranet.network.inventory import Goods, gain, spend
from paravent.systems.extranet.sheets import Character, Owned
from paravent.text.matching import fold
from paravent.text.message import Message, Refusal, Value, message

OrderId = Annotated[Key, Refers("order")]
Backed = Literal["conquer", "defend_sector", "sabotage", "operation"]  # those that take Influence
OrderKind = Literal[Backed, "assist", "craft", "gather", "install", "practise", "plot"]


def _without_yield(stored: Data) -> Data:
    return {name: value for name, value in stored.items() if name not in ("credits", "goods")}


class Order(Owned):
    kind = "order"
    upgrades = (_without_yield,)

    what: SeenByOwner[OrderKind]
    about: str  # a sector's id, a row's key, or a folded title
    summary: SeenByOwner[Message]
    influence: SeenByOwner[int] = 0
    side: Id = ""  # whose orders it adds up with: a megacorporation, or an Operation's leader
    lent_to: Id = ""
    backs: str = ""  # the kind of the order that a loan is for
    text: SeenByOwner[str] = ""
    # Paid when it is filed, so that nothing can be spent twice before it is carried out.
    price: int = 0
    materials: Goods = ()
    # The staff's verdict on an Operation or a plot, secret until published.
    judged: bool = False
    cost: int = 0
    speciality: bool = False
    answer: str = ""

    @model_validator(mode="after")
    def _fold_title(self) -> Self:
        """Stored titles may have letters, such as Ø, that `fold` respells."""
        if self.what in ("operation", "plot") or self.backs == "operation":
            vars(self)["about"] = fold(self.about)
        return self

    def keys(self) -> Iterable[str]:
        yield from (reader_key(self.owner), f"about:{self.about}", f"side:{self.side}")
        yield from (row_key(lot.shelf, lot.key) for lot in self.materials)
        if self.what == "install":
            yield row_key("augmentations", self.about)
        if self.for_staff and not self.judged:
            yield "to-judge"

    @property
    @reading(Knowledge.GM)
    def for_staff(self) -> bool:
        return self.what == "plot" or (self.what == "operation" and self.side == self.owner)

    @property
    def aim(self) -> tuple[str, ...]:
        """Filing an order with the same aim replaces it, so a loan never finds two orders to back."""
        return self.what, self.about, self.lent_to, self.backs

    def called(self, seat: Seat, game: Game) -> Value:
        owner = game.get(Character, self.owner)
        return message("extranet.order.by", subject=subject_of(self.summary), who=owner.named)


def subject_of(summary: Message) -> Value:
    """The sector's name or the Operation's title, as it was written."""
    inner = summary.values.get("order")
    return subject_of(inner) if isinstance(inner, Message) else summary.values["subject"]


def actions_used(orders: Iterable[Order]) -> int:
    return len([order for order in orders if order.what != "assist"])


def influence_used(orders: Iterable[Order]) -> int:
    return sum(order.influence for order in orders)


def orders_of(game: Game, owner: Id) -> list[Order]:
    return game.find(Order, reader_key(owner))


def actions_left(game: Game, owner: Character) -> int:
    return game.house.downtime_actions - actions_used(orders_of(game, owner.id))


def influence_left(game: Game, owner: Character) -> int:
    return owner.influence - influence_used(orders_of(game, owner.id))


@rule("extranet.orders")
def file(game: Game, /, owner: Character, what: OrderKind, about: str, summary: Message, **fields: Any) -> None:
    order = Order(**game.birth(Order), owner=owner.id, what=what, about=about, summary=summary, **fields)
    repeatable = what in ("craft", "gather", "practise")
    for replaced in [each for each in orders_of(game, owner.id) if each.aim == order.aim and not repeatable]:
        discard(game, replaced)
    orders = [*orders_of(game, owner.id), order]
    _require_actions(game, orders)
    if (committed := influence_used(orders)) > owner.influence:
        raise Refusal("extranet.refused.influence", who=owner.named, count=owner.influence, committed=committed)
    game.put(order)
    game.say(only(owner.id), "extranet.line.files", who=owner, order=summary)
    move(game, owner.id, "", order.price, "downtime", pays_for=order.id)
    spend(game, owner.id, order.materials)


@rule("extranet.downtime")
def _require_actions(game: Game, orders: list[Order]) -> None:
    game.cite(game.rule)
    if actions_used(orders) > game.house.downtime_actions:
        raise Refusal("extranet.refused.no-action-left", count=game.house.downtime_actions)


@part_of("extranet.orders")
def filer(game: Game, id: Id) -> Character:
    require_phase(game, "downtime")
    return game.get(Character, id)


def discard(game: Game, order: Order, memo: str = "") -> None:
    game.remove(order)
    move(game, "", order.owner, order.price, "downtime", memo)
    for payment in game.find(Payment, f"for:{order.id}"):
        game.update(payment, refunded=True)
    gain(game, order.owner, order.materials)
    if game.get(Character, order.owner).speciality:
        judge_again(game, order)


def judge_again(game: Game, part: Order) -> None:
    """Staff decide afresh on an Operation whose +1 may have rested on this participant's speciality."""
    for lead in orders_of(game, part.side) if part.what == "operation" else ():
        if lead.aim == part.aim and lead.for_staff and lead.speciality:
            game.update(lead, judged=False, speciality=False)


class WithdrawOrder(Action):
    do = "withdraw_order"
    by = By.ANYONE

    order: OrderId

    def run(self, game: Game) -> None:
        order = game.get(Order, self.order)
        withdraw_order(game, filer(game, order.owner), order)


def withdraw_order(game: Game, owner: Character, order: Order, memo: str = "") -> None:
    game.say(only(owner.id), "extranet.line.withdraws", rule="extranet.orders", who=owner, order=order.summary)
    discard(game, order, memo)
    if order.what == "operation":
        cancel_invitations(game, owner, order.about)
