"""A long pursuit, measured by the hot lead."""

from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.model.fields import Number, Sentence
from paravent.engine.play.game import implements, part_of, rule
from paravent.systems.gumshoe.abilities.investigation import try_any_ability
from paravent.systems.gumshoe.core.assets import AssetId
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.make_test import make_test, require_general, set_test, term
from paravent.systems.gumshoe.core.retries import try_deed
from paravent.systems.gumshoe.core.team_heat import befall, change_hot_lead, fail_heat_test, set_hot_lead, team
from paravent.systems.gumshoe.house import AbilityKey, Game, Points
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal, message


def _hot_lead(game: Game) -> int:
    if (lead := team(game).hot_lead) is None:
        raise Refusal("gumshoe.refused.not-on-the-run")
    return lead


class GoOnTheRun(Command):
    do = "go_on_the_run"

    @implements("gumshoe.hot-lead")
    def run(self, game: Game) -> None:
        if team(game).hot_lead is not None:
            raise Refusal("gumshoe.refused.already-on-the-run")
        set_hot_lead(game, 7 - team(game).heat, message("gumshoe.cause.on-the-run"))


class StopRunning(Command):
    do = "stop_running"

    def run(self, game: Game) -> None:
        _hot_lead(game)
        set_hot_lead(game, None, message("gumshoe.cause.gm"))


class PursuitEvent(Command):
    do = "pursuit_event"

    event: Literal["shaken_off", "vehicle_lost", "wounded", "delayed", "rested"]

    def run(self, game: Game) -> None:
        _hot_lead(game)
        befall(game, self.event)


class CoverTracks(ActorCommand):
    do = "cover_tracks"
    listed_abilities = "either"
    explained_by = "gumshoe.hot-lead-changes"

    ability: AbilityKey
    through: AssetId = ""
    spend: Points = 0
    reason: Sentence = ""

    @part_of("gumshoe.hot-lead-changes")
    def carry_out(self, game: Game, actor: Character) -> None:
        cause = message("gumshoe.cause.tracks")
        if game.house.abilities[self.ability].general:
            require_general(game, self.ability)
        purpose = self.reason or cause
        test = set_test(game, actor, self.ability, at=12 - _hot_lead(game), purpose=purpose, through=self.through)
        change_hot_lead(game, 1 if try_deed(game, test, self.spend, roll=try_any_ability).passed else -1, cause)


class NewPlace(ActorCommand):
    """Failing it, the agents are found."""

    do = "new_place"
    explained_by = "gumshoe.hot-lead-test"

    difficulty: Annotated[Number, Ge(3), Le(8)] = 4
    spend: Points = 0  # from the hot lead

    @rule("gumshoe.hot-lead-test")
    def carry_out(self, game: Game, actor: Character) -> None:
        lead, cause = _hot_lead(game), message("gumshoe.cause.new-place")
        if self.spend > lead:
            raise Refusal("gumshoe.refused.hot-lead", cost=self.spend, left=lead).about("spend")
        if self.spend:
            change_hot_lead(game, -self.spend, cause)
        bonuses, name = (term(self.spend, "hot-lead", "hot-lead-test"),), message("gumshoe.hot-lead")
        test = set_test(game, actor, "cover", at=self.difficulty, aim="heat", bonuses=bonuses, purpose=cause, name=name)
        if not make_test(game, test, 0).passed:
            fail_heat_test(game, game.rule)
