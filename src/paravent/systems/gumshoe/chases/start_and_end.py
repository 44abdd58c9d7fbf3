"""Starting a chase, changing its course, and stopping it."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any

from annotated_types import Ge, Le

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters, Label, Mark, Number
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.game import rule
from paravent.engine.secrets.hiding import reveal
from paravent.systems.gumshoe.chases.lead import (
    Chase,
    ChaseAbility,
    ChaseId,
    Role,
    Side,
    Terrain,
    chase_between,
    clear_ended_chases,
    end_chase,
    running,
)
from paravent.systems.gumshoe.chases.passengers import alight, carry, is_free_to_ride, passengers_of, seat_passengers
from paravent.systems.gumshoe.core.able_to_act import require_free_to_run
from paravent.systems.gumshoe.core.commands import Command
from paravent.systems.gumshoe.core.conditions import lift
from paravent.systems.gumshoe.core.pools import title
from paravent.systems.gumshoe.house import Game, VehicleKey
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Message, Refusal, Value, message


def side_in(game: Game, vehicle: str) -> Side:
    if not vehicle:
        return Side()
    row = game.house.vehicles[vehicle]
    return Side(
        vehicle=row.title(vehicle), speed=row.speed, manoeuvre=row.manoeuvre, mass=row.mass, enclosed=row.enclosed
    )


def _vehicle_of(game: Game, side: Side) -> str:
    return next((key for key, row in game.house.vehicles.items() if row.title(key) == side.vehicle), "")


def ability_for(game: Game, vehicle: str) -> ChaseAbility:
    if not vehicle:
        return "athletics"
    return "piloting" if game.house.vehicles[vehicle].piloted else "driving"


@rule("gumshoe.lead")
def open_chase(game: Game, /, runner: Character, pursuer: Character, **fields: Any) -> None:
    runner, pursuer = reveal(game, runner), reveal(game, pursuer)
    clear_ended_chases(game)
    usual = {"name": "", "ability": "athletics", "sides": {"runner": Side(), "pursuer": Side()}}
    for driver in (runner, pursuer):
        alight(game, driver.id)
    aboard = {driver.id: passengers_of(game, driver.id) for driver in (runner, pursuer)}
    chase = game.add(Chase, runner=runner.id, pursuer=pursuer.id, **(usual | fields))
    for id, riders in aboard.items():
        carry(game, id, riders)
    game.say(PUBLIC, "gumshoe.line.chase-starts", who=pursuer, other=runner, lead=chase.lead, maximum=chase.maximum)
    game.say(PUBLIC, "gumshoe.line.chase-initiative", who=runner if chase.first == "runner" else pursuer)
    if any(len(game.find(Chase, f"with:{each.id}")) > 1 for each in (runner, pursuer)):
        game.cite("gumshoe.linked-chases")


def _handling(game: Game, vehicle: str) -> Message:
    row = game.house.vehicles[vehicle]
    return message("gumshoe.note.handling", speed=row.speed, manoeuvre=row.manoeuvre)


class _Course(Command):
    """On foot, nobody is faster or nimbler unless the game master says so."""

    terrain: Terrain = "normal"
    runner_vehicle: VehicleKey = ""
    pursuer_vehicle: VehicleKey = ""
    ability: ChaseAbility | None = None  # by default, that of each side's vehicle
    pursuer_ability: Annotated[ChaseAbility | None, Mark.RARE] = None  # if not the runner's
    faster: Annotated[Role | None, Mark.RARE] = None
    nimbler: Annotated[Role | None, Mark.RARE] = None

    def ability_of(self, game: Game, role: Role) -> ChaseAbility:
        named = (self.pursuer_ability if role == "pursuer" else None) or self.ability
        return named or ability_for(game, getattr(self, f"{role}_vehicle"))

    def course(self, game: Game) -> dict[str, Any]:
        runner, pursuer = self.ability_of(game, "runner"), self.ability_of(game, "pursuer")
        return {"ability": runner, "pursuer_ability": None if pursuer == runner else pursuer, "terrain": self.terrain}

    def sides(self, game: Game) -> dict[Role, Side]:
        def side(role: Role, vehicle: str) -> Side:
            if vehicle and self.ability_of(game, role) == "athletics":
                raise Refusal("gumshoe.refused.vehicle-on-foot").about("ability")
            usual = side_in(game, vehicle)
            edges = {
                "speed": usual.speed + (1 if self.faster == role else 0),
                "manoeuvre": usual.manoeuvre + (1 if self.nimbler == role else 0),
            }
            return usual.model_copy(update=edges)

        return {"runner": side("runner", self.runner_vehicle), "pursuer": side("pursuer", self.pursuer_vehicle)}

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices(("runner_vehicle", "pursuer_vehicle"), note=partial(_handling, game))
        yield Choices("ability", blank=message("gumshoe.blank.chase-ability"))


class StartChase(_Course):
    do = "start_chase"
    liftable = ("on-foot",)  # passengers need a vehicle, which may be chosen next

    name: Label = ""
    runner: CharacterId
    pursuer: CharacterId
    runner_passengers: Characters = ()
    pursuer_passengers: Characters = ()
    maximum: Annotated[Number, Ge(2), Le(30), Mark.RARE] = 10
    lead: Annotated[Annotated[Number, Ge(1), Le(29)] | None, Mark.RARE] = None

    def run(self, game: Game) -> None:
        runner, pursuer = game.get(Character, self.runner), game.get(Character, self.pursuer)
        for each in (runner, pursuer):
            require_free_to_run(game, each)
        lead = self.lead or self.maximum // 2
        if runner.id == pursuer.id:
            raise Refusal("gumshoe.refused.chase-oneself").about("pursuer")
        if chase_between(game, runner.id, pursuer.id):
            raise Refusal("gumshoe.refused.already-chasing").about("pursuer")
        if lead >= self.maximum:
            raise self.fault("lead", message("input.too-large", limit=self.maximum - 1))
        sides = self.sides(game)
        on_foot = all(self.ability_of(game, role) == "athletics" for role in sides)
        ahead = (
            pursuer.rating("athletics") - runner.rating("athletics")
            if on_foot
            else sides["pursuer"].speed - sides["runner"].speed
        )
        course = self.course(game) | {"maximum": self.maximum, "sides": sides}
        first = "pursuer" if ahead > 0 else "runner"
        open_chase(game, runner, pursuer, name=self.name, lead=lead, first=first, **course)
        if set(self.runner_passengers) & set(self.pursuer_passengers):
            raise Refusal("gumshoe.refused.two-vehicles").about("pursuer_passengers")
        for driver, riders in ((runner, self.runner_passengers), (pursuer, self.pursuer_passengers)):
            if riders:
                seat_passengers(game, driver.id, (*passengers_of(game, driver.id), *riders))

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices(("runner", "pursuer"), require=require_free_to_run)
        yield Choices(("runner_passengers", "pursuer_passengers"), where=lambda each: is_free_to_ride(game, each.id))


def _has_left_vehicle(before: Chase, after: Chase, driver: Id) -> bool:
    """Naming a vehicle that had no name is no change of vehicle."""
    replaced = before.side(driver).vehicle not in ("", after.side(driver).vehicle)
    return replaced or before.ability_of(driver) != after.ability_of(driver)


class ChangeCourse(_Course):
    """They take to cars, or leave the motorway for the old town."""

    do = "change_course"

    chase: ChaseId = ""

    def run(self, game: Game) -> None:
        before = running(game, self.chase)
        kept = ("npc_driving", "reserve", "extras", "passengers", "hardships", "investigated")
        sides = {
            role: side.model_copy(update={name: getattr(before.sides[role], name) for name in kept})
            for role, side in self.sides(game).items()
        }
        chase = game.update(before, sides=sides, **self.course(game))
        for driver in (chase.runner, chase.pursuer):
            if chase.on_foot(driver):
                chase.with_side(game, driver, passengers=(), npc_driving=False)
            if _has_left_vehicle(before, chase, driver):
                lift(game, driver, "flat_tyre")
        ability: Value = title(game, chase.ability)
        if chase.pursuer_ability:
            ability = message("gumshoe.part.versus", one=ability, other=title(game, chase.pursuer_ability))
        terrain = message(f"gumshoe.part.terrain-{self.terrain}")
        game.say(PUBLIC, "gumshoe.line.course", rule="gumshoe.chase-terrain", ability=ability, terrain=terrain)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        if not (chase := game.lookup(Chase, self.chase)):
            return
        yield Choices("terrain", likely=chase.terrain)
        vehicles = {role: _vehicle_of(game, side) for role, side in chase.sides.items()}
        for role, vehicle in vehicles.items():
            yield Choices(f"{role}_vehicle", likely=vehicle)
        # Abilities that the vehicles imply stay unnamed, so that they follow a change of vehicle.
        if any(chase.ability_of(getattr(chase, role)) != ability_for(game, key) for role, key in vehicles.items()):
            yield Choices("ability", likely=chase.ability)
            yield Choices("pursuer_ability", likely=chase.pursuer_ability)


class EndChase(Command):
    do = "end_chase"

    chase: ChaseId = ""
    winner: Role = "runner"

    def run(self, game: Game) -> None:
        chase = running(game, self.chase)
        end_chase(game, chase, winner=getattr(chase, self.winner))
