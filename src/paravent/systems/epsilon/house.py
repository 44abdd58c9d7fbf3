"""What a campaign may change: the settings, the weapons and the ammunition."""

from pathlib import Path
from typing import Annotated, TypeAlias

from annotated_types import Ge, Le, MaxLen

from paravent.engine.model import house
from paravent.engine.model.dice_field import Notation
from paravent.engine.model.fields import FILLED, Bonus, Count, Flag, Key, Mark, Number, RowOf
from paravent.engine.play import game
from paravent.systems.epsilon.skills import Skill
from paravent.text.message import Refusal

_GEAR = Path(__file__).with_name("gear.toml")

WeaponKey = Annotated[Key, RowOf("weapons")]
AmmunitionKey = Annotated[Key, RowOf("ammunition")]


class Weapon(house.Row):
    kind = "weapon"

    skill: Annotated[Skill, FILLED]
    damage: Annotated[Notation, FILLED]
    bonus: Bonus = 0  # to the attack
    minimum: Count = 0
    one_handed: Flag = False
    ranged: Flag = False  # it takes a scope
    burst: Flag = False
    stuns: Flag = False
    ammunition: Annotated[tuple[AmmunitionKey, ...], MaxLen(50)] = ()
    natural: Annotated[Flag, Mark.RARE] = False  # everyone has it
    strength: Annotated[Flag, Mark.RARE] = False
    area: Annotated[Flag, Mark.RARE] = False
    per_kilogram: Annotated[Flag, Mark.RARE] = False
    adds_to: Annotated[WeaponKey, Mark.RARE] = ""  # its damage comes on top of this weapon's

    @property
    def is_anybodys(self) -> bool:
        """A secret natural weapon is only for those who list it in their gear."""
        return self.natural and not self.secret


class Ammunition(house.Row):
    kind = "ammunition"

    damage: Notation = ""  # in place of the weapon's
    extra: Notation = ""  # per projectile
    pierces: Count = 0
    stuns: Flag = False
    carries_over: Annotated[Flag, Mark.RARE] = False  # a weapon that takes it adds its extra to its other ammunition


class House(house.House):
    exceed_difficulty: Flag = False
    whole_strength: Flag = False
    strength_above: Count = 3
    dual_wield_skill: Bonus = 2
    dual_wield_penalty: Count = 2
    dead_at: Annotated[Number, Ge(-999), Le(0)] = -10
    bleeding_loss: Annotated[Count, Ge(1)] = 1
    round_seconds: Annotated[Number, Ge(1), Le(600)] = 6
    stun_seconds: Annotated[Number, Ge(1), Le(900)] = 180
    players_edit_sheets: Flag = False
    creation_points: Count = 0  # with none, nothing is counted
    hp_per_point: Annotated[Count, Ge(1)] = 5
    # What a player's odds assume of a sheet that is closed to them.
    assumed_hp: Annotated[Count, Ge(1)] = 10
    assumed_reaction: Bonus = 2
    assumed_armour: Count = 0
    assumed_skill: Bonus = 1

    weapons: dict[str, Weapon] = house.shipped(_GEAR, "weapons", Weapon)
    ammunition: dict[str, Ammunition] = house.shipped(_GEAR, "ammunition", Ammunition)

    def damage_of(self, key: str) -> str:
        weapon = self.weapons[key]
        return f"{self.weapons[weapon.adds_to].damage}+{weapon.damage}" if weapon.adds_to else weapon.damage

    @property
    def round_length(self) -> int:
        return self.round_seconds

    def check(self) -> None:
        super().check()
        for key, weapon in self.weapons.items():
            if weapon.adds_to and self.weapons[weapon.adds_to].adds_to:
                raise Refusal("epsilon.refused.weapon-chain", weapon=weapon.title(key))


Game: TypeAlias = game.Game[House]
