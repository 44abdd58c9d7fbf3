"""Drawing Heat, testing it, and shedding it."""

from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.model.fields import FILLED, CharacterId, Flag, Key, Number, RowOf, Sentence
from paravent.engine.model.seats import GM_ONLY, PUBLIC
from paravent.engine.play.actions import Action, By
from paravent.engine.play.fights import require_free
from paravent.engine.play.game import rule
from paravent.engine.play.timers import schedule
from paravent.systems.gumshoe.abilities.checks import Check
from paravent.systems.gumshoe.abilities.investigation import investigate, try_any_ability
from paravent.systems.gumshoe.core.conditions import StateTimer, inflict, lift, state_of
from paravent.systems.gumshoe.core.make_test import Result, Test, able, make_test, require_general
from paravent.systems.gumshoe.core.pools import DAY, pay
from paravent.systems.gumshoe.core.retries import try_deed
from paravent.systems.gumshoe.core.team_heat import change_heat, change_hot_lead, fail_heat_test, team
from paravent.systems.gumshoe.house import AbilityKey, Game, Points
from paravent.systems.gumshoe.sheet import Character, agents
from paravent.text.message import Message, Refusal, message

NEW_FACE_COST = 5
_HIDING = 90 * DAY


class CommitDeed(Action):
    do = "deed"
    by = By.GM

    deed: Annotated[Key, RowOf("deeds")]
    careful: Flag = False
    meddling: Flag = False

    def run(self, game: Game) -> None:
        rise = max(game.house.deeds[self.deed].heat - self.careful + self.meddling, 0)
        change_heat(game, rise, message("gumshoe.cause.deed", deed=game.house.title("deeds", self.deed)))


class SetHeat(Action):
    do = "set_heat"
    by = By.GM

    heat: Points

    def run(self, game: Game) -> None:
        change_heat(game, self.heat - team(game).heat, message("gumshoe.cause.gm"))


class HotCity(Action):
    """While it lasts, any failed test of an agent's is a failed Heat test."""

    do = "hot_city"
    by = By.GM

    hot: Flag = False

    def run(self, game: Game) -> None:
        game.update(team(game), hot_city=self.hot)
        game.say(
            PUBLIC, "gumshoe.line.city-hot" if self.hot else "gumshoe.line.city-calm", rule="gumshoe.heat-and-tests"
        )


def against_heat(game: Game, actor: Character, ability: str, spend: int, purpose: Message | str) -> Result:
    test = Test(actor=actor.id, ability=ability, difficulty=team(game).heat, rule=game.rule, purpose=purpose)
    if game.rule == "gumshoe.heat-test":  # it is undergone, not attempted, so it is never a retry
        return make_test(game, test.changed({"aim": "heat"}), spend)
    return try_deed(game, test, spend, roll=try_any_ability)


class HeatTest(Action):
    do = "heat_test"
    by = By.ACTOR

    actor: CharacterId
    ability: Annotated[AbilityKey, FILLED] = "cover"
    spend: Points = 0
    reason: Sentence = ""  # how the ability helps

    def run(self, game: Game) -> None:
        test_heat(game, self, able(game, self.actor))


@rule("gumshoe.heat-test")
def test_heat(game: Game, test: HeatTest, actor: Character) -> None:
    require_general(game, test.ability)
    if test.spend and not (test.reason or game.seat.is_gm):
        raise test.fault("reason", message("input.missing"))
    if not against_heat(game, actor, test.ability, test.spend, test.reason or message(game.rule)).passed:
        fail_heat_test(game, game.rule)


class CrossBorder(Action):
    do = "cross_border"
    by = By.GM

    remoteness: Annotated[Number, Ge(0), Le(4)] = 1  # 0: the same jurisdiction holds
    lead_gained: Annotated[Number, Ge(1), Le(2)] = 1
    spotted: Flag = False

    def run(self, game: Game) -> None:
        cross_border(game, self)


