"""Explosions, and throwing or setting what makes them."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from annotated_types import Ge, Le, MaxLen
from pydantic import Field

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters, Count, Flag, Mark, Number
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action, Question
from paravent.engine.play.game import implements, part_of, rule
from paravent.engine.play.prompts import GM, ask
from paravent.systems.gumshoe.chases.attacks import Payment, attack_on_the_move, chase_costs
from paravent.systems.gumshoe.chases.lead import ChaseId, chase_of, chases_with, lead_range
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.equipment import require_device, use_device
from paravent.systems.gumshoe.core.make_test import Test, make_test, set_test, term
from paravent.systems.gumshoe.core.pools import pay, require_points
from paravent.systems.gumshoe.core.retries import try_deed
from paravent.systems.gumshoe.house import Device, DeviceKey, Game, Grade, Points
from paravent.systems.gumshoe.injuries.falls_and_crashes import threaten
from paravent.systems.gumshoe.injuries.wounds import Harm, harm, kill
from paravent.systems.gumshoe.sheet import Character, is_alive
from paravent.systems.gumshoe.turn_order import Fight, fight_aim, fighter_named, use_turn
from paravent.text.message import Refusal, Term, message

Zone = Literal["annihilation", "damage", "debris"]
Zones = Annotated[dict[CharacterId, Zone], MaxLen(50), Field(default_factory=dict)]
Distances = Annotated[dict[CharacterId, Annotated[Number, Ge(0), Le(9_999)]], MaxLen(50), Field(default_factory=dict)]

_ZONES: tuple[Zone, ...] = ("annihilation", "damage", "debris")
_THROWS = {"point_blank": 2, "close": 3, "near": 5}
_BANDS = ("point_blank", "close", "near", "long")


class Explosion(Command):
    do = "explosion"

    device: DeviceKey = ""
    grade: Grade | None = None  # in place of a device, or of its own
    fragmentation: Flag = False
    zones: Zones
    distances: Annotated[Distances, Mark.RARE]  # in metres, for a device
    sheltered: Annotated[Characters, Mark.RARE] = ()

    def run(self, game: Game) -> None:
        if self.device:
            row = game.house.devices[self.device]
            grade, fragmentation = self.grade or row.grade, self.fragmentation or row.fragmentation
            device = row.changed({"grade": grade, "fragmentation": fragmentation})
        elif self.grade and not self.distances:
            device = Device(grade=self.grade, fragmentation=self.fragmentation)
        else:
            raise self.fault("device", message("input.missing"))
        self.require_filled("zones", "distances")
        explode(game, device, self.zones, self.distances, self.sheltered)


@part_of("gumshoe.explosion")
def explode(game: Game, device: Device, zones: dict[Id, Zone], distances: dict[Id, int], sheltered: Characters) -> None:
    game.say(PUBLIC, "gumshoe.line.explosion", grade=device.grade)
    reached = {id: _zone_at(device, metres) for id, metres in distances.items()}
    reached |= {id: _ZONES.index(zone) for id, zone in zones.items()}
    for id, place in reached.items():
        felt = _behind_shelter(game, place) if id in sheltered else place
        game.then(Blast(victim=id, place=felt, grade=device.grade, fragmentation=device.fragmentation))


@rule("gumshoe.blast-shelter")
def _behind_shelter(game: Game, place: int) -> int:
    """One zone farther out."""
    game.cite(game.rule)
    return place + 1


def _zone_at(device: Device, metres: int) -> int:
    radii = (getattr(device, zone) for zone in _ZONES)
    return next((place for place, radius in enumerate(radii) if radius and metres <= radius), len(_ZONES))


class Blast(Action):
    do = "blast"

    victim: Id
    place: int
    grade: int
    fragmentation: bool

    @rule("gumshoe.explosion")
    def run(self, game: Game) -> None:
        victim = game.get(Character, self.victim)
        if victim.condition == "dead":
            return
        zone = _ZONES[self.place] if self.place < len(_ZONES) else "outside"
        game.say(PUBLIC, "gumshoe.line.zone", who=victim, zone=message(f"gumshoe.zones.{zone}"))
        if zone == "annihilation":
            kill(game, victim)
        elif zone == "damage":
            game.then(Shrapnel(victim=victim.id, modifier=3 * self.grade))
        elif zone == "debris":
            debris = Shrapnel(victim=victim.id, modifier=self.grade * (2 if self.fragmentation else 1))
            threaten(game, victim, "athletics", 3 * self.grade, debris)


class Shrapnel(Action):
    do = "shrapnel"

    victim: Id
    modifier: int

    def run(self, game: Game) -> None:
        harm(game, game.get(Character, self.victim), Harm((term(self.modifier, "blast", "explosion"),)))


class Detonate(Question):
    """The game master says who is where when it goes off."""

    do = "detonate"
    explained_by = "gumshoe.explosion"
    has_default = False

    device: Device
    zones: Annotated[Zones, Mark.REPLY]
    distances: Annotated[Distances, Mark.REPLY, Mark.RARE]
    sheltered: Annotated[Characters, Mark.REPLY, Mark.RARE] = ()

    def run(self, game: Game) -> None:
        explode(game, self.device, self.zones, self.distances, self.sheltered)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices(("zones", "distances", "sheltered"), where=is_alive)


class ThrowGrenade(ActorCommand):
    do = "throw_grenade"
    liftable = ("pool", "out-of-range")

    device: DeviceKey
    range: Literal["point_blank", "close", "near", "long"] = "close"  # in a chase, the lead gives it
    spend: Points = 0
    precise: Flag = False
    launcher: Flag = False
    pay_with: Annotated[Payment, Mark.RARE] = "shooting"  # in a chase
    chase: ChaseId = ""

    @rule("gumshoe.throw-grenade")
    def run(self, game: Game) -> None:
        thrower = fighter_named(game, self.actor)
        Fight.require_turn(game, thrower)
        require_device(game, thrower, self.device)
        chase = chase_of(game, thrower.id, self.chase)
        test = _throwing_test(game, self, thrower, lead_range(game, chase) if chase else self.range)
        if chase:
            costs = chase_costs(chase, thrower.id, self.pay_with)
            require_points(game, thrower, costs + Counter({test.ability: self.spend}))
            for ability, points in costs.items():
                pay(game, thrower.id, ability, points)
            attack_on_the_move(game, chase, thrower.id, self.pay_with)
        key = "gumshoe.line.on-target" if make_test(game, test, self.spend).passed else "gumshoe.line.off-target"
        use_device(game, thrower.id, self.device)
        fight, line = Fight.of(game, thrower.id), game.line(PUBLIC, key, who=thrower, device=test.purpose)
        detonate = Detonate.read({"device": game.house.devices[self.device]})
        ask(game, GM, detonate, line, blocks=fight.id if fight else "")
        use_turn(game, thrower)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        carried = (key for key, left in actor.devices.items() if left)
        yield Choices("device", likely=next((key for key in (*carried, "grenade") if key in game.house.devices), None))
        chased = bool(chases_with(game, actor.id))
        yield Choices("range", useful=not chased)
        yield Choices("pay_with", useful=chased)


def _throwing_test(game: Game, lob: ThrowGrenade, thrower: Character, distance: str) -> Test:
    name = game.house.title("devices", lob.device)
    band = _BANDS[max(_BANDS.index(distance) - 1, 0)] if lob.launcher else distance
    if band not in _THROWS:
        raise Refusal("gumshoe.refused.out-of-range", weapon=name).about("range")
    ability = "shooting" if lob.launcher else "athletics"
    hardships = _aiming(game.house.devices[lob.device], distance, precise=lob.precise)
    return set_test(game, thrower, ability, at=_THROWS[band], aim="throw", hardships=hardships, purpose=name)


@implements("gumshoe.precise-throw")
def _aiming(device: Device, distance: str, *, precise: bool) -> tuple[Term, ...]:
    exact_spot = 2 if distance in ("near", "long") else 1
    return (
        term(exact_spot if precise else 0, "precise", "precise-throw"),
        term(1 if device.unbalanced else 0, "unbalanced", "precise-throw"),
    )


class SetCharge(ActorCommand):
    do = "set_charge"

    device: DeviceKey
    in_car: Flag = False
    spend: Points = 0
    difficulty: Annotated[Count, Mark.GM] = 4

    @implements("gumshoe.set-charge")
    def carry_out(self, game: Game, actor: Character) -> None:
        name = game.house.title("devices", self.device)
        Fight.require_turn(game, actor)
        require_device(game, actor, self.device)
        ability = "conceal" if self.in_car else "explosives"
        aim = fight_aim(game, actor)
        test = set_test(game, actor, ability, at=self.difficulty, rule="gumshoe.set-charge", aim=aim, purpose=name)
        if try_deed(game, test, self.spend, [self.device]).passed:
            use_device(game, actor.id, self.device)
            line = game.line(PUBLIC, "gumshoe.line.charge-set", rule="gumshoe.set-charge", who=actor, device=name)
            ask(game, GM, Detonate.read({"device": game.house.devices[self.device]}), line)
        use_turn(game, actor)
