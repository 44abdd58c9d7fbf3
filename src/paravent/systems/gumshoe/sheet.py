"""The sheet of an agent, an opponent or an alter, and who may read what of it."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Protocol, Self, cast, get_args

from annotated_types import Ge, Le, MaxLen
from pydantic import AfterValidator, Field, model_validator

from paravent.engine.builtin.edit_conflicts import left_after_correction
from paravent.engine.combat.sides import enemies
from paravent.engine.maps.token import Token
from paravent.engine.model.base import Data, Model
from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import CharacterId, Flag, Label, Mark, Number, Prose, describe
from paravent.engine.model.seats import ANONYMOUS, PUBLIC, Audience, Id, Seat, only
from paravent.engine.model.visibility import Knowledge, Seen, SeenByOwner, SeenIf, SeenWithNumbers, reading
from paravent.engine.play.fights import Fight
from paravent.systems.gumshoe.house import AbilityKey, DeviceKey, Game, Points, Small, WeaponKey
from paravent.text.message import Refusal

Disorder = Literal["addiction", "ptsd"]
Obsession = Literal["fascination", "phobia", "homicidal", "compulsion"]
Illness = Literal["amnesia", "depression", "dissociation", Obsession, "paranoia", "borderline", "schizophrenia"]
Ailment = Literal[Disorder, Illness]
Ailments = Annotated[tuple[Ailment, ...], AfterValidator(lambda held: tuple(dict.fromkeys(held))), Mark.RARE]

Ratings = Annotated[dict[AbilityKey, Annotated[Number, Ge(0), Le(999)]], MaxLen(300), Field(default_factory=dict)]
Pools = Annotated[dict[AbilityKey, Annotated[Number, Ge(-99_999), Le(999)]], MaxLen(300), Field(default_factory=dict)]

BODY = ("health", "stability")
LASTING = ("network", "cover")  # their points never come back by themselves
MOST_GEAR = 50
GRAVE = -6  # seriously wounded, or shattered
LAST = -11  # below it, dead or mad
USUAL_DIFFICULTY = 4

_UNSTATED = 6  # Health and Stability, on a sheet that does not give them


class Failure(Model):
    """A failed test, which may be tried again until the scene ends."""

    ability: str
    task: str
    spend: int
    difficulty: int = USUAL_DIFFICULTY
    hidden: bool = False
    under_heat: bool = False  # it was also a Heat test
    latest: bool = False  # its ability has not been tested since

    def as_told(self) -> "Failure":
        return self.changed({"difficulty": USUAL_DIFFICULTY}) if self.hidden else self


def _with_one_list_of_failures(sheet: Data) -> Data:
    """Version 1 spread each ability's latest failure over four fields."""
    sheet = dict(sheet)
    tasks, openly, hot = sheet.pop("tasks", {}), sheet.pop("failed_openly", ()), sheet.pop("failed_under_heat", ())
    failures = list(sheet.pop("failed_earlier", ()))
    for ability, (spend, difficulty) in sheet.pop("failed", {}).items():
        test = {"ability": ability, "task": tasks.get(ability, ""), "spend": spend, "difficulty": difficulty}
        failures.append(test | {"hidden": ability not in openly, "under_heat": ability in hot, "latest": True})
    return sheet | {"failures": failures}


def pool_readers(character: "Character") -> Audience:
    return character.numbers_known_to if character.npc else only(character.id)


_SEEN_WITH_POOLS = SeenIf(lambda sheet, seat, game: seat.reads(pool_readers(sheet)))


class _Positions(Protocol):
    """What a sheet reads of this game's fight, whose module stands on this one."""

    holstered: tuple[Id, ...]
    at_grips: tuple[tuple[Id, Id], ...]


def _positions(game: Game, fighter: Id) -> _Positions | None:
    return cast("_Positions | None", Fight.of(game, fighter))