@rule("gumshoe.heat-border")
def cross_border(game: Game, crossing: CrossBorder) -> None:
    cause = message("gumshoe.cause.border")
    game.say(PUBLIC, "gumshoe.line.border-spotted" if crossing.spotted else "gumshoe.line.border")
    if crossing.remoteness:
        change_heat(game, -crossing.remoteness, cause, moves_lead=not crossing.spotted)
    if team(game).hot_lead is not None:
        game.cite("gumshoe.hot-lead-changes")
        if not crossing.spotted:
            change_hot_lead(game, crossing.lead_gained, cause)


class SeekProtection(Action):
    do = "seek_protection"
    by = By.ACTOR

    actor: CharacterId
    spend: Annotated[Points, Ge(1)] = 1

    def run(self, game: Game) -> None:
        seek_protection(game, able(game, self.actor), self.spend)


@rule("gumshoe.heat-protection")
def seek_protection(game: Game, actor: Character, spend: int) -> None:
    cause = message("gumshoe.cause.protection")
    result = against_heat(game, actor, "network", spend, cause)
    if result.passed and result.margin:
        change_heat(game, -result.margin, cause)


class NewFace(Action):
    do = "new_face"
    by = By.ACTOR

    actor: CharacterId

    def run(self, game: Game) -> None:
        go_into_hiding(game, able(game, self.actor))


@rule("gumshoe.heat-protection")
def go_into_hiding(game: Game, agent: Character) -> None:
    require_free(game, agent)
    pay(game, agent.id, "cover", NEW_FACE_COST)
    inflict(game, agent, "hiding")
    schedule(game, Emerge(subject=agent.id, state="hiding"), seconds=_HIDING, subject=agent.id)


class Emerge(StateTimer):
    do = "emerge"

    def run(self, game: Game) -> None:
        _emerge(game, game.get(Character, self.subject))


@rule("gumshoe.heat-protection")
def _emerge(game: Game, agent: Character) -> None:
    lift(game, agent.id, "hiding")
    inflict(game, agent, "new_face")
    hunted = [each for each in agents(game) if each.hunted]
    if all(state_of(game, each.id, "new_face") for each in hunted):
        change_heat(game, -team(game).heat, message("gumshoe.cause.new-faces"))
        for each in agents(game):
            lift(game, each.id, "new_face")


class Scapegoat(Action):
    do = "scapegoat"
    by = By.ACTOR

    actor: CharacterId
    ability: Literal["criminology", "digital_intrusion", "infiltration"]
    spend: Points = 0

    def run(self, game: Game) -> None:
        frame(game, able(game, self.actor), self.ability, self.spend)


@rule("gumshoe.heat-scapegoat")
def frame(game: Game, actor: Character, ability: str, spend: int) -> None:
    if team(game).framed:
        raise Refusal("gumshoe.refused.already-framed")
    cause = message("gumshoe.cause.scapegoat")
    if (result := against_heat(game, actor, ability, spend, cause)).passed:
        change_heat(game, -max(result.margin, 1), cause)
        game.update(team(game), framed=True)


class Sell(Action):
    do = "sell"
    by = By.ACTOR

    actor: CharacterId
    goods: Annotated[Sentence, FILLED]
    spend: Points = 0

    def run(self, game: Game) -> None:
        game.cite("gumshoe.black-market")
        Check(actor=self.actor, ability="network", spend=self.spend, reason=self.goods, under_heat=True).run(game)


class Buy(Action):
    do = "buy"
    by = By.ACTOR

    actor: CharacterId
    goods: Annotated[Sentence, FILLED]
    spend: Points = 1

    def run(self, game: Game) -> None:
        buy(game, able(game, self.actor), self.goods, self.spend)


@rule("gumshoe.black-market")
def buy(game: Game, buyer: Character, goods: str, spend: int) -> None:
    investigate(game, buyer, "streetwise", spend)
    game.say(PUBLIC, "gumshoe.line.buys", who=buyer, goods=goods)
    score, heat = spend + buyer.rating("streetwise"), team(game).heat
    key = "gumshoe.line.double-game" if heat > score else "gumshoe.line.fair-deal"
    game.say(GM_ONLY, key, score=score, heat=heat)
