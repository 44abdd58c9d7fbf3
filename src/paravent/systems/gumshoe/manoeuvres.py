"""What either side of a chase may try before it seals its spend."""

from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.actions import Action, By, Question
from paravent.engine.fields import CharacterId, Flag, Mark, Number
from paravent.engine.game import rule
from paravent.engine.prompts import ask, require_no_wait
from paravent.engine.seats import PUBLIC, Id
from paravent.systems.gumshoe.chase import (
    BASE_DIFFICULTY,
    Chase,
    ChaseId,
    chase_pool,
    end_chase,
    pay_in_chase,
    running,
    shift_lead,
)
from paravent.systems.gumshoe.chase_events import burst_tyre, wreck
from paravent.systems.gumshoe.chase_round import drop_extra, sealed
from paravent.systems.gumshoe.effects import inflict, lift, state_of
from paravent.systems.gumshoe.house import AbilityKey, Game, Points, Small
from paravent.systems.gumshoe.investigation import investigate
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.testing import Result, Roll, Test, able, call_for, make_test, term
from paravent.systems.gumshoe.ties import tie
from paravent.text.message import Refusal, message

RAM_COST = 3
SWERVE_COST = 3
WHEEL_COST = 2
ESCAPE_LEAD = 7


class Manoeuvre(Action):
    by = By.ACTOR

    actor: CharacterId
    chase: ChaseId = ""

    def parties(self, game: Game, *, announced: bool = False) -> tuple[Chase, Character]:
        """One that is `announced` changes the round for both, and so comes before either has sealed."""
        chase = running(game, self.chase, self.actor)
        chase.role(self.actor)
        require_no_wait(game, chase)
        already = sealed(game, chase.id)
        if self.actor in already or (announced and already):
            raise Refusal("gumshoe.refused.sealed")
        return chase, able(game, self.actor)


def _require_runner(chase: Chase, actor: Character) -> None:
    if actor.id != chase.runner:
        raise Refusal("gumshoe.refused.runner-only")


def _require_points(game: Game, chase: Chase, id: Id, cost: int) -> None:
    if cost > (left := chase_pool(game, chase, id)):
        raise Refusal("gumshoe.refused.chase-pool", cost=cost, left=left)


def _require_near(chase: Chase) -> None:
    if chase.lead > 2:
        raise Refusal("gumshoe.refused.too-far")


class Raise(Manoeuvre):
    do = "raise"

    def run(self, game: Game) -> None:
        raise_stakes(game, *self.parties(game, announced=True))


@rule("gumshoe.raise")
def raise_stakes(game: Game, chase: Chase, runner: Character) -> None:
    _require_runner(chase, runner)
    if chase.raised or chase.side(runner.id).npc_driving:
        raise Refusal("gumshoe.refused.cannot-raise")
    game.update(chase, difficulty=chase.difficulty + 1, raised=True)
    game.say(PUBLIC, "gumshoe.line.difficulty", new=chase.difficulty + 1)


class Lower(Manoeuvre):
    do = "lower"

    def run(self, game: Game) -> None:
        ease_off(game, *self.parties(game, announced=True))


@rule("gumshoe.raise")
def ease_off(game: Game, chase: Chase, runner: Character) -> None:
    _require_runner(chase, runner)
    if chase.raised or chase.difficulty == BASE_DIFFICULTY:
        raise Refusal("gumshoe.refused.cannot-lower")
    game.update(chase, raised=True)
    if chase.may_lower:
        _lower(game, chase)
    else:
        line = game.line(PUBLIC, "gumshoe.line.asks-lower", who=runner, other=game.get(Character, chase.pursuer))
        ask(game, chase.pursuer, Consent(chase=chase.id), line, blocks=chase.id)


def _lower(game: Game, chase: Chase) -> None:
    game.update(chase, difficulty=chase.difficulty - 1)
    game.say(PUBLIC, "gumshoe.line.difficulty", rule="gumshoe.raise", new=chase.difficulty - 1)


class Consent(Question):
    do = "consent"
    has_default = False

    chase: ChaseId
    refuse: Annotated[Flag, Mark.REPLY] = False

    def run(self, game: Game) -> None:
        chase = game.get(Chase, self.chase)
        if self.refuse:
            game.say(PUBLIC, "gumshoe.line.difficulty", rule="gumshoe.raise", new=chase.difficulty)
        else:
            _lower(game, chase)

    def applies(self, game: Game) -> bool:
        chase = game.get(Chase, self.chase)
        return not chase.outcome and chase.difficulty > BASE_DIFFICULTY


class Swerve(Manoeuvre):
    do = "swerve"

    def run(self, game: Game) -> None:
        swerve(game, *self.parties(game, announced=True))