class Character(Token):
    upgrades = (_with_one_list_of_failures,)
    reading_rows: ClassVar[dict[str, str]] = {"wielded": "weapons"}
    set_by_player = ("notes", "belongings", "drive")
    set_by_gm = ("ailments", "dormant", "shatterings", "addiction_level", "experience", "second_drive")

    ratings: Annotated[Ratings, _SEEN_WITH_POOLS]
    pools: Annotated[Pools, Mark.RARE, _SEEN_WITH_POOLS]  # those left out are full
    overspent: Annotated[Ratings, Mark.RARE, _SEEN_WITH_POOLS]  # lasting points that a lowered rating no longer covers
    gear: SeenByOwner[Annotated[tuple[WeaponKey, ...], MaxLen(MOST_GEAR)]] = ()  # the first is in hand
    devices: SeenByOwner[Annotated[dict[DeviceKey, Points], MaxLen(50), Field(default_factory=dict)]]
    belongings: SeenByOwner[Prose] = ""
    armour: SeenWithNumbers[Annotated[Points, Le(20)]] = 0
    encumbrance: SeenByOwner[Annotated[Number, Ge(0), Le(2)]] = 0  # a vest's, on stealth and combat
    speciality: SeenByOwner[Annotated[AbilityKey, Mark.RARE]] = ""
    drive: SeenByOwner[Annotated[Label, Mark.RARE]] = ""
    second_drive: SeenByOwner[Annotated[Literal["", "mystery"], Mark.RARE]] = ""  # an amnesiac's
    background: SeenByOwner[Annotated[Prose, Mark.RARE]] = ""  # contacts, languages, vehicles, cities
    experience: SeenByOwner[Annotated[Number, Ge(0), Le(99_999), Mark.RARE]] = 0
    alertness: Annotated[Small, Mark.RARE] = 0
    stealth: Annotated[Small, Mark.RARE] = 0
    inhuman: Annotated[Flag, Mark.RARE] = False
    chooses_spends: Annotated[Flag, Mark.RARE] = False  # an NPC for whose every test the game master is asked
    hunted: Annotated[Flag, Mark.RARE] = True
    ailments: SeenByOwner[Ailments] = ()
    dormant: SeenByOwner[Ailments] = ()
    shatterings: SeenByOwner[Annotated[Number, Ge(0), Le(9_999), Mark.RARE]] = 0
    fixation: SeenByOwner[Annotated[Label, Mark.RARE]] = ""  # the object of an obsession or an addiction
    addiction_level: SeenByOwner[Annotated[Points, Mark.RARE]] = 4

    wound: Annotated[int, Mark.INTERNAL] = 0  # what first aid may still heal of the latest
    drowned: Annotated[int, Mark.INTERNAL] = 0  # Health lost for want of air
    wounded_since_drowning: Annotated[bool, Mark.INTERNAL] = False  # the latest wound has another cause
    earned: Annotated[int, Mark.INTERNAL, Knowledge.OWNER] = 0  # experience, to be had when the operation ends
    # Once a session has ended they are away, until their next test or investigation shows that another has begun.
    attendance: Annotated[Literal["", "away", "back"], Mark.INTERNAL] = ""
    rests_until: Annotated[int, Mark.INTERNAL] = 0  # on the game clock
    speciality_used: Annotated[bool, Mark.INTERNAL] = False
    # For each ailment, the successes so far and the operation of the last try.
    therapy: Annotated[dict[str, tuple[int, int]], Mark.INTERNAL] = Field(default_factory=dict)
    # As a therapist: the last operation for each patient's ailment.
    treated: Annotated[dict[str, int], Mark.INTERNAL] = Field(default_factory=dict)
    failures: Annotated[tuple[Failure, ...], Mark.INTERNAL] = ()  # of this scene
    thrown: Annotated[tuple[str, ...], Mark.INTERNAL] = ()  # weapons out of reach, to be had back when the scene ends
    targeted: Annotated[tuple[str, ...], Mark.INTERNAL] = ()  # since their last ordinary attack
    # These three are set only in the world on which odds run, which holds no fight.
    foes: Annotated[int | None, Mark.INTERNAL] = None
    undrawn: Annotated[bool, Mark.INTERNAL] = False
    grappling: Annotated[tuple[Id, ...], Mark.INTERNAL] = ()

    @model_validator(mode="after")
    def _fill_pools(self) -> Self:
        ratings = {key: rating for key, rating in self.ratings.items() if rating or key in BODY}
        ratings |= {key: _UNSTATED for key in BODY if key not in ratings}
        floor = {key: -99_999 if key in BODY else 0 for key in ratings}
        pools = {key: max(min(self.pools.get(key, rating), rating), floor[key]) for key, rating in ratings.items()}
        self.__dict__.update(ratings=ratings, pools=pools)
        return self

    def rating(self, ability: str) -> int:
        return self.ratings.get(ability, 0)

    def pool(self, ability: str) -> int:
        return self.pools.get(ability, 0)

    @property
    def health(self) -> int:
        return self.pools["health"]

    @property
    def stability(self) -> int:
        return self.pools["stability"]

    @property
    @reading(Knowledge.SIGHT)
    def condition(self) -> str:
        return condition_at(self.health)

    @property
    @reading(SeenIf(lambda sheet, seat, game: seat.plays(sheet.id) or not sheet.npc))
    def mind(self) -> str:
        return _band(self.stability, "shaken", "shattered", "mad")

    @property
    def in_play(self) -> bool:
        return self.health >= LAST and self.stability >= LAST

    @property
    @reading(Knowledge.SIGHT)
    def short_of_air(self) -> bool:
        return self.drowned > 0

    @property
    @reading(Knowledge.SIGHT)
    def wielded(self) -> str:
        return self.gear[0] if self.gear else "fists"

    @property
    @reading(Knowledge.NUMBERS)
    def hit_threshold(self) -> int:
        return 4 if self.rating("athletics") >= 8 else 3

    def foes_in_sight(self, game: Game) -> int | None:
        """None outside a fight."""
        fight = Fight.of(game, self.id)
        if fight is None:
            return self.foes
        return sum(self.hidden or not each.hidden for each in enemies(game, fight, self))

    def is_fighting(self, game: Game) -> bool:
        return self.foes is not None or Fight.of(game, self.id) is not None

    def is_holstered(self, game: Game) -> bool:
        fight = _positions(game, self.id)
        return self.id in fight.holstered if fight else self.undrawn

    def at_grips_with(self, game: Game) -> tuple[Id, ...]:
        fight = _positions(game, self.id)
        if fight is None:
            return self.grappling
        return tuple(id for pair in fight.at_grips if self.id in pair for id in pair if id != self.id)

    def _fight_as_known_by(self, seat: Seat, game: Game) -> Data:
        """Anyone sees that they fight, and whether their weapon is drawn."""
        if Fight.of(game, self.id) is None:
            return {}
        own = {"foes": self.foes_in_sight(game), "grappling": self.at_grips_with(game)}
        return {"undrawn": self.is_holstered(game)} | (own if seat.plays(self.id) else {"foes": 0})

    def latest_failure(self, ability: str) -> Failure | None:
        return next((each for each in self.failures if each.latest and each.ability == ability), None)

    # Scenario files read the failures under these five names.

    @reading(Knowledge.NOTHING)
    def failed(self) -> dict[str, tuple[int, int]]:
        return {each.ability: (each.spend, each.difficulty) for each in self.failures if each.latest}

    @reading(Knowledge.NOTHING)
    def tasks(self) -> dict[str, str]:
        return {each.ability: each.task for each in self.failures if each.latest}

    @reading(Knowledge.NOTHING)
    def failed_openly(self) -> list[str]:
        return [each.ability for each in self.failures if each.latest and not each.hidden]

    @reading(Knowledge.NOTHING)
    def failed_under_heat(self) -> list[str]:
        return [each.ability for each in self.failures if each.latest and each.under_heat]

    @reading(Knowledge.NOTHING)
    def failed_earlier(self) -> list[Data]:
        return [each.model_dump(exclude={"latest"}) for each in self.failures if not each.latest]

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices(("devices", "ailments", "dormant"), folded=True)
        yield Choices("overspent", useful=bool(self.overspent))
        if not self.id:
            yield Choices("ratings", likely=dict.fromkeys(BODY, _UNSTATED))
            yield Choices("pools", useful=False)  # they start full
        held = {*self.ailments, *self.dormant}
        meaningful = {
            ("open_sheet", "own_sight", "alertness", "chooses_spends"): self.npc,
            ("speciality", "drive", "background", "experience", "hunted"): not self.npc,
            ("addiction_level",): "addiction" in held,
            ("fixation",): not held.isdisjoint(("addiction", *get_args(Obsession))),
            ("second_drive",): "amnesia" in held,
        }
        # What is filled in stays in sight, so that it can be cleared.
        blank = {name for name, spec in describe(Character).items() if getattr(self, name) == spec.default}
        for names, useful in meaningful.items():
            yield Choices(tuple(blank.intersection(names)), useful=useful)

    def keeping_losses(self, edited: Self, game: Game) -> Data:
        return _losses_after_edit(self, edited.ratings)

    def with_lower_ratings(self, ratings: dict[str, int]) -> Self:
        """By a rule, which only caps the pools. The lasting points that were gone are still counted."""
        overspent = dict(self.overspent)
        for key in LASTING:
            if (uncovered := self.rating(key) - max(ratings.get(key, 0), self.pool(key))) > 0:
                overspent[key] = min(overspent.get(key, 0) + uncovered, 999)
        return self.read(vars(self) | {"ratings": ratings, "overspent": overspent})

    def as_known_by(self, seat: Seat, game: Game) -> "Character | None":
        if seat.is_gm:
            return self.model_copy(update=self._fight_as_known_by(seat, game))
        view = self.view(seat, game)
        if view is None:
            return None
        house = game.house
        health = {"hurt": 0, "seriously_wounded": GRAVE, "dead": LAST - 1}.get(view["condition"], house.assumed_health)
        athletics = 8 if view.get("hit_threshold") == 4 else house.assumed_athletics
        ratings = {"health": house.assumed_health, "athletics": athletics}
        if weapon := house.weapons.get(view["wielded"]):
            ratings.setdefault(weapon.ability, 1)  # whoever holds a weapon is taken to know its use
        stand_ins = {"ratings": ratings, "pools": {"health": health}}
        known = {name: value for name, value in view.items() if name in Character.model_fields}
        own: Data = {}
        if seat.plays(self.id):
            failures = tuple(each.as_told() for each in self.failures)
            own = {"failures": failures, "targeted": self.targeted}
        fighting = self._fight_as_known_by(seat, game)
        return Character.read(stand_ins | {"gear": (view["wielded"],)} | known | own | fighting)


