"""The manoeuvres of a chase that take a test of their own, and may end in a crash."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Mark
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.prompts import ask
from paravent.systems.gumshoe.chases.crashes import move_lead, wreck
from paravent.systems.gumshoe.chases.lead import Chase, ChaseId, chase_pool, end_chase, pay_in_chase, running
from paravent.systems.gumshoe.chases.pace_swerve_and_wheel import Manoeuvre, require_runner, require_vehicles
from paravent.systems.gumshoe.chases.passengers import alight, board
from paravent.systems.gumshoe.chases.pursuers import can_go_on, fit_for_chase
from paravent.systems.gumshoe.chases.round_tests import bonuses, driver_hardship
from paravent.systems.gumshoe.chases.sealed_spends import chase_spend_choices, require_chase_points
from paravent.systems.gumshoe.core.called_tests import Roll
from paravent.systems.gumshoe.core.make_test import Result, Test, make_test, set_test, stated, term
from paravent.systems.gumshoe.core.pools import title
from paravent.systems.gumshoe.house import Game, Points, Small
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal, Term, message

RAM_COST = 3
RAM_DIFFICULTY = 4
FAILED_RAM_COST = 2
ESCAPE_LEAD = 7


def _require_alongside(chase: Chase) -> None:
    require_vehicles(chase, chase.runner, chase.pursuer)
    if chase.lead > 2:
        raise Refusal("gumshoe.refused.too-far")


def _stunt(game: Game, actor: Character, ability: str, *, at: int, **details: Any) -> Test:
    return set_test(game, actor, ability, at=at, aim="chase", purpose=message(game.rule), **details)


def _ram_test(game: Game, chase: Chase, driver: Character, *hardships: Term, helps: tuple[Term, ...] = ()) -> Test:
    ability, rival = chase.ability_of(driver.id), chase.rival(driver.id)
    helps += bonuses(chase, driver)
    hardships += (driver_hardship(chase, driver.id),)
    return _stunt(game, driver, ability, at=RAM_DIFFICULTY, bonuses=helps, hardships=hardships, against=rival)


class Ram(Manoeuvre):
    do = "ram"

    spend: Points = 0

    @rule("gumshoe.ram")
    def run(self, game: Game) -> None:
        """There is one roll, and it is the player's."""
        chase, rammer = self.parties(game)
        _require_alongside(chase)
        target = game.get(Character, chase.rival(rammer.id))
        defends = _defends(game, target, rammer)
        cost = RAM_COST + (0 if defends else self.spend)
        require_chase_points(game, chase, rammer.id, cost)
        game.say(PUBLIC, "gumshoe.line.rams", who=rammer, other=target)
        pay_in_chase(game, chase, rammer.id, cost)
        if defends:
            _ask_defence(game, chase, target)
        else:
            _roll_offence(game, chase, rammer, self.spend)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield from chase_spend_choices(game, self.chase, actor)
        for chase in game.find(Chase, f"with:{actor.id}"):
            if chase.id == self.chase and _defends(game, game.get(Character, chase.rival(actor.id)), actor):
                yield Choices("spend", among=[0])


def _defends(game: Game, target: Character, rammer: Character) -> bool:
    return rammer.npc and not target.npc and can_go_on(game, target.id)


@part_of("gumshoe.ram")
def _roll_offence(game: Game, chase: Chase, rammer: Character, spend: int) -> None:
    nimble = term(chase.side(chase.rival(rammer.id)).manoeuvre, "manoeuvre", "ram")
    test = _ram_test(game, chase, rammer, nimble)
    _after_ram(game, chase.id, rammer.id, test, make_test(game, test, spend, prepaid=True))


@rule("gumshoe.ram-defence")
def _ask_defence(game: Game, chase: Chase, target: Character) -> None:
    nimble = term(chase.side(target.id).manoeuvre, "manoeuvre", "ram-defence")
    test = _ram_test(game, chase, target, helps=(nimble,))
    roll = HoldTheRoad(actor=target.id, test=test, chase=chase.id)
    ability = title(game, test.ability)
    line = game.line(PUBLIC, "gumshoe.line.must-hold-road", who=target, ability=ability, difficulty=RAM_DIFFICULTY)
    ask(game, target.id, roll, line, blocks=chase.id)