@rule("gumshoe.swerve")
def swerve(game: Game, chase: Chase, driver: Character) -> None:
    if chase.round < 3 or chase.swerving:
        raise Refusal("gumshoe.refused.swerve-when")
    if chase.side(driver.id).manoeuvre < chase.side(chase.rival(driver.id)).manoeuvre:
        raise Refusal("gumshoe.refused.not-nimbler")
    _require_points(game, chase, driver.id, SWERVE_COST)
    game.say(PUBLIC, "gumshoe.line.swerves", who=driver)
    pay_in_chase(game, chase, driver.id, SWERVE_COST)
    game.update(chase, swerving=True)


class Ram(Manoeuvre):
    do = "ram"

    spend: Points = 0

    def run(self, game: Game) -> None:
        ram(game, *self.parties(game), self.spend)


@rule("gumshoe.ram")
def ram(game: Game, chase: Chase, rammer: Character, spend: int) -> None:
    """There is one roll, and it is the player's."""
    _require_near(chase)
    target = game.get(Character, chase.rival(rammer.id))
    defends, manoeuvre = rammer.npc and not target.npc, chase.side(target.id).manoeuvre
    spend = 0 if defends else spend
    _require_points(game, chase, rammer.id, RAM_COST + spend)
    game.say(PUBLIC, "gumshoe.line.rams", who=rammer, other=target)
    pay_in_chase(game, chase, rammer.id, RAM_COST + spend)
    if defends:
        bonuses = (term(manoeuvre, "manoeuvre", "ram-defence"),)
        test = Test(
            actor=target.id,
            ability=chase.ability,
            difficulty=4,
            rule="gumshoe.ram-defence",
            aim="chase",
            bonuses=bonuses,
            against=rammer.id,
            purpose=message("gumshoe.ram-defence"),
        )
        for prompt in call_for(game, HoldTheRoad(actor=target.id, test=test, chase=chase.id), blocks=False):
            game.update(prompt, blocks=chase.id)
        return
    hardships = (term(manoeuvre, "manoeuvre", "ram"),)
    test = Test(
        actor=rammer.id,
        ability=chase.ability,
        difficulty=4,
        rule=game.rule,
        aim="chase",
        hardships=hardships,
        against=target.id,
        purpose=message("gumshoe.ram"),
    )
    result = make_test(game, test, spend, prepaid=True)
    _after_ram(game, chase.id, rammer.id, landed=result.passed)
    if result.die == 1 and not result.passed:
        wreck(game, chase.id, rammer.id)


def _after_ram(game: Game, id: Id, rammer: Id, *, landed: bool) -> None:
    chase = game.get(Chase, id)
    if landed:
        shift_lead(game, id, 1, toward=rammer)
        return
    paid = min(chase_pool(game, chase, rammer), 2)
    pay_in_chase(game, chase, rammer, paid)
    shift_lead(game, id, 2 - paid, toward=chase.rival(rammer))


class HoldTheRoad(Roll):
    do = "hold_the_road"

    chase: ChaseId

    def conclude(self, game: Game, result: Result) -> None:
        _after_ram(game, self.chase, self.test.against, landed=not result.passed)
        if result.die == 1 and not result.passed:
            wreck(game, self.chase, self.actor)

    def applies(self, game: Game) -> bool:
        return super().applies(game) and not game.get(Chase, self.chase).outcome


class SuddenEscape(Manoeuvre):
    do = "sudden_escape"

    ability: Literal["athletics", "driving", "preparedness"] = "athletics"
    spend: Points = 0

    def run(self, game: Game) -> None:
        break_away(game, *self.parties(game), self.ability, self.spend)


@rule("gumshoe.sudden-escape")
def break_away(game: Game, chase: Chase, runner: Character, ability: str, spend: int) -> None:
    _require_runner(chase, runner)
    if chase.lead < ESCAPE_LEAD or chase.passed_at is None:
        raise Refusal("gumshoe.refused.no-escape")
    test = Test(
        actor=runner.id,
        ability=ability,
        difficulty=chase.passed_at + 1,
        rule=game.rule,
        aim="chase",
        purpose=message(game.rule),
    )
    game.update(chase, passed_at=None)
    if make_test(game, test, spend).passed:
        end_chase(game, chase, winner=runner.id)
    else:
        wreck(game, chase.id, runner.id, doubled=True)


class Jump(Manoeuvre):
    """Whoever lands aboard has made contact, and acts first."""

    do = "jump"

    spend: Points = 0
    harder: Annotated[Small, Mark.GM] = 0

    def run(self, game: Game) -> None:
        jump(game, *self.parties(game), self.spend, self.harder)