class Alter(Sheet):
    """Another identity of a dissociated agent. While it is in control, this sheet holds the primary's abilities."""

    kind = "alter"

    of: Seen[CharacterId] = ""
    ratings: Seen[Ratings]
    pools: Seen[Annotated[Pools, Mark.RARE]]
    overspent: Seen[Annotated[Ratings, Mark.RARE]]
    background: Seen[Prose] = ""

    def keys(self) -> Iterable[str]:
        return (*super().keys(), f"of:{self.of}")

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("pools", useful=bool(self.id))  # they start full
        yield Choices("overspent", useful=bool(self.overspent))

    def keeping_losses(self, edited: Self, game: Game) -> Data:
        return _losses_after_edit(self, edited.ratings)

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        return Knowledge.OWNER if seat.plays(self.of) else Knowledge.NOTHING


def _band(pool: int, low: str, grave: str, gone: str) -> str:
    return "ok" if pool > 0 else low if pool > GRAVE else grave if pool >= LAST else gone


def condition_at(health: int) -> str:
    return _band(health, "hurt", "seriously_wounded", "dead")


def is_grave(health: int) -> bool:
    """Seriously wounded or dead, and so unable to fight."""
    return health <= GRAVE


def _losses_after_edit(sheet: Character | Alter, ratings: dict[str, int]) -> Data:
    """What a lower rating cannot take from a lasting pool is remembered, and a higher one makes up for it first."""
    pools, overspent = _pools_after_edit(sheet.pools, sheet.ratings, ratings), dict(sheet.overspent)
    for key in LASTING:
        old, new = sheet.ratings.get(key, 0), ratings.get(key, 0)
        if new == old:
            continue
        owed = overspent.pop(key, 0)
        repaid = min(owed, max(new - old, 0))
        left = min(sheet.pools.get(key, old), old) + new - old - repaid
        if key in ratings:
            pools[key] = max(left, 0)
        if owed := owed - repaid + max(-left, 0):
            overspent[key] = min(owed, 999)
    return {"pools": pools, "overspent": overspent}


