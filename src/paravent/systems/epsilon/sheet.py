"""The character sheet, and who may read what of it."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from annotated_types import Ge, Le, MaxLen
from pydantic import AfterValidator, Field, model_validator

from paravent.engine.builtin.edit_conflicts import left_after_correction
from paravent.engine.combat import conditions
from paravent.engine.combat.sides import start_unhurt
from paravent.engine.maps.token import Token
from paravent.engine.model.base import Data
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import FILLED, Bonus, Count, Flag, Mark, Number, Prose
from paravent.engine.model.seats import Seat
from paravent.engine.model.visibility import Knowledge, Seen, SeenByOwner, SeenWithNumbers, reading
from paravent.engine.play.game import implements
from paravent.systems.epsilon.house import Game, House, WeaponKey
from paravent.systems.epsilon.skills import Skill
from paravent.text.matching import fold, unaccented

Condition = Literal["ok", "stunned", "unconscious", "dead"]

# Each is a box on the sheet.
STATES: conditions.Conditions[Literal["act"], int] = conditions.Conditions(
    stunned=conditions.Condition("stun", forbids=("act",), seconds=lambda house: house.stun_seconds),
    bleeding=conditions.Condition("wounds"),
)


def is_conscious(hp: int) -> bool:
    return hp > 0


@implements("epsilon.wounds")
def condition_at(hp: int, dead_at: int) -> Condition:
    return "dead" if hp <= dead_at else "ok" if is_conscious(hp) else "unconscious"


def _distinct(skills: dict[str, int]) -> dict[str, int]:
    if len(set(map(unaccented, skills))) < len(skills):
        raise ValueError("input.repeated")
    return skills


Skills = Annotated[dict[Annotated[Skill, FILLED], Bonus], MaxLen(100), AfterValidator(_distinct)]


class Character(Token):
    set_by_player = ("notes", "belongings", "rolled_for")
    set_by_gm = ("stunned", "bleeding")

    hp: SeenWithNumbers[Annotated[Number, Ge(-9_999_999), Le(9_999)]] = 10
    max_hp: SeenWithNumbers[Annotated[Number, Ge(1), Le(9_999)]] = 10
    reaction: SeenWithNumbers[Bonus] = 0
    strength: SeenByOwner[Count] = 3
    armour: SeenWithNumbers[Count] = 0
    skills: SeenByOwner[Skills] = Field(default_factory=dict)
    gear: SeenByOwner[Annotated[tuple[WeaponKey, ...], MaxLen(50)]] = ()
    belongings: SeenByOwner[Prose] = ""
    ambidextrous: SeenByOwner[Flag] = False
    rolled_for: SeenByOwner[Flag] = False  # attackers may roll their defence
    stunned: SeenByOwner[Flag] = False
    bleeding: Seen[Flag] = False
    # A dodge costs an attack, which is either still owed or already given up.
    dodge: Annotated[Literal["", "owed", "paid"], Mark.INTERNAL] = ""

    _start_unhurt = model_validator(mode="before")(start_unhurt)

    @property
    def conscious(self) -> bool:
        return is_conscious(self.hp)

    @property
    def states(self) -> list[str]:
        return [state for state in STATES if getattr(self, state)] if self.stunned or self.bleeding else []  # for speed

    @property
    def able(self) -> bool:
        return self.conscious and not STATES.forbidding(self.states, "act")

    @reading(Knowledge.SIGHT)
    def condition(self, house: House) -> Condition:
        return "stunned" if self.conscious and self.stunned else condition_at(self.hp, house.dead_at)

    def is_dead(self, house: House) -> bool:
        return condition_at(self.hp, house.dead_at) == "dead"

    def skill(self, name: str) -> int:
        if name in self.skills:
            return self.skills[name]
        return next((bonus for known, bonus in self.skills.items() if fold(known) == fold(name)), 0)

    @property
    @reading(Knowledge.SIGHT)
    def dodging(self) -> bool:
        return self.able and bool(self.dodge)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices(("stunned", "bleeding"), useful=bool(self.id))

    def keeping_losses(self, edited: Self, game: Game) -> Data:
        dead = self.is_dead(game.house)
        return {"hp": left_after_correction(self.hp, self.max_hp, edited.max_hp, dead=dead)}

    def as_known_by(self, seat: Seat, game: Game) -> "Character | None":
        view = self.view(seat, game)
        if view is None:
            return None
        house = game.house
        stand_ins: Data = {
            "hp": {"dead": house.dead_at, "unconscious": 0}.get(view["condition"], house.assumed_hp),
            "reaction": house.assumed_reaction,
            "armour": house.assumed_armour,
            "stunned": view["condition"] == "stunned",
            # One whom the first of two weapons has stunned or felled still dodges the second.
            "dodge": "paid" if view["dodging"] or (self.dodge and seat.plays(self.id)) else "",
        }
        return self.model_construct(**(stand_ins | {k: v for k, v in view.items() if k in Character.model_fields}))
