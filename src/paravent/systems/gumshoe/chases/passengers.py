"""Who rides with whom in a chase."""

from collections.abc import Iterable

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.secrets.hiding import reveal
from paravent.systems.gumshoe.chases.lead import Chase
from paravent.systems.gumshoe.core.commands import Command
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal


def passengers_of(game: Game, driver: Id) -> tuple[Id, ...]:
    return tuple(
        dict.fromkeys(id for each in game.find(Chase, f"with:{driver}") for id in each.side(driver).passengers)
    )


def driver_of(game: Game, id: Id) -> Id:
    """Their own id, for someone who is nobody's passenger."""
    return next((chase.leader(id) for chase in game.find(Chase, f"aboard:{id}")), id)


def carry(game: Game, driver: Id, riders: Iterable[Id]) -> None:
    """Whoever is in the middle of two chases has the same passengers in both."""
    aboard = tuple(riders)
    for chase in game.find(Chase, f"with:{driver}"):
        if not chase.on_foot(driver):
            chase.with_side(game, driver, passengers=aboard)


def alight(game: Game, id: Id) -> None:
    if (driver := driver_of(game, id)) != id:
        carry(game, driver, (each for each in passengers_of(game, driver) if each != id))
        game.say(PUBLIC, "gumshoe.line.alights", rule="gumshoe.lead", who=game.get(Character, id))


def own_chases(game: Game, id: Id) -> list[Chase]:
    """Those in which they run or drive, if only as an extra pursuer."""
    chases = game.find(Chase, "running")
    return [each for each in chases if id in (each.runner, each.pursuer, *each.sides["pursuer"].extras)]


def has_own_place(game: Game, id: Id) -> bool:
    return bool(own_chases(game, id))


def is_free_to_ride(game: Game, id: Id, driver: Id = "") -> bool:
    return not has_own_place(game, id) and driver_of(game, id) in (id, driver)


def board(game: Game, id: Id, driver: Id) -> None:
    alight(game, id)
    rider = reveal(game, game.get(Character, id))
    carry(game, driver, (*passengers_of(game, driver), id))
    game.say(PUBLIC, "gumshoe.line.rides", rule="gumshoe.lead", who=rider, other=game.get(Character, driver))


def seat_passengers(game: Game, driver: Id, riders: tuple[Id, ...]) -> None:
    chases, before = game.find(Chase, f"with:{driver}"), passengers_of(game, driver)
    if not chases:
        raise Refusal("gumshoe.refused.not-in-chase")
    if all(chase.on_foot(driver) for chase in chases):
        raise Refusal("gumshoe.refused.on-foot")
    if set(riders) == set(before):
        raise Refusal("gumshoe.refused.same-passengers")
    for id in before:
        if id not in riders:
            alight(game, id)
    for rider in game.get_each(Character, (id for id in riders if id not in before)):
        if has_own_place(game, rider.id):
            raise Refusal("gumshoe.refused.own-place", who=rider.named)
        if driver_of(game, rider.id) != rider.id:
            raise Refusal("gumshoe.refused.aboard-another", who=rider.named)
        board(game, rider.id, driver)


class SetPassengers(Command):
    do = "set_passengers"
    liftable = ("same-passengers",)

    driver: CharacterId
    passengers: Characters = ()  # all of them: those left out get off

    def run(self, game: Game) -> None:
        seat_passengers(game, game.get(Character, self.driver).id, self.passengers)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices("driver", where=lambda each: self.driver in ("", each.id))
        yield Choices("passengers", where=lambda each: is_free_to_ride(game, each.id, self.driver))
        yield Choices("passengers", likely=list(passengers_of(game, self.driver)))
