"""The orders that take Influence: the struggle for sectors, Operations, and loans."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, ClassVar

from annotated_types import Ge

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import FILLED, CharacterId, Characters, Count, Label, Prose
from paravent.engine.model.seats import Id
from paravent.engine.play.game import part_of, rule
from paravent.systems.extranet.calendar import calendar
from paravent.systems.extranet.character_action import CharacterAction
from paravent.systems.extranet.downtime.invitations import cancel_invitations, invite
from paravent.systems.extranet.downtime.orders import Backed, file, filer, influence_left
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.contacts import among_contacts
from paravent.systems.extranet.sheets import Character, Corporation, Sector, SectorId
from paravent.text.matching import fold
from paravent.text.message import Message, Refusal, Value, message

_FREE = Message("extranet.part.free")


def _aim(what: Backed, subject: Value) -> Message:
    return message(f"extranet.order.{what}", subject=subject)


def order_summary(what: Backed, subject: Value, influence: int, leader: Character | None = None) -> Message:
    aim = _aim(what, subject)
    aim = message("extranet.order.of", order=aim, other=leader.named) if leader else aim
    return message("extranet.order.with", order=aim, count=influence)


def loan_summary(what: Backed, subject: Value, influence: int, borrower: Character) -> Message:
    return message("extranet.order.assist", order=_aim(what, subject), other=borrower.named, count=influence)


def with_subject(summary: Message, subject: Value) -> Message:
    inner = summary.values.get("order")
    changed = {"order": with_subject(inner, subject)} if isinstance(inner, Message) else {"subject": subject}
    return Message(summary.key, {**summary.values, **changed})


def _as_at_opening(game: Game, sector: Sector) -> Sector:
    """Orders are judged on the holdings at the opening, and their forms may be drawn before it."""
    return sector if calendar(game).phase == "downtime" else sector.changed({"opening_holder": sector.holder})


def _standing(game: Game, sector: Sector) -> Message:
    holder = game.lookup(Corporation, _as_at_opening(game, sector).opening_holder)
    return message("extranet.part.sector", defence=sector.defence, holder=holder.named if holder else _FREE)


class _TakesInfluence(CharacterAction):
    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        # More is accepted in place of an order that this one replaces.
        yield Choices("influence", where=lambda influence: influence <= influence_left(game, actor))


class _SectorOrder(_TakesInfluence):
    do: ClassVar[Backed]

    sector: SectorId
    influence: Count  # none at all, if others lend it

    @staticmethod
    def require(game: Game, owner: Character, sector: Sector) -> None:
        raise NotImplementedError

    def run(self, game: Game) -> None:
        owner, sector = filer(game, self.actor), game.get(Sector, self.sector)
        self.require(game, owner, sector)
        summary = order_summary(self.do, sector.named, self.influence)
        file(game, owner, self.do, sector.id, summary, influence=self.influence, side=side_of(owner))

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield from super().choices_for(game, actor)
        yield Choices("sector", require=lambda game, each: self.require(game, actor, _as_at_opening(game, each)))
        yield Choices("sector", note=partial(_standing, game))


def side_of(owner: Character) -> Id:
    """Those whose orders on a sector add up."""
    return owner.corporation or owner.id


class Conquer(_SectorOrder):
    do = "conquer"

    @staticmethod
    @part_of("extranet.conquest")
    def require(game: Game, owner: Character, sector: Sector) -> None:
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

    @staticmethod
    def require(game: Game, owner: Character, sector: Sector) -> None:
        game.cite("extranet.defence")


class Sabotage(_SectorOrder):
    do = "sabotage"

    @staticmethod
    @part_of("extranet.sabotage")
    def require(game: Game, owner: Character, sector: Sector) -> None:
        game.cite(game.rule)
        if not sector.opening_holder:
            raise Refusal("extranet.refused.free-sector", sector=sector.named).about("sector")


class Operation(_TakesInfluence):
    do = "operation"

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

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield from super().choices_for(game, actor)
        guests = among_contacts(game, actor, "invited")
        yield guests
        yield Choices("invited", useful=guests.among != [])
        yield Choices("leader", among=guests.among, where=lambda leader: leader.id != actor.id)


class Assist(_TakesInfluence):
    """It never looks at the other's orders, so it can tell nothing of them."""

    do = "assist"

    to: CharacterId
    order: Backed
    sector: SectorId = ""
    operation: Label = ""
    influence: Annotated[Count, Ge(1)]

    @rule("extranet.assistance")
    def run(self, game: Game) -> None:
        lender, borrower = filer(game, self.actor), game.get(Character, self.to)
        if lender.id == borrower.id:
            raise Refusal("extranet.refused.oneself").about("to")
        needed = "operation" if self.order == "operation" else "sector"
        self.require_filled(needed)
        subject: Value = self.operation if needed == "operation" else game.get(Sector, self.sector).named
        about = fold(self.operation) if needed == "operation" else self.sector
        summary = loan_summary(self.order, subject, self.influence, borrower)
        game.cite(game.rule)
        file(game, lender, "assist", about, summary, influence=self.influence, lent_to=borrower.id, backs=self.order)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield from super().choices_for(game, actor)
        yield Choices("to", among=among_contacts(game, actor).among, where=lambda other: other.id != actor.id)
        yield Choices("sector", note=partial(_standing, game))
