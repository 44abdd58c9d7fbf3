"""Preparing an operation."""

from collections.abc import Iterable
from typing import Annotated, Literal

from paravent.engine.builtin.waiting import Wait
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Characters, Mark
from paravent.engine.model.seats import GM_ONLY, PUBLIC
from paravent.engine.play.actions import Action, By, GmAction, Question
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.prompts import GM, ask
from paravent.systems.cyber.actors_and_targets import Attempt
from paravent.systems.cyber.house import Game, Modifier, Money
from paravent.systems.cyber.preparation.entering_and_leaving import leave_site
from paravent.systems.cyber.rolls import passes
from paravent.systems.cyber.sheet import Creature, runners
from paravent.systems.cyber.site import OPERATION_ID, Advantage, Operation, operation, site_here, strike_off
from paravent.systems.cyber.stat_block.stats import term
from paravent.systems.cyber.turns.fight import Fight
from paravent.text.message import Refusal, message

MOST_ADVANTAGES, GATHER_DC = 3, 20


@part_of("cyber.recon")
def _require_room(game: Game) -> None:
    plan = operation(game)
    if len(plan.advantages) + plan.to_pick >= MOST_ADVANTAGES:
        raise Refusal("cyber.refused.enough-recon", count=MOST_ADVANTAGES)


@part_of("cyber.recon")
def _succeed(game: Game, way: str) -> None:
    game.note("success")
    game.update(operation(game), to_pick=operation(game).to_pick + 1)
    game.say(PUBLIC, "cyber.line.recon", way=message(f"cyber.way.{way}"))


class GatherInformation(Attempt):
    do = "gather_information"

    bonus: Modifier = 0

    @part_of("cyber.recon")
    def check_actor(self, game: Game, actor: Creature) -> None:
        _require_room(game)
        site, fighting = site_here(game), any(Fight.of(game, each.id) for each in (actor, *runners(game)))
        # A doubt does not count, since the refusal would give it away.
        if fighting or (site and site.alerted):
            raise Refusal("cyber.refused.too-late-for-recon")

    @rule("cyber.recon")
    def carry_out(self, game: Game, actor: Creature) -> None:
        if passes(game, actor, "gather_information", GATHER_DC, term(self.bonus, "circumstance", "check")):
            _succeed(game, "asking")


class Recon(GmAction):
    do = "recon"
    passes_time = True

    way: Literal["contact", "watch", "hack"] = "contact"

    def run(self, game: Game) -> None:
        _require_room(game)
        _succeed(game, self.way)
        if self.way == "watch":
            game.then(Wait(days=1))


class PickAdvantage(Action):
    do = "pick_advantage"
    by = By.ANYONE

    advantage: Advantage

    @part_of("cyber.recon")
    def run(self, game: Game) -> None:
        plan = operation(game)
        if not plan.to_pick:
            raise Refusal("cyber.refused.nothing-to-pick")
        game.update(plan, to_pick=plan.to_pick - 1, advantages=(*plan.advantages, self.advantage))
        title = message(f"cyber.advantage.{self.advantage}")
        game.say(PUBLIC, "cyber.line.advantage", rule=f"cyber.recon-{self.advantage}", advantage=title)
        game.cite(game.rule)
        if self.advantage == "patrol":
            ask(game, GM, RemovePatrol(), game.line(GM_ONLY, "cyber.line.which-patrol", rule="cyber.recon-patrol"))


class RemovePatrol(Question):
    do = "remove_patrol"
    has_default = False

    patrol: Annotated[Characters, Mark.REPLY] = ()
    xp: Annotated[Money, Mark.REPLY] = 0  # for those who have no sheet

    @rule("cyber.recon-patrol")
    def run(self, game: Game) -> None:
        """The team shares what beating it would have been worth."""
        patrol = game.get_each(Creature, self.patrol)
        for guard in patrol:
            if not guard.npc or Fight.of(game, guard.id):
                raise Refusal("cyber.refused.no-patrol", who=guard.named).about("patrol")
            game.update(guard, hidden=True, at="")
        strike_off(game, {guard.id for guard in patrol})
        team = runners(game)
        share = (self.xp + sum(guard.xp for guard in patrol)) // max(len(team), 1)
        for runner in team:
            game.update(runner, xp=min(runner.xp + share, 999_999_999))
        game.say(PUBLIC, "cyber.line.bypassed", count=share)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("patrol", where=lambda each: each.npc and each.condition == "ok")


class PrepareExit(GmAction):
    do = "prepare_exit"

    def run(self, game: Game) -> None:
        game.update(operation(game), exit_prepared=True)
        game.say(PUBLIC, "cyber.line.exit-prepared", rule="cyber.withdraw")


class EndOperation(GmAction):
    do = "end_operation"

    def run(self, game: Game) -> None:
        if site := site_here(game):
            leave_site(game, site)
        game.put(Operation(id=OPERATION_ID))
        game.say(PUBLIC, "cyber.line.operation-ends", rule="cyber.recon")
