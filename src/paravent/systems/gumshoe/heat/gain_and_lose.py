"""Drawing Heat, testing it, and shedding it."""

from collections.abc import Iterable
from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.combat.conditions import ConditionTimer
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import FILLED, Flag, Key, Number, RowOf, Sentence
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.fights import require_free
from paravent.engine.play.game import implements, part_of, rule
from paravent.engine.play.timers import schedule
from paravent.systems.gumshoe.abilities.investigation import try_any_ability
from paravent.systems.gumshoe.core.assets import AssetId
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.conditions import inflict, lift, state_of
from paravent.systems.gumshoe.core.make_test import Result, make_test, require_general, set_test
from paravent.systems.gumshoe.core.pools import DAY, pay
from paravent.systems.gumshoe.core.retries import try_deed
from paravent.systems.gumshoe.core.team_heat import change_heat, change_hot_lead, fail_heat_test, team
from paravent.systems.gumshoe.house import AbilityKey, Game, Points
from paravent.systems.gumshoe.sheet import Character, agents
from paravent.text.message import Message, Refusal, message

NEW_FACE_COST = 5
_HIDING = 90 * DAY


class CommitDeed(Command):
    do = "deed"
    explained_by = "gumshoe.heat"

    deed: Annotated[Key, RowOf("deeds")]
    careful: Flag = False
    meddling: Flag = False

    @implements("gumshoe.heat")
    def run(self, game: Game) -> None:
        care, meddling = 1 if self.careful else 0, 1 if self.meddling else 0
        rise = max(game.house.deeds[self.deed].heat - care + meddling, 0)
        change_heat(game, rise, message("gumshoe.cause.deed", deed=game.house.title("deeds", self.deed)))


class SetHeat(Command):
    do = "set_heat"

    heat: Points

    def run(self, game: Game) -> None:
        change_heat(game, self.heat - team(game).heat, message("gumshoe.cause.gm"))

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("heat", likely=team(game).heat)


class HotCity(Command):
    """While it lasts, any failed test of an agent's is a failed Heat test."""

    do = "hot_city"
    explained_by = "gumshoe.heat-and-tests"

    hot: Flag = False

    def run(self, game: Game) -> None:
        game.update(team(game), hot_city=self.hot)
        game.say(
            PUBLIC, "gumshoe.line.city-hot" if self.hot else "gumshoe.line.city-calm", rule="gumshoe.heat-and-tests"
        )


def against_heat(game: Game, actor: Character, ability: str, spend: int, purpose: Message, through: Id = "") -> Result:
    test = set_test(game, actor, ability, at=team(game).heat, purpose=purpose, through=through)
    return try_deed(game, test, spend, roll=try_any_ability)


class HeatTest(ActorCommand):
    do = "heat_test"
    liftable = ("pool",)

    ability: Annotated[AbilityKey, FILLED] = "cover"
    through: AssetId = ""
    spend: Points = 0
    reason: Sentence = ""  # how the ability helps

    @rule("gumshoe.heat-test")
    def carry_out(self, game: Game, actor: Character) -> None:
        require_general(game, self.ability)
        if self.spend and not (self.reason or self.through or game.seat.is_gm):
            raise self.fault("reason", message("input.missing"))
        purpose = self.reason or message(game.rule)
        # It is undergone, not attempted, so it is never a retry.
        roll = set_test(
            game, actor, self.ability, at=team(game).heat, aim="heat", purpose=purpose, through=self.through
        )
        if not make_test(game, roll, self.spend).passed:
            fail_heat_test(game, game.rule)


class CrossBorder(Command):
    do = "cross_border"
    explained_by = "gumshoe.heat-border"

    remoteness: Annotated[Number, Ge(0), Le(4)] = 1  # 0: the same jurisdiction holds
    lead_gained: Annotated[Number, Ge(1), Le(2)] = 1
    spotted: Flag = False

    @rule("gumshoe.heat-border")
    def run(self, game: Game) -> None:
        cause = message("gumshoe.cause.border")
        game.say(PUBLIC, "gumshoe.line.border-spotted" if self.spotted else "gumshoe.line.border")
        if self.remoteness:
            change_heat(game, -self.remoteness, cause, moves_lead=not self.spotted)
        if team(game).hot_lead is not None:
            game.cite("gumshoe.hot-lead-changes")
            if not self.spotted:
                change_hot_lead(game, self.lead_gained, cause)


class SeekProtection(ActorCommand):
    do = "seek_protection"
    pool = "network"
    liftable = ("pool",)
    explained_by = "gumshoe.heat-protection"

    through: AssetId = ""
    spend: Annotated[Points, Ge(1)] = 1

    @rule("gumshoe.heat-protection")
    def carry_out(self, game: Game, actor: Character) -> None:
        cause = message("gumshoe.cause.protection")
        result = against_heat(game, actor, "network", self.spend, cause, self.through)
        if result.passed and result.margin:
            change_heat(game, -result.margin, cause)


class NewFace(ActorCommand):
    do = "new_face"
    explained_by = "gumshoe.heat-protection"

    @part_of("gumshoe.heat-protection")
    def carry_out(self, game: Game, agent: Character) -> None:
        require_free(game, agent)
        pay(game, agent.id, "cover", NEW_FACE_COST)
        inflict(game, agent.id, "hiding")
        schedule(game, Emerge(subject=agent.id, state="hiding"), seconds=_HIDING, subject=agent.id)


class Emerge(ConditionTimer):
    do = "emerge"

    @part_of("gumshoe.heat-protection")
    def run(self, game: Game) -> None:
        agent = game.get(Character, self.subject)
        lift(game, agent.id, "hiding")
        inflict(game, agent.id, "new_face")
        hunted = [each for each in agents(game) if each.hunted]
        if all(state_of(game, each.id, "new_face") for each in hunted):
            change_heat(game, -team(game).heat, message("gumshoe.cause.new-faces"))
            for each in agents(game):
                lift(game, each.id, "new_face")


class Scapegoat(ActorCommand):
    do = "scapegoat"
    listed_abilities = "either"
    explained_by = "gumshoe.heat-scapegoat"

    ability: Literal["criminology", "digital_intrusion", "infiltration"]
    spend: Points = 0

    @rule("gumshoe.heat-scapegoat")
    def carry_out(self, game: Game, actor: Character) -> None:
        if team(game).framed:
            raise Refusal("gumshoe.refused.already-framed")
        cause = message("gumshoe.cause.scapegoat")
        if (result := against_heat(game, actor, self.ability, self.spend, cause)).passed:
            change_heat(game, -max(result.margin, 1), cause)
            game.update(team(game), framed=True)
