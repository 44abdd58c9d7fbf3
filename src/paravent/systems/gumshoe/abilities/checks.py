"""Tests that stand on their own, made freely or at the game master's demand."""

from collections.abc import Iterable
from typing import Annotated

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Characters, Count, Flag, Mark, Sentence
from paravent.engine.play.game import implements, part_of, rule
from paravent.systems.gumshoe.abilities.teamwork import follow
from paravent.systems.gumshoe.core.able_to_act import require_in_play
from paravent.systems.gumshoe.core.assets import AssetId
from paravent.systems.gumshoe.core.called_tests import AbilityRoll, call_for
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.make_test import (
    Result,
    Test,
    gives_away,
    main_opponent,
    make_test,
    require_general,
    stated,
    term,
)
from paravent.systems.gumshoe.core.pending_bonuses import give_edge
from paravent.systems.gumshoe.core.retries import (
    as_before,
    is_a_players,
    last_try,
    least_spend,
    must_give_up,
    remember,
    require_spend,
)
from paravent.systems.gumshoe.core.team_heat import fail_heat_test, team
from paravent.systems.gumshoe.house import AbilityKey, Game, Points
from paravent.systems.gumshoe.sheet import USUAL_DIFFICULTY, Character, pool_readers
from paravent.systems.gumshoe.stability.shocks_and_therapy import give_way_to_shock
from paravent.text.message import Refusal, Term, message


class _Trial(Command):
    ability: AbilityKey
    difficulty: Count = USUAL_DIFFICULTY
    hidden_difficulty: Annotated[Flag, Mark.GM] = False
    reason: Sentence = ""
    opposition: Annotated[Characters, Mark.RARE] = ()
    under_heat: Annotated[Flag, Mark.RARE] = False  # the same roll is also a Heat test

    def test_of(self, game: Game, actor: Character) -> Test:
        require_general(game, self.ability)
        rivals = game.get_each(Character, self.opposition)
        hardships = tuple(_opposed_by(self.ability, rivals))
        return Test(
            actor=actor.id,
            ability=self.ability,
            rule="gumshoe.stability-test" if self.ability == "stability" else "gumshoe.test",
            difficulty=self.difficulty,
            hardships=hardships,
            against=main_opponent(game, actor, rivals),
            hidden=self.hidden_difficulty or bool(hardships),
            purpose=self.reason,
        )


@implements("gumshoe.alertness")
def alertness_of(watchers: list[Character]) -> Term:
    return term(max(each.alertness for each in watchers), "alertness", "alertness")


@implements("gumshoe.stealth")
def stealth_of(prowlers: list[Character]) -> Term:
    return term(max(each.stealth for each in prowlers), "stealth", "stealth")


def _opposed_by(ability: str, rivals: list[Character]) -> list[Term]:
    if rivals and ability == "infiltration":
        return [alertness_of(rivals)]
    if rivals and ability in ("surveillance", "sense_trouble"):
        return [stealth_of(rivals)]
    return []


def _conclude(game: Game, test: Test, spend: int, result: Result, *, retry: bool, under_heat: bool) -> None:
    if test.ability != "stability":
        remember(game, test, spend, passed=result.passed, retry=retry, under_heat=under_heat)
    elif not result.passed:  # a shock is undergone, not attempted, so the next one is no retry
        give_way_to_shock(game, test.actor, stated(test))
    if under_heat and not game.get(Character, test.actor).npc and (result.passed or not gives_away(game, test)):
        _compare_with_heat(game, test, result)


@rule("gumshoe.heat-and-tests")
def _compare_with_heat(game: Game, test: Test, result: Result) -> None:
    """What hampers the agent counts here too, but not what the opposition adds."""
    hampered = result.difficulty - stated(test)
    needed, actor = team(game).heat + hampered, game.get(Character, test.actor)
    key = "gumshoe.line.heat-drawn" if result.total < needed else "gumshoe.line.heat-eluded"
    game.say(actor.numbers_known_to, key, needed=needed)
    if result.total < needed:
        fail_heat_test(game, game.rule)


