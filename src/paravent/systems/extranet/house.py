"""What an organiser may change: the settings and the tables."""

from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from annotated_types import Ge, Le, MaxLen
from pydantic import AfterValidator, Field

from paravent.engine.model import house
from paravent.engine.model.fields import FILLED, Count, Flag, Key, Mark, Number, RowOf
from paravent.engine.model.seats import GM_ONLY
from paravent.engine.play import game
from paravent.text.message import Refusal

_TABLES = Path(__file__).with_name("tables.toml")

# A sheet holds far more than may be typed at once, so that no sum makes it unreadable.
MOST_TYPED, MOST_HELD = 10**9, 10**18

Credits = Annotated[Number, Ge(0), Le(MOST_TYPED)]
Held = Annotated[Number, Ge(0), Le(MOST_HELD)]
Percent = Annotated[Number, Ge(0), Le(100)]
SkillKey = Annotated[Key, RowOf("skills")]
OreKey = Annotated[Key, RowOf("ores")]
GearKey = Annotated[Key, RowOf("gear")]
ProgramKey = Annotated[Key, RowOf("programs")]
ConditionKey = Annotated[Key, RowOf("conditions")]
EquipmentKey = Annotated[Key, RowOf("equipment")]
ShipActionKey = Annotated[Key, RowOf("ship_actions")]
Effect = Literal["shoot", "manoeuvre", "evade", "repair", "boost", "jam", "narrated"]
Severity = Literal["minor", "major", "critical"]

_Quantity = Annotated[Number, Ge(0), Le(MOST_TYPED)]
_STOCK = (MaxLen(200), AfterValidator(lambda stock: {key: count for key, count in stock.items() if count}))
Ores = Annotated[dict[OreKey, _Quantity], _STOCK[0], _STOCK[1], Field(default_factory=dict)]
Gear = Annotated[dict[GearKey, _Quantity], _STOCK[0], _STOCK[1], Field(default_factory=dict)]
Programs = Annotated[dict[ProgramKey, _Quantity], _STOCK[0], _STOCK[1], Field(default_factory=dict)]
HeldOres = Annotated[dict[OreKey, Held], _STOCK[1], Field(default_factory=dict)]
HeldGear = Annotated[dict[GearKey, Held], _STOCK[1], Field(default_factory=dict)]
HeldPrograms = Annotated[dict[ProgramKey, Held], _STOCK[1], Field(default_factory=dict)]


class Ore(house.Row):
    kind = "ore"

    value: Annotated[Number, Ge(1), Le(100_000)]


class Item(house.Row):
    kind = "item"

    limited: Flag = False  # spent when it is used in a scene or a space fight
    gives: ConditionKey = ""  # to whoever uses it


class Condition(house.Row):
    kind = "condition"

    minutes: Annotated[Number, Ge(0), Le(100_000)] = 0  # 0 for one that lasts until staff lift it
    hinders: Flag = False  # disadvantage on the d10
    disables: Flag = False  # no action aboard a ship
    quickens: Flag = False  # a pilot rolls initiative with advantage


class Equipment(house.Row):
    kind = "equipment"

    helps: Effect | None = None  # advantage on the actions that have this effect


class ShipAction(house.Row):
    """Its gear and programs are used, and so spent if they are limited."""

    kind = "ship_action"

    effect: Effect = "narrated"
    post: Literal["anyone", "cockpit", "pilot"] = "anyone"
    skill: SkillKey = ""
    equipment: EquipmentKey = ""
    gear: Gear
    programs: Programs
    rolled: Flag = True
    advantage: Flag = False
    aid: SkillKey = ""  # declaring it gives advantage


class Program(house.Row):
    kind = "program"

    lowers_risk: Percent = 0
    raises_take: Percent = 0
    more_mails: Count = 0
    lifts_limit: Flag = False
    spies: Flag = False  # installed on a target, it is worth a point
    guards: Percent = 0  # risk added to any attempt on whoever holds it

    @property
    def helps(self) -> bool:
        return bool(self.lowers_risk or self.raises_take or self.more_mails or self.lifts_limit)