def _pools_after_edit(pools: dict[str, int], old: dict[str, int], new: dict[str, int]) -> dict[str, int]:
    """As the ratings change. Unlike Health and Stability, the pool of an ability may be left empty."""

    def after(key: str, left: int) -> int:
        if key in BODY:
            return left_after_correction(left, old.get(key, 0), new[key], dead=left < LAST)
        return max(new[key] - max(old.get(key, 0) - left, 0), 0)

    return {key: after(key, left) for key, left in pools.items() if key in new}


def tell_if_it_shows(game: Game, before: Character) -> None:
    """A change of ratings is its player's business, unless the others see it, as in a new hit threshold."""
    after = game.get(Character, before.id)
    if before.view(ANONYMOUS, game) != after.view(ANONYMOUS, game):
        game.say(PUBLIC, "gumshoe.line.abilities-change", who=after)


def is_alive(character: Character) -> bool:
    return character.condition != "dead"


def require_ailment(character: Character, ailment: str) -> None:
    if ailment not in character.ailments:
        raise Refusal("gumshoe.refused.no-ailment", who=character.named)


def attend(game: Game, character: Character) -> None:
    if character.attendance == "away":
        game.update(character, attendance="back")


def agents(game: Game) -> list[Character]:
    return [character for character in game.find(Character) if not character.npc and character.in_play]
