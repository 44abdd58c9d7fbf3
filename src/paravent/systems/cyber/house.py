"""What a table may change: the settings, and the tables that stand in for the book's missing chapters."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal, TypeAlias

from annotated_types import Ge, Le

from paravent.engine.model import house
from paravent.engine.model.dice_field import Notation
from paravent.engine.model.fields import Count, Flag, Key, Mark, Number, RowOf, Tenths
from paravent.engine.play import game
from paravent.text.message import Refusal

_TABLES = Path(__file__).with_name("tables.toml")

Modifier = Annotated[Number, Ge(-99), Le(99)]
Small = Annotated[Number, Ge(0), Le(99)]
Money = Annotated[Number, Ge(0), Le(999_999_999)]
Days = Annotated[Number, Ge(1), Le(90)]
WeaponKey = Annotated[Key, RowOf("weapons")]
ImplantKey = Annotated[Key, RowOf("implants")]
ArmourKey = Annotated[Key, RowOf("armours")]
ROUND, MINUTE, HOUR, DAY = 6, 60, 3_600, 86_400


class Weapon(house.Row):
    kind = "weapon"
    synonyms: ClassVar = {"kind": "category"}

    category: Literal["unarmed", "melee", "thrown", "ranged", "explosive", "pulse"]
    damage: Notation = ""
    threat: Annotated[Number, Ge(2), Le(20)] = 20
    multiplier: Annotated[Number, Ge(2), Le(5)] = 2
    increment: Annotated[Count, Ge(1)] = 6
    magazine: Count = 0  # with none, shots are not counted
    slow_reload: Flag = False
    automatic: Flag = False
    silenced: Flag = False
    scatters: Flag = False
    two_handed: Flag = False
    light: Flag = False  # easier in the off hand
    nonlethal: Flag = False
    touch: Flag = False  # armour does not count against it
    paralyses: Flag = False
    energy: Flag = False  # damage reduction does not stop it
    bane: Flag = False  # nor does regeneration
    radius: Annotated[Number, Ge(0), Le(40)] = 0
    reflex_dc: Small = 15
    hardness: Small = 5
    hit_points: Small = 0  # with none, they go by its size

    @property
    def toughness(self) -> int:
        """Its hit points."""
        return self.hit_points or (2 if self.light else 10 if self.two_handed else 5)

    @property
    def in_melee(self) -> bool:
        return self.category in ("unarmed", "melee")

    @property
    def only_touches(self) -> bool:
        return self.touch and not self.damage

    @property
    def loud(self) -> bool:
        return self.category == "ranged" and not self.silenced

    @property
    def bursts(self) -> bool:
        return self.category in ("explosive", "pulse")

    @property
    def is_thrown(self) -> bool:
        return self.bursts or self.category == "thrown"

    @property
    def maximum_range(self) -> int:
        """In squares: a shot carries twice as many increments as a throw."""
        return self.increment * (10 if self.category == "ranged" else 5)


class Implant(house.Row):
    kind = "implant"

    slot: Literal["eyes", "arm", "legs", "interface", "heart", "nanites", "weapon", "other"]
    price: Money
    weapon: WeaponKey = ""
    strength: Modifier = 0
    ac: Modifier = 0
    initiative: Modifier = 0
    fortitude: Modifier = 0
    reflex: Modifier = 0
    speed: Modifier = 0
    darkvision: Flag = False
    linked_aim: Modifier = 0
    linked_analysis: Modifier = 0  # to Spot and Search


class Armour(house.Row):
    kind = "armour"

    bonus: Annotated[Number, Ge(0), Le(30)]
    max_dexterity: Count | None = None  # the most of a Dexterity bonus that counts for AC


class Clinic(house.Row):
    kind = "clinic"

    price: Money  # a day
    records: Flag = False


class OwnCondition(house.Row):
    kind = "own_condition"

    attack: Modifier = 0
    damage: Modifier = 0
    ac: Modifier = 0
    save: Modifier = 0
    check: Modifier = 0
    initiative: Modifier = 0
    strength: Modifier = 0
    dexterity: Modifier = 0
    speed: Modifier = 0
    rounds: Count = 0  # with none, it lasts until it is lifted

    @property
    def modifiers(self) -> dict[str, int]:
        return {name: amount for name, amount in self if name not in ("name", "ours", "secret", "rounds")}


Symptom = Literal[
    "none", "dazzled", "blinded", "sickened", "nauseated", "fatigued", "stunned", "paralysed", "unconscious"
]


class Poison(house.Row):
    """Each failed save damages the ability, or brings a condition, or both."""

    kind = "poison"

    dc: Small = 15
    ability: Literal["constitution", "dexterity"] = "constitution"
    first_damage: Notation = ""
    first_state: Symptom = "none"
    first_rounds: Notation = ""  # with none, it lasts until it is lifted
    second_damage: Notation = ""
    second_state: Symptom = "none"
    second_rounds: Notation = ""


class House(house.House):
    vitality: Flag = False
    flat_bonus_dice: Flag = False  # with vitality, each counts 1 on a critical
    serious_wound_dc: Small = 15
    narrow_failure: Small = 4
    pulse_rounds: Notation = "1d4"
    full_soul: Annotated[Tenths, Ge(1), Le(99)] = 6.0
    crack_every: Annotated[Tenths, Ge(0.1), Le(99)] = 1.0
    soul_limits_magic: Flag = True
    players_edit_sheets: Flag = False
    # What a player's odds assume of a sheet that is closed to them.
    assumed_hp: Annotated[Count, Ge(1), Mark.RARE] = 13
    assumed_ac: Annotated[Small, Mark.RARE] = 14
    assumed_save: Annotated[Modifier, Mark.RARE] = 2
    assumed_attack: Annotated[Modifier, Mark.RARE] = 2

    weapons: dict[str, Weapon] = house.shipped(_TABLES, "weapons", Weapon)
    implants: dict[str, Implant] = house.shipped(_TABLES, "implants", Implant)
    armours: dict[str, Armour] = house.shipped(_TABLES, "armours", Armour)
    clinics: dict[str, Clinic] = house.shipped(_TABLES, "clinics", Clinic)
    poisons: dict[str, Poison] = house.shipped(_TABLES, "poisons", Poison)
    conditions: dict[str, OwnCondition] = house.shipped(_TABLES, "conditions", OwnCondition)

    @property
    def round_length(self) -> int:
        return ROUND

    def check(self) -> None:
        super().check()
        if "fists" not in self.weapons or not self.pulse_rounds:
            raise Refusal("cyber.refused.needed-by-rules")


Game: TypeAlias = game.Game[House]