@rule("gumshoe.jump")
def jump(game: Game, chase: Chase, jumper: Character, spend: int, harder: int) -> None:
    _require_near(chase)
    if chase.ability == "athletics":
        raise Refusal("gumshoe.refused.on-foot")
    hardships = (term(harder, "speed", "jump"),)
    test = Test(
        actor=jumper.id,
        ability="athletics",
        difficulty=4 + chase.lead,
        rule=game.rule,
        aim="chase",
        hardships=hardships,
        purpose=message(game.rule),
    )
    if not make_test(game, test, spend).passed:
        wreck(game, chase.id, jumper.id, falls=True)
        return
    end_chase(game, chase, winner=chase.pursuer)
    if jumper.id == chase.runner:
        lift(game, chase.pursuer, "first")
        inflict(game, jumper, "first", until="scene")


class TakeTheWheel(Manoeuvre):
    do = "hand_over"

    to: CharacterId

    def run(self, game: Game) -> None:
        hand_over(game, *self.parties(game, announced=True), able(game, self.to))


@rule("gumshoe.take-the-wheel")
def hand_over(game: Game, chase: Chase, driver: Character, relief: Character) -> None:
    if chase.ability == "athletics":
        raise Refusal("gumshoe.refused.on-foot")
    if relief.id in (chase.runner, chase.pursuer) or relief.hidden:
        raise Refusal("gumshoe.refused.oneself").about("to")
    trusting = (
        not (driver.npc or relief.npc)
        and tie(game, driver.id, relief.id).trust
        and tie(game, relief.id, driver.id).trust
    )
    cost = 0 if trusting else WHEEL_COST
    _require_points(game, chase, driver.id, cost)
    pay_in_chase(game, chase, driver.id, cost)
    npc_driving = relief.npc and (not driver.npc or chase.side(driver.id).npc_driving)
    game.update(chase.with_side(game, driver.id, npc_driving=npc_driving), **{chase.role(driver.id): relief.id})
    game.say(PUBLIC, "gumshoe.line.hands-over", who=driver, other=relief)
    if state_of(game, driver.id, "flat_tyre"):
        lift(game, driver.id, "flat_tyre")
        inflict(game, relief, "flat_tyre", until="scene")


@rule("gumshoe.chase-investigation")
def _investigate(game: Game, chase: Chase, side: Id, actor: Character, ability: str, points: int) -> None:
    if chase.side(side).investigated:
        raise Refusal("gumshoe.refused.already-investigated")
    game.cite(game.rule)
    investigate(game, actor, ability, points)
    chase.with_side(game, side, investigated=True)


class UrbanSurvival(Manoeuvre):
    do = "urban_survival"

    def run(self, game: Game) -> None:
        chase, actor = self.parties(game)
        _investigate(game, chase, actor.id, actor, "urban_survival", 0)
        game.cite("gumshoe.urban-survival")
        chase.hinder(game, actor.id, term(-1, "urban-survival", "urban-survival"))


class ChaseInvestigation(Action):
    do = "chase_investigation"
    by = By.GM

    actor: CharacterId
    ability: AbilityKey
    benefit: Literal["lead", "difficulty"] = "lead"
    chase: ChaseId = ""
    helps: Literal["runner", "pursuer"] | None = None  # by default, the actor's own side
    amount: Annotated[Number, Ge(1), Le(5), Mark.RARE] = 1
    spend: Annotated[Points, Mark.RARE] = 0

    def run(self, game: Game) -> None:
        chase = running(game, self.chase)
        side = getattr(chase, self.helps or chase.role(self.actor))
        _investigate(game, chase, side, able(game, self.actor), self.ability, self.spend)
        if self.benefit == "lead":
            shift_lead(game, chase.id, self.amount, toward=side)
        else:
            chase.hinder(game, side, term(-self.amount, "investigation", "chase-investigation"))


class FlatTyre(Action):
    do = "flat_tyre"
    by = By.GM

    target: CharacterId

    def run(self, game: Game) -> None:
        burst_tyre(game, able(game, self.target))


class AddPursuer(Action):
    do = "add_pursuer"
    by = By.GM

    target: CharacterId
    points: Annotated[Number, Ge(2), Le(8)] = 4
    chase: ChaseId = ""

    def run(self, game: Game) -> None:
        chase, extra = running(game, self.chase), able(game, self.target)
        side = chase.side(chase.pursuer)
        if not extra.npc or extra.id in (chase.runner, chase.pursuer, *side.extras):
            raise Refusal("gumshoe.refused.extra-pursuer").about("target")
        chase.with_side(
            game, chase.pursuer, reserve=side.reserve + self.points, extras=side.extras | {extra.id: self.points}
        )
        game.say(PUBLIC, "gumshoe.line.joins-chase", rule="gumshoe.many-pursuers", who=extra)


class DropPursuer(Action):
    do = "drop_pursuer"
    by = By.GM

    target: CharacterId
    chase: ChaseId = ""

    def run(self, game: Game) -> None:
        chase = running(game, self.chase)
        if self.target not in chase.side(chase.pursuer).extras:
            raise Refusal("gumshoe.refused.not-in-chase").about("target")
        drop_extra(game, chase.id, self.target)
