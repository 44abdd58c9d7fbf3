"""What either side of a chase may try before it seals its spend."""

from collections.abc import Iterable
from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Flag, Mark, Number
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import By, Question
from paravent.engine.play.game import implements, part_of, rule
from paravent.engine.play.prompts import ask
from paravent.systems.gumshoe.abilities.investigation import investigate
from paravent.systems.gumshoe.chases.crashes import burst_tyre, move_lead
from paravent.systems.gumshoe.chases.lead import BASE_DIFFICULTY, Chase, ChaseId, pay_in_chase, require_no_wait, running
from paravent.systems.gumshoe.chases.passengers import carry, driver_of, has_own_place, is_free_to_ride, passengers_of
from paravent.systems.gumshoe.chases.pursuers import can_go_on, fit_for_chase
from paravent.systems.gumshoe.chases.sealed_spends import Sealed, ask_spends, awaited, require_chase_points, sealed
from paravent.systems.gumshoe.core.able_to_act import able
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.conditions import inflict, lift, state_of
from paravent.systems.gumshoe.core.make_test import term
from paravent.systems.gumshoe.core.trust_ties import tie
from paravent.systems.gumshoe.house import AbilityKey, Game, Points
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal

SWERVE_COST = 3
WHEEL_COST = 2


class Manoeuvre(ActorCommand):
    chase: ChaseId = ""

    def parties(self, game: Game, *, announced: bool = False) -> tuple[Chase, Character]:
        """One that is `announced` changes the round for both: a player who has sealed bars it, an NPC seals again."""
        chase = running(game, self.chase, self.actor)
        rival = game.get(Character, chase.rival(self.actor))
        require_no_wait(game, chase)
        already = sealed(game, chase.id)
        if self.actor in already or (announced and already and not rival.npc):
            raise Refusal("gumshoe.refused.sealed")
        if announced:
            _seal_again(game, chase, rival.id)
        return chase, fit_for_chase(game, self.actor)


def _seal_again(game: Game, chase: Chase, id: Id) -> None:
    if void := sealed(game, chase.id).get(id):
        game.remove(void)
        ask_spends(game, chase, id)


def require_runner(chase: Chase, actor: Character) -> None:
    if actor.id != chase.runner:
        raise Refusal("gumshoe.refused.runner-only")


def require_vehicles(chase: Chase, *ids: Id) -> None:
    if any(map(chase.on_foot, ids)):
        raise Refusal("gumshoe.refused.on-foot")


class _Pace(Manoeuvre):
    """The runner may change the difficulty once a round."""

    def setting_pace(self, game: Game) -> tuple[Chase, Character]:
        chase, runner = self.parties(game, announced=True)
        require_runner(chase, runner)
        if chase.raised:
            raise Refusal("gumshoe.refused.pace-set")
        return game.update(chase, raised=True), runner


class Raise(_Pace):
    do = "raise"

    @rule("gumshoe.raise")
    def run(self, game: Game) -> None:
        chase, runner = self.setting_pace(game)
        if chase.side(runner.id).npc_driving:
            raise Refusal("gumshoe.refused.cannot-raise")
        _change_difficulty(game, chase, 1)


class Lower(_Pace):
    do = "lower"

    @part_of("gumshoe.raise")
    def run(self, game: Game) -> None:
        chase, runner = self.setting_pace(game)
        if chase.difficulty == BASE_DIFFICULTY:
            raise Refusal("gumshoe.refused.cannot-lower")
        if chase.may_lower:
            _change_difficulty(game, chase, -1)
        else:
            line = game.line(PUBLIC, "gumshoe.line.asks-lower", who=runner, other=game.get(Character, chase.pursuer))
            ask(game, chase.pursuer, Consent(chase=chase.id), line, blocks=chase.id)


def _change_difficulty(game: Game, chase: Chase, by: int) -> None:
    game.update(chase, difficulty=chase.difficulty + by)
    game.say(PUBLIC, "gumshoe.line.difficulty", rule="gumshoe.raise", new=chase.difficulty + by)


class Consent(Question):
    do = "consent"
    has_default = False

    chase: ChaseId
    refuse: Annotated[Flag, Mark.REPLY] = False

    def run(self, game: Game) -> None:
        chase = game.get(Chase, self.chase)
        if self.refuse:
            game.say(PUBLIC, "gumshoe.line.keeps-pace", rule="gumshoe.raise", new=chase.difficulty)
        else:
            _change_difficulty(game, chase, -1)

    def applies(self, game: Game) -> bool:
        chase = game.get(Chase, self.chase)
        return not chase.outcome and chase.difficulty > BASE_DIFFICULTY


class Swerve(Manoeuvre):
    do = "swerve"

    @rule("gumshoe.swerve")
    def run(self, game: Game) -> None:
        chase, driver = self.parties(game, announced=True)
        if chase.round < 3 or chase.swerving:
            raise Refusal("gumshoe.refused.swerve-when")
        if chase.side(driver.id).manoeuvre < chase.side(chase.rival(driver.id)).manoeuvre:
            raise Refusal("gumshoe.refused.not-nimbler")
        require_chase_points(game, chase, driver.id, SWERVE_COST)
        game.say(PUBLIC, "gumshoe.line.swerves", who=driver)
        pay_in_chase(game, chase, driver.id, SWERVE_COST)
        game.update(chase, swerving=True)


