"""The orders that take Influence: the struggle for sectors, Operations, and loans."""

from typing import Annotated

from annotated_types import Ge

from paravent.engine.model.fields import FILLED, CharacterId, Characters, Count, Label, Prose
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import rule
from paravent.systems.extranet.downtime.invitations import cancel_invitations, invite
from paravent.systems.extranet.downtime.orders import Backed, file, filer
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character, Corporation, Sector, SectorId
from paravent.text.matching import fold
from paravent.text.message import Message, Refusal, Value, message


def _aim(what: Backed, subject: Value) -> Message:
    return message(f"extranet.order.{what}", subject=subject)


def order_summary(what: Backed, subject: Value, influence: int, leader: Character | None = None) -> Message:
    aim = _aim(what, subject)
    aim = message("extranet.order.of", order=aim, other=leader.named) if leader else aim
    return message("extranet.order.with", order=aim, count=influence)


def loan_summary(what: Backed, subject: Value, influence: int, borrower: Character) -> Message:
    return message("extranet.order.assist", order=_aim(what, subject), other=borrower.named, count=influence)


def subject_of(summary: Message) -> Value:
    """The sector's name or the Operation's title, as it was written."""
    inner = summary.values.get("order")
    return subject_of(inner) if isinstance(inner, Message) else summary.values["subject"]


def with_subject(summary: Message, subject: Value) -> Message:
    inner = summary.values.get("order")
    changed = {"order": with_subject(inner, subject)} if isinstance(inner, Message) else {"subject": subject}
    return Message(summary.key, {**summary.values, **changed})


class _SectorOrder(Action):
    by = By.ACTOR

    actor: CharacterId
    sector: SectorId
    influence: Count  # none at all, if others lend it

    def parties(self, game: Game) -> tuple[Character, Sector]:
        return filer(game, self.actor), game.get(Sector, self.sector)

    def file(self, game: Game, what: Backed) -> None:
        owner, sector = self.parties(game)
        summary = order_summary(what, sector.named, self.influence)
        file(game, owner, what, sector.id, summary, influence=self.influence, side=owner.corporation or owner.id)


class Conquer(_SectorOrder):
    do = "conquer"

    def run(self, game: Game) -> None:
        require_conquerable(game, *self.parties(game))
        self.file(game, "conquer")


@rule("extranet.conquest")
def require_conquerable(game: Game, owner: Character, sector: Sector) -> None:
    game.cite(game.rule)
    if not owner.corporation:
        raise Refusal("extranet.refused.no-corporation", who=owner.named)
    if sector.opening_holder and _faction(game, sector.opening_holder) == _faction(game, owner.corporation):
        raise Refusal("extranet.refused.same-faction", sector=sector.named).about("sector")


def _faction(game: Game, id: Id) -> str:
    corporation = game.lookup(Corporation, id)
    return (corporation and fold(corporation.faction)) or id


class DefendSector(_SectorOrder):
    do = "defend_sector"

    def run(self, game: Game) -> None:
        game.cite("extranet.defence")
        self.file(game, "defend_sector")


class Sabotage(_SectorOrder):
    do = "sabotage"

    def run(self, game: Game) -> None:
        _require_held(game, self.parties(game)[1])
        self.file(game, "sabotage")


@rule("extranet.sabotage")
def _require_held(game: Game, sector: Sector) -> None:
    game.cite(game.rule)
    if not sector.opening_holder:
        raise Refusal("extranet.refused.free-sector", sector=sector.named).about("sector")


class Operation(Action):
    do = "operation"
    by = By.ACTOR

    actor: CharacterId
    name: Annotated[Label, FILLED]
    influence: Count
    text: Prose = ""
    leader: CharacterId = ""  # to take an active part in their Operation of that name
    invited: Characters = ()

    def run(self, game: Game) -> None:
        owner, leader = filer(game, self.actor), game.get(Character, self.leader or self.actor)
        leads = leader.id == owner.id
        if self.invited and not leads:
            raise Refusal("extranet.refused.not-the-leader").about("invited")
        summary = order_summary("operation", self.name, self.influence, None if leads else leader)
        game.cite("extranet.operation")
        file(
            game, owner, "operation", fold(self.name), summary, influence=self.influence, side=leader.id, text=self.text
        )
        if not leads:  # it may replace one that they led
            cancel_invitations(game, owner, self.name)
        for id in self.invited:
            invite(game, owner, self.name, game.get(Character, id))


class Assist(Action):
    """It never looks at the other's orders, so it can tell nothing of them."""

    do = "assist"
    by = By.ACTOR

    actor: CharacterId
    to: CharacterId
    order: Backed
    sector: SectorId = ""
    operation: Label = ""
    influence: Annotated[Count, Ge(1)]

    def run(self, game: Game) -> None:
        lend(game, self)


@rule("extranet.assistance")
def lend(game: Game, loan: Assist) -> None:
    lender, borrower = filer(game, loan.actor), game.get(Character, loan.to)
    if lender.id == borrower.id:
        raise Refusal("extranet.refused.oneself").about("to")
    needed = "operation" if loan.order == "operation" else "sector"
    if not getattr(loan, needed):
        raise loan.fault(needed, message("input.missing"))
    subject: Value = loan.operation if needed == "operation" else game.get(Sector, loan.sector).named
    about = fold(loan.operation) if needed == "operation" else loan.sector
    summary = loan_summary(loan.order, subject, loan.influence, borrower)
    game.cite(game.rule)
    file(game, lender, "assist", about, summary, influence=loan.influence, lent_to=borrower.id, backs=loan.order)
