"""Crashes and falls, whose damage takes no die."""

from collections.abc import Iterable
from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Characters, Count, Flag, Key, Mark, Number, RowOf
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action, StoredAction
from paravent.engine.play.game import reduced, rule
from paravent.systems.gumshoe.core.called_tests import Roll, call_for
from paravent.systems.gumshoe.core.commands import Command
from paravent.systems.gumshoe.core.conditions import disabling, inflict
from paravent.systems.gumshoe.core.make_test import Result, set_test, term
from paravent.systems.gumshoe.house import Game, VehicleKey
from paravent.systems.gumshoe.injuries.wounds import wound
from paravent.systems.gumshoe.sheet import Character, is_alive
from paravent.text.message import Refusal, Sum, Term, message

FALL_DIFFICULTY = 5
CRASH_DIFFICULTY = 4
_VEHICLES_IN = {"run_over": ["other_vehicle"], "head_on": ["vehicle", "other_vehicle"], "wall": ["vehicle"]}


def victims(game: Game, ids: Characters) -> list[Character]:
    living = [each for each in game.get_each(Character, ids) if is_alive(each)]
    if not living:
        raise Refusal("gumshoe.refused.nobody-alive").about("targets")
    return living


class Impact(Action):
    do = "impact"

    victim: Id
    rule: str
    terms: tuple[Term, ...]
    armour_less: int = 1
    doubled: bool = False

    def run(self, game: Game) -> None:
        victim = game.lookup(Character, self.victim)
        if victim is None or victim.condition == "dead":
            return
        falls, terms = self.rule == "gumshoe.fall", list(self.terms)

        def total() -> int:
            return max(sum(each.amount for each in terms), 0)

        terms.append(term(total() if self.doubled else 0, "doubled", "sudden-escape"))
        terms.append(term(-max(victim.armour - self.armour_less, 0), "armour", "vest"))
        terms.append(term(-(total() // 4) if falls and victim.rating("athletics") >= 10 else 0, "breakfall", "fall"))
        roll = Sum(Sum.of(*terms).terms, total())
        full = game.line(victim.numbers_known_to, "gumshoe.line.damage", rule=self.rule, who=victim, roll=roll)
        game.tell(reduced(full, game.line(PUBLIC, "gumshoe.line.damage", rule=self.rule, who=victim, roll="?")))
        wound(game, victim.id, total())
        hurt = game.get(Character, victim.id)
        if falls and total() and hurt.health <= 0 and hurt.condition != "dead":
            inflict(game, hurt.id, "broken_limb")


class Avoid(Roll):
    do = "avoid"
    is_reaction = True

    otherwise: tuple[StoredAction, ...]

    def conclude(self, game: Game, result: Result) -> None:
        if not result.passed:
            for danger in self.otherwise:
                game.then(danger)

    def applies(self, game: Game) -> bool:
        """A driver's death does not spare the passengers."""
        shared = len(self.otherwise) > 1 and self.test.ability in game.house.abilities
        return shared or super().applies(game)


def threaten(game: Game, victim: Character, ability: str, difficulty: int, *dangers: Action) -> None:
    """With no ability, the test has already been failed. Those who cannot act get none."""
    if not ability or not victim.in_play or disabling(game, victim.id):
        for danger in dangers:
            game.then(danger)
        return
    test = set_test(game, victim, ability, at=difficulty, aim="hazard", purpose=message(game.rule))
    call_for(game, Avoid(actor=victim.id, test=test, otherwise=dangers))


def fall_of(victim: Id, difficulty: int, modifier: int = 0, *, doubled: bool = False) -> Impact:
    terms = (term(difficulty, "difficulty", "fall"), term(modifier, "height", "fall"))
    return Impact(victim=victim, rule="gumshoe.fall", terms=terms, doubled=doubled)


def crash_of(
    victim: Id, difficulty: int, speed: int, own: int, other: int, *, belted: bool, doubled: bool = False
) -> Impact:
    belt = -2 if belted else 0
    parts = {"difficulty": difficulty, "speed": speed // 2, "own-vehicle": -own, "obstacle": other, "belt": belt}
    terms = tuple(term(amount, reason, "crash") for reason, amount in parts.items())
    return Impact(victim=victim, rule="gumshoe.crash", terms=terms, doubled=doubled)


class Fall(Command):
    do = "fall"

    targets: Characters
    height: Annotated[Key, RowOf("heights")]
    difficulty: Count = FALL_DIFFICULTY
    test_first: Flag = False

    @rule("gumshoe.fall")
    def run(self, game: Game) -> None:
        for victim in victims(game, self.targets):
            danger = fall_of(victim.id, self.difficulty, game.house.heights[self.height].modifier)
            threaten(game, victim, "athletics" if self.test_first else "", self.difficulty, danger)


class Crash(Command):
    do = "crash"

    targets: Characters
    collision: Literal["run_over", "head_on", "wall"]
    speed: Annotated[Key, RowOf("speeds")]
    vehicle: VehicleKey = ""  # the one that they are in
    other_vehicle: VehicleKey = ""
    solidity: Annotated[Number, Ge(1), Le(4)] = 2
    seat_belt: Flag = False
    difficulty: Count = CRASH_DIFFICULTY
    avoid_with: Annotated[Literal["", "sense_trouble", "athletics", "driving"], Mark.RARE] = ""

    @rule("gumshoe.crash")
    def run(self, game: Game) -> None:
        for field in _VEHICLES_IN[self.collision]:
            self.require_filled(field)
        speed, vehicles = game.house.speeds[self.speed].modifier, game.house.vehicles
        other = self.solidity if self.collision == "wall" else vehicles[self.other_vehicle].mass
        struck = victims(game, self.targets)
        if self.collision == "run_over":
            parts = {"difficulty": self.difficulty, "obstacle": other, "speed": speed}
            terms = tuple(term(amount, reason, "crash") for reason, amount in parts.items())
            dangers = [Impact(victim=each.id, rule=game.rule, terms=terms, armour_less=0) for each in struck]
        else:
            own = vehicles[self.vehicle].mass
            dangers = [crash_of(each.id, self.difficulty, speed, own, other, belted=self.seat_belt) for each in struck]
        if self.avoid_with == "driving":
            # The first is at the wheel, and the passengers share their luck.
            threaten(game, struck[0], "driving", self.difficulty, *dangers)
            return
        for victim, danger in zip(struck, dangers, strict=True):
            threaten(game, victim, self.avoid_with, self.difficulty, danger)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        types = {key: message("gumshoe.note.type", mass=row.mass) for key, row in game.house.vehicles.items()}
        yield Choices(("vehicle", "other_vehicle"), note=lambda key: types[key])