class Complication(house.Row):
    kind = "complication"

    severity: Severity
    cargo_lost: Percent = 0
    repairs: Credits = 0
    fuel_saves: Flag = False  # one fuel keeps the cargo whole


class Skill(house.Row):
    """Credits, ores and gear are what a downtime action spent on it yields."""

    kind = "skill"

    uses: Count = 0  # per event; 0 for a skill that is not counted
    credits: Credits = 0
    ores: Ores
    gear: Gear


class Priced(house.Row):
    skill: SkillKey = ""  # needed to order it
    credits: Credits = 0
    ores: Ores
    gear: Gear


class Recipe(Priced):
    kind = "recipe"

    makes_gear: Gear
    makes_programs: Programs


class Augmentation(Priced):
    kind = "augmentation"

    grants: SkillKey = ""
    influence: Count = 0


class House(house.House):
    # The figures of hacking are the hackers' secret.
    audience = GM_ONLY

    downtime_actions: Count = 3
    gathered_value: Credits = 100
    excavator_cost: Credits = 50
    excavator_yield: Annotated[Number, Ge(0), Le(100_000)] = 60  # per half hour
    guaranteed_share: Percent = 25
    yield_spread: Percent = 20
    complication_step: Percent = 10  # per full half hour
    complication_cap: Percent = 90
    major_from: Count = 80  # on a d100, plus the chance of the complication
    critical_from: Count = 140
    fuel: GearKey = "fuel"
    claim_seconds: Annotated[Number, Ge(1), Le(3_600)] = 60
    success_from: Annotated[Number, Ge(2), Le(10)] = 6
    actions_per_turn: Annotated[Number, Ge(1), Le(20)] = 3
    ship_reach: Annotated[Count, Ge(1)] = 100  # centimetres
    free_turn: Annotated[Number, Ge(1), Le(180)] = 90  # degrees
    shield_delay: Annotated[Number, Ge(1), Le(20)] = 2
    crew_damage: Count = 1  # from a hit, unless the narrator says otherwise
    manoeuvre: Annotated[ShipActionKey, FILLED, Mark.RARE] = "manoeuvre"
    points_needed: Annotated[Number, Ge(0), Le(8), Mark.RARE] = 4
    point_credits: Annotated[Credits, Ge(1), Mark.RARE] = 50
    point_mails: Annotated[Count, Mark.RARE] = 4
    simple_risk: Annotated[Percent, Mark.RARE] = 5
    opaque_risk: Annotated[Percent, Mark.RARE] = 1
    risk_per_percent: Annotated[Percent, Ge(1), Mark.RARE] = 2
    risk_per_mail: Annotated[Percent, Ge(1), Mark.RARE] = 5
    simple_take: Annotated[Percent, Mark.RARE] = 20
    opaque_take: Annotated[Percent, Mark.RARE] = 30
    mails_taken: Annotated[Count, Mark.RARE] = 4
    failures_noticed: Annotated[Count, Ge(1), Mark.RARE] = 3

    ship_actions: dict[str, ShipAction] = house.shipped(_TABLES, "ship_actions", ShipAction)
    equipment: dict[str, Equipment] = house.shipped(_TABLES, "equipment", Equipment)
    recipes: dict[str, Recipe] = house.shipped(_TABLES, "recipes", Recipe)
    augmentations: dict[str, Augmentation] = house.shipped(_TABLES, "augmentations", Augmentation)
    skills: dict[str, Skill] = house.shipped(_TABLES, "skills", Skill)
    complications: dict[str, Complication] = house.shipped(_TABLES, "complications", Complication)
    programs: dict[str, Program] = house.shipped(_TABLES, "programs", Program)
    gear: dict[str, Item] = house.shipped(_TABLES, "gear", Item)
    conditions: dict[str, Condition] = house.shipped(_TABLES, "conditions", Condition)
    ores: dict[str, Ore] = house.shipped(_TABLES, "ores", Ore)

    def check(self) -> None:
        super().check()
        if not self.ores:
            raise Refusal("extranet.refused.last-ore")
        if self.ship_actions[self.manoeuvre].effect != "manoeuvre":
            raise Refusal("extranet.refused.not-a-manoeuvre")


Game: TypeAlias = game.Game[House]
