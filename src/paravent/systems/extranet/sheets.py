"""Characters, megacorporations and sectors, and who may read what of them."""

from collections.abc import Iterable
from typing import Annotated, Self, TypeVar

from annotated_types import Ge, Le, MaxLen
from pydantic import AfterValidator, Field

from paravent.engine.model import entities
from paravent.engine.model.entities import Entity, Sheet, reader_key
from paravent.engine.model.fields import CharacterId, Count, Flag, Key, Label, Mark, Number, Refers, RowOf, describe
from paravent.engine.model.seats import Id, Seat
from paravent.systems.extranet.house import ConditionKey, Game, Held, HeldGear, HeldOres, HeldPrograms, SkillKey
from paravent.text.message import Refusal

T = TypeVar("T")
CorporationId = Annotated[Key, Refers("corporation")]
SectorId = Annotated[Key, Refers("sector")]

MOST_INFLUENCE = 1_000_000
MOST_DAMAGE = 999
HACKING = ("hacking", "opaque_hacking")
_MISREADINGS = str.maketrans("OIL", "011")
_STAFF_FIELDS = ("npc", "gm_notes", "contacts")


def distinct(keys: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(keys))


def code_key(code: str) -> str:
    """A code is read whatever its letter case, dashes and look-alike letters."""
    return "code:" + "".join(filter(str.isalnum, code.upper().translate(_MISREADINGS)))


class Character(entities.Character):
    hidden: Annotated[Flag, Mark.INTERNAL] = False  # everyone is unknown to all but their contacts

    number: Annotated[Number, Ge(0), Le(999_999)] | None = None  # in the organiser's roster
    player: Label = ""
    corporation: CorporationId = ""
    credits: Held = 0
    debt: Held = 0
    influence: Annotated[Number, Ge(0), Le(MOST_INFLUENCE)] = 0
    speciality: Label = ""
    skills: Annotated[tuple[SkillKey, ...], MaxLen(200), AfterValidator(distinct)] = ()
    augmentations: Annotated[
        tuple[Annotated[Key, RowOf("augmentations")], ...], MaxLen(200), AfterValidator(distinct)
    ] = ()
    damage: Annotated[Number, Ge(0), Le(MOST_DAMAGE)] = 0
    conditions: Annotated[tuple[ConditionKey, ...], MaxLen(200), AfterValidator(distinct)] = ()
    ores: HeldOres
    gear: HeldGear
    programs: HeldPrograms
    # Those that staff give at the start; contacts.py holds all that a character has.
    contacts: Annotated[tuple[CharacterId, ...], MaxLen(100), Mark.RARE] = ()
    contact_code: Annotated[Label, Mark.RARE] = ""
    scan_code: Annotated[Label, Mark.RARE] = ""
    used: Annotated[dict[str, int], Mark.INTERNAL] = Field(default_factory=dict)  # skill uses spent in this event

    def keys(self) -> Iterable[str]:
        yield from super().keys()
        yield from (code_key(code) for code in (self.contact_code, self.scan_code) if code)
        yield f"corporation:{self.corporation}"
        yield f"number:{self.number}"
        if self.used:
            yield "has-used"

    @property
    def hacks(self) -> bool:
        return any(skill in self.skills for skill in HACKING)

    def has(self, skill: str) -> bool:
        return self.hacks if skill == "hacking" else skill in self.skills

    def uses_left(self, game: Game, skill: str) -> int | None:
        """None for a skill that is not counted."""
        uses = game.house.skills[skill].uses
        return max(uses - self.used.get(skill, 0), 0) if uses else None

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        if seat.plays(self.id):
            return ("used", *(name for name in describe(Character) if seat.is_gm or name not in _STAFF_FIELDS))
        return ("name",) if any(knows(game, own, self.id) for own in seat.characters) else ()

    @classmethod
    def within_reach(cls, game: Game) -> set[Id] | None:
        if game.seat.is_gm:
            return None
        own = game.seat.characters
        return {*own, *(contact.known for id in own for contact in game.find(Contact, reader_key(id)))}

    def editable_by(self, seat: Seat, game: Game) -> Iterable[str]:
        return describe(Character) if seat.is_gm else ("notes",) if seat.plays(self.id) else ()

    def as_known_by(self, seat: Seat, game: Game) -> "Character | None":
        view = self.view(seat, game)
        return None if view is None else Character.read(view)


class Corporation(Sheet):
    kind = "corporation"

    faction: Label = ""  # left empty, it is a faction of its own

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        return ("name", "faction")

    def as_known_by(self, seat: Seat, game: Game) -> Self:
        return self


class Sector(Sheet):
    kind = "sector"

    defence: Count = 1
    holder: CorporationId = ""
    bought: Annotated[int, Mark.INTERNAL] = 0  # Defence, until the next event
    opening_holder: Annotated[Id, Mark.INTERNAL] = ""  # when this downtime opened

    def keys(self) -> Iterable[str]:
        return (*super().keys(), f"holder:{self.holder}")

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        return ("name", "defence", "holder", *(("bought",) if seat.is_gm else ()))


class Contact(Entity):
    kind = "contact"
    addressed = True

    owner: Id
    known: Id

    def keys(self) -> Iterable[str]:
        return (reader_key(self.owner), f"of:{self.known}")

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        return ("owner", "known") if seat.plays(self.owner) else ()

    def as_known_by(self, seat: Seat, game: Game) -> Self | None:
        return self if seat.plays(self.owner) else None


def contact_id(owner: Id, known: Id) -> Id:
    return f"contact-{owner}-{known}"


def knows(game: Game, owner: Id, other: Id) -> bool:
    return game.lookup(Contact, contact_id(owner, other)) is not None


def own_characters(game: Game) -> list[Character]:
    return [character for id in sorted(game.seat.characters) if (character := game.lookup(Character, id))]


def with_skill(game: Game, skill: str) -> list[Character]:
    return game.find(Character, entities.row_key("skills", skill))


def require_skill(game: Game, character: Character, skill: str) -> None:
    if not character.has(skill):
        title = game.house.title("skills", skill) if skill in game.house.skills else skill
        raise Refusal("extranet.refused.skill", who=character.named, skill=title)
