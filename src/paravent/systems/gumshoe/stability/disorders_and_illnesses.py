"""Living with a disorder or an illness: what sets each off, and what it then does."""

from typing import Annotated, get_args

from annotated_types import Ge

from paravent.engine.model.fields import CharacterId
from paravent.engine.model.seats import PUBLIC, only
from paravent.engine.play.actions import By
from paravent.engine.play.game import implements, part_of, rule
from paravent.engine.play.prompts import owed_by
from paravent.systems.gumshoe.core.able_to_act import require_in_play
from paravent.systems.gumshoe.core.called_tests import Roll, call_for
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.conditions import inflict, lift, release_holds, state_of, states_of
from paravent.systems.gumshoe.core.make_test import Result, set_test
from paravent.systems.gumshoe.core.pending_bonuses import give_edge
from paravent.systems.gumshoe.core.pools import DAY, pay, shift
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.injuries.patients import living
from paravent.systems.gumshoe.injuries.wounds import reassess
from paravent.systems.gumshoe.sheet import Ailment, Character, Disorder, require_ailment
from paravent.systems.gumshoe.stability.dissociation import take_over
from paravent.text.message import Message, Refusal

_FOR_THE_SCENE = {
    "amnesia": "absorbed",
    "depression": "reckless",
    "borderline": "hostile",
    "schizophrenia": "delusional",
    "fascination": "absorbed",
    "phobia": "hostile",
    "homicidal": "reckless",
}


def named(ailment: str) -> Message:
    return Message(f"gumshoe.ailment.{ailment}")


@implements("gumshoe.borderline")
@implements("gumshoe.compulsion")
def suffer(game: Game, id: str, ailment: str) -> None:
    agent = game.get(Character, id)
    if ailment == "dissociation":
        take_over(game, id)
    elif ailment == "ptsd":
        _freeze(game, agent)
    elif ailment in ("paranoia", "compulsion"):
        inflict(game, agent.id, "delayed", seconds=60 * game.house.lost_minutes, cause=ailment)
        release_holds(game, id)
    elif ailment == "addiction":
        # A toll that the game master has already set stands.
        toll = state_of(game, id, "craving")
        amount, text = (max(toll.amount, 1), toll.text) if toll else (1, "")
        inflict(game, agent.id, "craving", amount=amount, text=text)
    else:
        inflict(game, agent.id, _FOR_THE_SCENE[ailment], cause=ailment)
    reassess(game, id)


@implements("gumshoe.ptsd")
def _freeze(game: Game, agent: Character) -> None:
    inflict(game, agent.id, "frozen", seconds=15 * 60)
    release_holds(game, agent.id)
    inflict(game, agent.id, "shaken", seconds=DAY, cause="ptsd")


def is_treated(agent: Character) -> bool:
    disorders = set(get_args(Disorder))
    return bool(disorders & set(agent.dormant)) and not disorders & set(agent.ailments)


@part_of("gumshoe.breakdowns")
def set_off_illnesses(game: Game, id: str) -> None:
    agent = game.get(Character, id)
    illnesses = [each for each in agent.ailments if each not in get_args(Disorder)]
    if illnesses and is_treated(agent):
        game.say(only(id), "gumshoe.line.held-off", who=agent)
    elif agent.in_play:
        for illness in illnesses:
            suffer(game, id, illness)


class Trigger(Command):
    """The moment that an ailment tests: a reminder, a temptation, a slight. Any player may call on paranoia."""

    do = "trigger"
    by = By.ANYONE

    target: CharacterId
    ailment: Ailment

    def run(self, game: Game) -> None:
        agent = living(game, self.target)
        if not (game.seat.plays(agent.id) or (self.ailment == "paranoia" and not agent.npc)):
            raise Refusal("engine.gm-only")
        require_ailment(agent, self.ailment)
        require_in_play(game, agent)
        waiting = (prompt.question for prompt in owed_by(game, agent.id))
        if any(isinstance(each, Withstand) and each.ailment == self.ailment for each in waiting):
            raise Refusal("gumshoe.refused.already-tested", who=agent.named)
        difficulty = 5 if self.ailment == "dissociation" else 4
        cited = f"gumshoe.{self.ailment}"
        test = set_test(game, agent, "stability", at=difficulty, rule=cited, purpose=named(self.ailment))
        if agent.numbers_known_to != PUBLIC:
            # The players see the roll of an opponent, but not what is on their sheet.
            game.cite(test.rule)
            test = test.model_copy(update={"rule": "gumshoe.stability-test", "purpose": ""})
        call_for(game, Withstand(actor=agent.id, test=test, ailment=self.ailment))


class Withstand(Roll):
    do = "withstand"

    ailment: str

    def conclude(self, game: Game, result: Result) -> None:
        if result.passed:
            return
        agent = game.get(Character, self.actor)
        if is_treated(agent):
            game.say(only(agent.id), "gumshoe.line.held-off", rule="gumshoe.breakdowns", who=agent)
        else:
            suffer(game, agent.id, self.ailment)

    def applies(self, game: Game) -> bool:
        return super().applies(game) and self.ailment in game.get(Character, self.actor).ailments


def make_dormant(game: Game, agent: Character, ailment: str) -> None:
    ailments = tuple(each for each in agent.ailments if each != ailment)
    game.update(agent, ailments=ailments, dormant=tuple(dict.fromkeys((*agent.dormant, ailment))))
    if ailment == "amnesia":
        game.update(game.get(Character, agent.id), second_drive="")
    episodes = [state.state for state in states_of(game, agent.id).values() if state.rule == f"gumshoe.{ailment}"]
    if ailment == "addiction":
        episodes.append("withdrawal")
    lift(game, agent.id, *episodes)
    game.say(only(agent.id), "gumshoe.line.cured", who=agent, ailment=named(ailment))


class WatchParanoidly(ActorCommand):
    do = "paranoid_watch"
    pool = "stability"
    explained_by = "gumshoe.paranoia"

    points: Annotated[Points, Ge(1)]

    @rule("gumshoe.paranoia")
    def carry_out(self, game: Game, agent: Character) -> None:
        require_ailment(agent, "paranoia")
        pay(game, agent.id, "stability", self.points)
        give_edge(game, agent, agent, named("paranoia"), bonus=self.points, abilities=("surveillance",))


class RealiseAmnesia(Command):
    do = "realise_amnesia"
    explained_by = "gumshoe.amnesia"

    target: CharacterId
    loss: Annotated[Points, Ge(3)] = 3

    @rule("gumshoe.amnesia")
    def run(self, game: Game) -> None:
        agent = living(game, self.target)
        require_ailment(agent, "amnesia")
        if not agent.second_drive:
            game.say(only(agent.id), "gumshoe.line.mystery", who=game.update(agent, second_drive="mystery"))
        shift(game, agent.id, "stability", -self.loss)
