"""Credits. Every one that moves, appears or vanishes does so through `move`, so the books always balance."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.builtin.edit_conflicts import Unchanged
from paravent.engine.model.base import Data
from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Entity, reader_key
from paravent.engine.model.fields import FILLED, CharacterId, Number, Sentence
from paravent.engine.model.seats import Id, Seat, only
from paravent.engine.model.visibility import Knowledge, Seen, SeenByOwner, SeenIf, reading
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.timers import now
from paravent.systems.extranet.character_action import CharacterAction, if_nobody
from paravent.systems.extranet.house import MOST_TYPED, Credits, Game
from paravent.systems.extranet.network import hack_points
from paravent.systems.extranet.network.contacts import among_contacts, meet, require_contact
from paravent.systems.extranet.sheets import Character, ForStaff, known_only_to
from paravent.text.message import Message, Refusal, message

Amount = Annotated[Credits, Ge(1)]
Reason = Literal["transfer", "staff", "refund", "theft", "excavator", "repairs", "downtime", "bounty", "debt", "scene"]

_SAMPLE_SECONDS = 600
_TO_PAYER = SeenIf(lambda payment, seat, game: seat.plays(payment.payer))
_TO_PAYEE = SeenIf(lambda payment, seat, game: seat.plays(payment.payee))


class Payment(Entity):
    """A party left empty is the bank, where credits appear or vanish. Names are kept as they were."""

    kind = "payment"
    addressed = True

    at: Seen[int]
    amount: Seen[int]
    reason: SeenByOwner[Reason]
    memo: SeenByOwner[str]
    staff: str  # the member of staff who entered it
    payer: Annotated[Id, _TO_PAYER]
    payer_name: SeenByOwner[str]
    payer_balance: Annotated[int, _TO_PAYER]
    payee: Annotated[Id, _TO_PAYEE]
    payee_name: SeenByOwner[str]
    payee_balance: Annotated[int, _TO_PAYEE]
    refunded: bool = False
    pays_for: Id = ""  # an order or an excavator
    takes_back: Reason | None = None  # the kind of the payment whose refund recovered this sum

    def keys(self) -> Iterable[str]:
        yield from (reader_key(party) for party in (self.payer, self.payee) if party)
        if self.pays_for:
            yield f"for:{self.pays_for}"

    @property
    @reading(Knowledge.GM)
    def hacker(self) -> Id:
        """The party whom this payment would show to be a thief."""
        if self.reason == "theft":
            return self.payee
        return self.payer if self.takes_back == "theft" else ""

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        """The victim of a theft sees only a debit."""
        if self.reason == "theft" and seat.plays(self.payer) and not seat.plays(self.payee):
            return Knowledge.SIGHT
        return known_only_to(seat, self.payer, self.payee)


class Supply(ForStaff):
    """All the credits in play, at the end of each ten minutes in which that changed."""

    kind = "supply"

    at: int
    total: int


SUPPLY_ID = "supply"  # the latest sample


def audit(game: Game) -> Iterator[Message]:
    """The books balance: what characters hold is what was minted."""
    held = sum(character.credits for character in game.find(Character))
    payments = game.find(Payment)
    minted = sum(each.amount for each in payments if each.payee) - sum(each.amount for each in payments if each.payer)
    if not held == minted == money_supply(game):
        yield message("extranet.audit.books", held=held, minted=minted, supply=money_supply(game))


def money_supply(game: Game) -> int:
    latest = game.lookup(Supply, SUPPLY_ID)
    return latest.total if latest else 0


def _change_supply(game: Game, amount: int) -> None:
    latest, time = game.lookup(Supply, SUPPLY_ID), now(game)
    if latest and latest.at // _SAMPLE_SECONDS != time // _SAMPLE_SECONDS:
        game.add(Supply, at=latest.at, total=latest.total)
    game.put(Supply(id=SUPPLY_ID, at=time, total=money_supply(game) + amount))


@part_of("extranet.bank")
def require_credits(game: Game, payer: Character, amount: int) -> None:
    if payer.credits < amount:
        raise Refusal("extranet.refused.overdraft", who=payer.named, count=payer.credits, amount=amount)


@rule("extranet.bank")
def move(
    game: Game, payer: Id, payee: Id, amount: int, reason: Reason, memo: str = "", *, pays_for: Id = ""
) -> Payment | None:
    giver, taker = game.lookup(Character, payer), game.lookup(Character, payee)
    if not amount:
        return None
    if giver:
        require_credits(game, giver, amount)
        giver = game.update(giver, credits=giver.credits - amount)
    if taker:
        taker = game.update(taker, credits=taker.credits + amount)
    if not (giver and taker):
        _change_supply(game, amount if taker else -amount)
    why = Message(f"extranet.reason.{reason}")
    if giver and reason == "theft":
        game.say(only(giver.id), "extranet.line.debited", who=giver, count=amount)
    elif giver:
        game.say(only(giver.id), "extranet.line.paid", who=giver, count=amount, other=taker or why)
    if taker:
        game.say(only(taker.id), "extranet.line.received", who=taker, count=amount, other=giver or why)
    staff = game.seat.name if game.seat.is_gm else ""
    parties = _party("payer", giver) | _party("payee", taker)
    return game.add(
        Payment, at=now(game), amount=amount, reason=reason, memo=memo, staff=staff, pays_for=pays_for, **parties
    )


def _party(role: str, party: Character | None) -> Data:
    id, name, balance = (party.id, party.name, party.credits) if party else ("", "", 0)
    return {role: id, f"{role}_name": name, f"{role}_balance": balance}


class Transfer(CharacterAction):
    do = "transfer"

    to: CharacterId
    amount: Amount
    memo: Sentence = ""

    def run(self, game: Game) -> None:
        payer, payee = game.get(Character, self.actor), game.get(Character, self.to)
        require_contact(game, payer, payee)
        move(game, payer.id, payee.id, self.amount, "transfer", self.memo)
        meet(game, payee, payer)
        hack_points.count_transfer(game, payer, payee, self.amount)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield among_contacts(game, actor, "to")
        yield Choices("amount", require=lambda game, amount: require_credits(game, actor, amount))


class AdjustCredits(GmAction):
    do = "adjust_credits"

    target: CharacterId
    amount: Annotated[Number, Ge(-MOST_TYPED), Le(MOST_TYPED)]
    memo: Annotated[Sentence, FILLED]

    def run(self, game: Game) -> None:
        if not self.amount:
            raise Unchanged
        adjust(game, self.target, self.amount, self.memo)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield if_nobody(game)
        if target := game.lookup(Character, self.target):
            yield Choices("amount", require=lambda game, amount: require_credits(game, target, -amount))


def adjust(game: Game, character: Id, amount: int, memo: str = "") -> None:
    payer, payee = ("", character) if amount > 0 else (character, "")
    move(game, payer, payee, abs(amount), "staff", memo)


class PayDebt(CharacterAction):
    do = "pay_debt"

    amount: Amount

    def run(self, game: Game) -> None:
        debtor = game.get(Character, self.actor)
        if self.amount > debtor.debt:
            raise self.fault("amount", message("input.too-large", limit=debtor.debt))
        move(game, debtor.id, "", self.amount, "debt")
        game.update(debtor, debt=debtor.debt - self.amount)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("amount", where=lambda amount: amount <= min(actor.debt, actor.credits))