def _after_ram(game: Game, id: Id, rammer: Id, test: Test, result: Result) -> None:
    """The test is the rammer's or the defender's."""
    chase = game.get(Chase, id)
    wrecked = test.actor if result.die == 1 and not result.passed else ""
    if result.passed == (test.actor == rammer):
        move_lead(game, id, 1, toward=rammer, wrecked=wrecked)
    else:
        paid = min(chase_pool(game, chase, rammer), FAILED_RAM_COST)
        pay_in_chase(game, chase, rammer, paid)
        move_lead(game, id, FAILED_RAM_COST - paid, toward=chase.rival(rammer), wrecked=wrecked)
    if wrecked:
        wreck(game, id, wrecked, stated(test))


class HoldTheRoad(Roll):
    do = "hold_the_road"

    chase: ChaseId

    def run(self, game: Game) -> None:
        if can_go_on(game, self.actor):
            super().run(game)
        else:
            _roll_offence(game, game.get(Chase, self.chase), game.get(Character, self.test.against), 0)

    @part_of("gumshoe.ram-defence")
    def conclude(self, game: Game, result: Result) -> None:
        _after_ram(game, self.chase, self.test.against, self.test, result)

    def applies(self, game: Game) -> bool:
        """A driver's death does not spare the vehicle."""
        chase = game.get(Chase, self.chase)
        return not chase.outcome and {self.actor, self.test.against} == {chase.runner, chase.pursuer}


class SuddenEscape(Manoeuvre):
    do = "sudden_escape"

    ability: Literal["athletics", "driving", "preparedness"] = "athletics"
    spend: Points = 0

    @rule("gumshoe.sudden-escape")
    def run(self, game: Game) -> None:
        chase, runner = self.parties(game)
        require_runner(chase, runner)
        if chase.lead < ESCAPE_LEAD or chase.passed_at is None:
            raise Refusal("gumshoe.refused.no-escape")
        in_chase_ability = self.ability == chase.ability_of(runner.id)
        if in_chase_ability and self.spend:
            require_chase_points(game, chase, runner.id, self.spend)
        helps = bonuses(chase, runner) if in_chase_ability else ()
        # The difficulty of the test just passed already holds what hindered it.
        test = _stunt(game, runner, self.ability, at=chase.passed_at + 1, bonuses=helps)
        game.update(chase, passed_at=None)
        if make_test(game, test, self.spend).passed:
            end_chase(game, chase, winner=runner.id)
        else:
            wreck(game, chase.id, runner.id, test.difficulty, doubled=True)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        if (chase := game.lookup(Chase, self.chase)) and chase.ability == "driving":
            yield Choices("ability", likely="driving")


class Jump(Manoeuvre):
    """A passenger may jump too, and then rides in the other vehicle."""

    do = "jump"
    liftable = ("too-far", "on-foot")  # the game master may name another chase
    pool = "athletics"

    spend: Points = 0
    harder: Annotated[Small, Mark.GM] = 0

    @rule("gumshoe.jump")
    def run(self, game: Game) -> None:
        chase = running(game, self.chase, self.actor)
        drives = self.actor in (chase.runner, chase.pursuer)
        if not game.seat.is_gm:
            chase.role(chase.leader(self.actor))
        jumper = self.parties(game)[1] if drives else fit_for_chase(game, self.actor)
        _require_alongside(chase)
        test = _stunt(game, jumper, "athletics", at=4 + chase.lead, hardships=(term(self.harder, "speed", "jump"),))
        if not make_test(game, test, self.spend).passed:
            alight(game, jumper.id)
            wreck(game, chase.id, jumper.id, max(stated(test), 1), falls=True)
            return
        game.say(PUBLIC, "gumshoe.line.boards", who=jumper)
        if drives:
            end_chase(game, chase, winner=chase.pursuer, acts_first=jumper.id)
        elif jumper.id in (*chase.sides["runner"].passengers, *chase.sides["pursuer"].passengers):
            board(game, jumper.id, chase.rival(chase.leader(jumper.id)))
