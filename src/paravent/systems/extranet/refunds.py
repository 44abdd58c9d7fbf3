"""The staff's refund of a payment, which also takes back what it bought."""

from collections.abc import Iterable
from typing import Annotated

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Flag, Key, Refers, Sentence
from paravent.engine.model.seats import GM_ONLY, only
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import part_of
from paravent.systems.extranet.downtime.orders import Order, withdraw_order
from paravent.systems.extranet.excavators.start_and_recall import Excavator
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.bank import Payment, move
from paravent.systems.extranet.sheets import Character
from paravent.text.message import Refusal


class Refund(GmAction):
    """The bank pays back, and recovers the sum apart, so that neither statement names the other party."""

    do = "refund"

    payment: Annotated[Key, Refers("payment")]
    take_back: Flag = False
    memo: Sentence = ""

    @part_of("extranet.bank")
    def run(self, game: Game) -> None:
        payment = game.get(Payment, self.payment)
        require_refundable(game, payment)
        payer = game.get(Character, payment.payer)
        if self.take_back and payment.payee:
            _take_back(game, payment, self.memo)
        if payment.reason == "downtime":
            withdraw_order(game, payer, game.get(Order, payment.pays_for), self.memo)
        else:
            move(game, "", payer.id, payment.amount, "refund", self.memo)
        if payment.reason == "debt":
            game.update(payer, debt=payer.debt + payment.amount)
            game.say(only(payer.id), "extranet.line.owes-again", who=payer, count=payment.amount)
        if payment.reason == "excavator":
            game.remove(game.get(Excavator, payment.pays_for))
            game.say(only(payer.id), "extranet.line.returns-empty", who=payer)
        game.update(payment, refunded=True)
        key = "extranet.line.theft-refunded" if payment.reason == "theft" else "extranet.line.refunded"
        game.say(GM_ONLY, key, who=payment.payer_name, count=payment.amount)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("payment", require=require_refundable)
        if payment := game.lookup(Payment, self.payment):
            yield Choices("take_back", useful=bool(payment.payee))


@part_of("extranet.bank")
def require_refundable(game: Game, payment: Payment) -> None:
    if payment.refunded:
        raise Refusal("extranet.refused.refunded")
    if not game.lookup(Character, payment.payer):
        raise Refusal("extranet.refused.no-payer")
    if payment.takes_back:
        raise Refusal("extranet.refused.taken-back")
    if payment.reason == "downtime" and not game.lookup(Order, payment.pays_for):
        raise Refusal("extranet.refused.no-order-to-refund")
    if payment.reason == "excavator" and not game.lookup(Excavator, payment.pays_for):
        raise Refusal("extranet.refused.no-excavator-to-refund")


def _take_back(game: Game, payment: Payment, memo: str) -> None:
    payee = game.lookup(Character, payment.payee)
    if payee is None or payee.credits < payment.amount:
        # Neither a name nor a balance: a hacker's victim may be reading the screen.
        raise Refusal("extranet.refused.cannot-take-back")
    if recovered := move(game, payee.id, "", payment.amount, "staff", memo):
        game.update(recovered, takes_back=payment.reason)
