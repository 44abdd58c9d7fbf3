"""Crashing out of a chase."""

from typing import Annotated

from paravent.engine.model.fields import CharacterId, Flag, Mark
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Question
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.prompts import GM, ask
from paravent.systems.gumshoe.chases.lead import Chase, ChaseId, shift_lead
from paravent.systems.gumshoe.chases.passengers import driver_of, own_chases
from paravent.systems.gumshoe.chases.pursuers import drop_extra, put_out
from paravent.systems.gumshoe.core.conditions import inflict, state_of
from paravent.systems.gumshoe.core.team_heat import any_hunted, befall
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.injuries.falls_and_crashes import FALL_DIFFICULTY, crash_of, fall_of
from paravent.systems.gumshoe.sheet import Character

# A chase's crash is into something fairly solid, at the speed of an open road or of a town.
_SOLIDITY = 2
_SPEEDS = {"open": "motorway", "normal": "road", "cramped": "town"}


@part_of("gumshoe.chase-end")
def wreck(game: Game, id: Id, driver: Id, difficulty: int = 0, *, doubled: bool = False, falls: bool = False) -> None:
    """The difficulty is that of the test whose failure caused it, if one did."""
    chase, who = game.get(Chase, id), game.get(Character, driver)
    if falls or chase.on_foot(driver):
        game.say(PUBLIC, "gumshoe.line.tumbles", who=who)
        game.then(fall_of(driver, difficulty or FALL_DIFFICULTY, doubled=doubled))
    else:
        game.say(PUBLIC, "gumshoe.line.wrecks", who=who)
        side, row = chase.side(driver), game.house.speeds.get(_SPEEDS[chase.terrain])
        difficulty, speed = difficulty or chase.difficulty, row.modifier if row else 0
        aboard = (driver,) if driver in side.extras else (driver, *side.passengers)
        if any_hunted(game, aboard):
            befall(game, "vehicle_lost")
        for victim in aboard:
            game.then(crash_of(victim, difficulty, speed, side.mass, _SOLIDITY, belted=side.enclosed, doubled=doubled))
    for each in own_chases(game, driver):
        rival = game.get(Character, each.rival(each.leader(driver)))
        line = game.line(PUBLIC, "gumshoe.line.after-wreck", who=who, other=rival)
        ask(game, GM, AfterWreck(chase=each.id, driver=driver), line, blocks=each.id)


def move_lead(game: Game, id: Id, amount: int, *, toward: Id = "", wrecked: Id = "") -> Chase:
    """Whoever loses the chase during a swerve is wrecked, unless the caller is about to wreck them."""
    before, chase = game.get(Chase, id), shift_lead(game, id, amount, toward=toward)
    loser = chase.pursuer if chase.outcome == "escaped" else chase.runner
    if chase.swerving and amount:
        game.cite("gumshoe.swerve")
        if chase.outcome != before.outcome and loser != wrecked:
            wreck(game, id, loser)
    return chase


class AfterWreck(Question):
    do = "after_wreck"

    chase: ChaseId
    driver: CharacterId
    goes_on: Annotated[Flag, Mark.REPLY] = False

    def run(self, game: Game) -> None:
        chase = game.get(Chase, self.chase)
        if self.goes_on:
            game.say(PUBLIC, "gumshoe.line.goes-on", rule="gumshoe.chase-end")
        elif self.driver in chase.sides["pursuer"].extras:
            drop_extra(game, chase.id, self.driver)
        else:
            put_out(game, chase, self.driver)

    def applies(self, game: Game) -> bool:
        return any(chase.id == self.chase for chase in own_chases(game, self.driver))


@rule("gumshoe.tyres")
def burst_tyre(game: Game, occupant: Character) -> None:
    driver = game.get(Character, driver_of(game, occupant.id))
    if not state_of(game, driver.id, "flat_tyre"):
        inflict(game, driver.id, "flat_tyre")
        return
    game.say(PUBLIC, "gumshoe.line.loses-control", who=driver)
    if chases := [chase for chase in own_chases(game, driver.id) if chase.ability_of(driver.id) == "driving"]:
        wreck(game, chases[0].id, driver.id)