class TakeTheWheel(Manoeuvre):
    do = "hand_over"
    by = By.ANYONE  # a passenger takes it from a driver who can no longer hand it over
    takes_able_actor = False
    explained_by = "gumshoe.take-the-wheel"

    to: CharacterId

    def run(self, game: Game) -> None:
        seized = self.to in passengers_of(game, self.actor) and not can_go_on(game, self.actor)
        if not (game.seat.plays(self.actor) or (seized and game.seat.plays(self.to))):
            raise Refusal("engine.not-yours")
        chase, driver = self._from_the_fallen(game) if seized else self.parties(game, announced=True)
        hand_over(game, chase, driver, fit_for_chase(game, self.to))

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("to", likely=next(iter(passengers_of(game, actor.id)), None))

    def _from_the_fallen(self, game: Game) -> tuple[Chase, Character]:
        """No seal may stand in the way, or the chase would be lost: the round starts again."""
        chase = running(game, self.chase, self.actor)
        game.remove(*game.find(Sealed, f"of:{self.actor}"))
        _seal_again(game, chase, chase.rival(self.actor))
        return chase, game.get(Character, self.actor)


@rule("gumshoe.take-the-wheel")
def hand_over(game: Game, chase: Chase, driver: Character, relief: Character) -> None:
    require_vehicles(chase, driver.id)
    if relief.hidden or not is_free_to_ride(game, relief.id, driver.id):
        raise Refusal("gumshoe.refused.relief").about("to")
    ties = (tie(game, driver.id, relief.id), tie(game, relief.id, driver.id))
    trusting = not (driver.npc or relief.npc) and all(each.trust and not each.exposed for each in ties)
    cost = 0 if trusting else WHEEL_COST
    require_chase_points(game, chase, driver.id, cost)
    pay_in_chase(game, chase, driver.id, cost)
    game.say(PUBLIC, "gumshoe.line.hands-over", who=driver, other=relief)
    riders = [id for id in passengers_of(game, driver.id) if id != relief.id]
    for each in game.find(Chase, f"with:{driver.id}"):
        _change_driver(game, each, driver, relief)
    carry(game, relief.id, riders if has_own_place(game, driver.id) else (*riders, driver.id))
    if state_of(game, driver.id, "flat_tyre"):
        lift(game, driver.id, "flat_tyre")
        inflict(game, relief.id, "flat_tyre")


def _change_driver(game: Game, chase: Chase, driver: Character, relief: Character) -> None:
    require_no_wait(game, chase)
    if sealed(game, chase.id):
        raise Refusal("gumshoe.refused.sealed")
    npc_driving = relief.npc and (not driver.npc or chase.side(driver.id).npc_driving)
    chase = chase.with_new_leader(game, driver.id, relief.id, npc_driving=npc_driving)
    if awaited(game, chase.id):
        ask_spends(game, chase, relief.id)


@rule("gumshoe.chase-investigation")
def _investigate(game: Game, chase: Chase, side: Id, actor: Character, ability: str, points: int) -> None:
    if chase.side(side).investigated:
        raise Refusal("gumshoe.refused.already-investigated")
    game.cite(game.rule)
    investigate(game, actor, ability, points)
    chase.with_side(game, side, investigated=True)


class UrbanSurvival(Manoeuvre):
    do = "urban_survival"

    @implements("gumshoe.urban-survival")
    def run(self, game: Game) -> None:
        # A passenger may guide the driver, until the driver has sealed.
        driver = driver_of(game, self.actor)
        chase, _driver = self.model_copy(update={"actor": driver}).parties(game)
        _investigate(game, chase, driver, able(game, self.actor), "urban_survival", 0)
        game.cite("gumshoe.urban-survival")
        chase.hinder(game, driver, term(-1, "urban-survival", "urban-survival"))


class ChaseInvestigation(ActorCommand):
    do = "chase_investigation"
    by = By.GM
    listed_abilities = "investigative"
    liftable = ("not-in-chase", "already-investigated")

    ability: AbilityKey
    benefit: Literal["lead", "difficulty"] = "lead"
    chase: ChaseId = ""
    helps: Literal["runner", "pursuer"] | None = None  # by default, the actor's own side
    amount: Annotated[Number, Ge(1), Le(5), Mark.RARE] = 1
    spend: Annotated[Points, Mark.RARE] = 0

    def run(self, game: Game) -> None:
        chase = running(game, self.chase, self.actor)
        side = getattr(chase, self.helps or chase.role(chase.leader(self.actor)))
        _investigate(game, chase, side, able(game, self.actor), self.ability, self.spend)
        if self.benefit == "lead":
            move_lead(game, chase.id, self.amount, toward=side)
        else:
            chase.hinder(game, side, term(-self.amount, "investigation", "chase-investigation"))


class FlatTyre(Command):
    do = "flat_tyre"
    explained_by = "gumshoe.tyres"

    target: CharacterId

    def run(self, game: Game) -> None:
        burst_tyre(game, able(game, self.target))