class Check(ActorCommand, _Trial):
    do = "test"

    through: AssetId = ""
    spend: Points = 0
    retry: Annotated[Flag, Mark.RARE] = False
    followers: Annotated[Characters, Mark.GM, Mark.RARE] = ()

    def carry_out(self, game: Game, actor: Character) -> None:
        test, under_heat = self.test_of(game, actor).changed({"through": self.through}), self.under_heat
        if before := last_try(game, actor, test, declared=self.retry):
            _require_retry(game, self, least_spend(before))
            if is_a_players(game):
                test, under_heat = as_before(before, test), under_heat or before.under_heat
        for follower in game.get_each(Character, self.followers):
            follow(game, follower, actor, self.ability)
        result = make_test(game, test, self.spend)
        _conclude(game, test, self.spend, result, retry=self.retry, under_heat=under_heat)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        if not self.retry:
            return
        yield Choices("reason", needed=True)
        if before := actor.latest_failure(self.ability):
            yield Choices("spend", likely=least_spend(before))
            if game.seat.is_gm or not before.hidden:
                yield Choices("difficulty", likely=before.difficulty)
            yield Choices("hidden_difficulty", likely=before.hidden)
            yield Choices("under_heat", likely=before.under_heat)
        # The rule gives a player a hidden difficulty again, without their seeing it.
        hidden = any(each.latest and each.hidden and self.ability in ("", each.ability) for each in actor.failures)
        yield Choices(("difficulty", "opposition"), useful=game.seat.is_gm or not hidden)


@part_of("gumshoe.retry")
def _require_retry(game: Game, check: Check, least: int) -> None:
    check.require_filled("reason")
    require_spend(game, check.spend, least)


class DemandTest(_Trial):
    do = "demand_test"

    targets: Characters
    npcs_spend: Flag = False
    retry: Annotated[Flag, Mark.RARE] = False

    def run(self, game: Game) -> None:
        for actor in game.get_each(Character, self.targets):
            require_in_play(game, actor)
            test = self.test_of(game, actor)
            least = least_spend(last_try(game, actor, test, declared=self.retry))
            _demand(game, actor, test, least, under_heat=self.under_heat, ask_gm=self.npcs_spend)


def _demand(game: Game, actor: Character, test: Test, least: int, *, under_heat: bool, ask_gm: bool = False) -> None:
    if must_give_up(game, actor, test, least):
        return
    if least:
        game.say(pool_readers(actor), "gumshoe.line.retry", rule="gumshoe.retry", who=actor, count=least)
    roll = DemandedTest(actor=actor.id, test=test, under_heat=under_heat, spend=least, least=least)
    call_for(game, roll, blocks=False, ask_gm=ask_gm or bool(least))


class DemandedTest(AbilityRoll):
    do = "demanded_test"

    under_heat: bool
    least: int = 0  # the spend that a second try needs

    def run(self, game: Game) -> None:
        actor = game.get(Character, self.actor)
        least = least_spend(last_try(game, actor, self.test, declared=False))
        if least > max(self.least, self.spend):  # the same task was failed while this request waited
            _demand(game, actor, self.test, least, under_heat=self.under_heat)
        elif not must_give_up(game, actor, self.test, self.least):
            require_spend(game, self.spend, self.least)
            super().run(game)

    def conclude(self, game: Game, result: Result) -> None:
        _conclude(game, self.test, self.spend, result, retry=bool(self.least), under_heat=self.under_heat)


class UseSpeciality(ActorCommand):
    do = "use_speciality"

    @part_of("gumshoe.betrayal")
    def carry_out(self, game: Game, actor: Character) -> None:
        if not actor.speciality or actor.speciality_used:
            raise Refusal("gumshoe.refused.no-speciality")
        game.update(actor, speciality_used=True)
        reason = message("gumshoe.term.speciality")
        give_edge(game, actor, actor, reason, bonus=game.house.speciality_bonus, abilities=(actor.speciality,))
