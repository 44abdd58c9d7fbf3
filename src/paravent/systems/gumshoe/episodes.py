"""Living with a disorder or an illness: what sets each off, and what it then does."""

from typing import Annotated, Literal, get_args

from annotated_types import Ge

from paravent.engine.actions import Action, By
from paravent.engine.fields import CharacterId, Flag
from paravent.engine.game import rule
from paravent.engine.prompts import owed_by
from paravent.engine.seats import PUBLIC, only
from paravent.engine.timers import schedule
from paravent.systems.gumshoe.care import living
from paravent.systems.gumshoe.effects import StateTimer, give_edge, inflict, lift, prolong, state_of, states_of
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.identities import take_over
from paravent.systems.gumshoe.pools import DAY, pay, shift
from paravent.systems.gumshoe.sheet import Ailment, Character, Disorder
from paravent.systems.gumshoe.testing import Result, Roll, Test, able, call_for
from paravent.systems.gumshoe.wounds import reassess, release_hostage, wound
from paravent.text.message import Message, Refusal

WEEK = 7 * DAY
_WEEKS_TO_GET_CLEAN = 4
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


def require_ailment(character: Character, ailment: str) -> None:
    if ailment not in character.ailments:
        raise Refusal("gumshoe.refused.no-ailment", who=character.named)


def suffer(game: Game, id: str, ailment: str) -> None:
    agent = game.get(Character, id)
    game.cite(f"gumshoe.{ailment}")
    if ailment == "dissociation":
        take_over(game, id)
    elif ailment == "ptsd":
        inflict(game, agent, "frozen", seconds=15 * 60)
        release_hostage(game, id)
        inflict(game, agent, "shaken", seconds=DAY, cause=ailment)
    elif ailment in ("paranoia", "compulsion"):
        inflict(game, agent, "delayed", seconds=60 * game.house.lost_minutes, cause=ailment)
        release_hostage(game, id)
    elif ailment == "addiction":
        # A toll that the game master has already set stands.
        toll = state_of(game, id, "craving")
        amount, text = (max(toll.amount, 1), toll.text) if toll else (1, "")
        inflict(game, agent, "craving", amount=amount, text=text, until="scene")
    else:
        inflict(game, agent, _FOR_THE_SCENE[ailment], until="scene", cause=ailment)
    reassess(game, id)


def is_treated(agent: Character) -> bool:
    disorders = set(get_args(Disorder))
    return bool(disorders & set(agent.dormant)) and not disorders & set(agent.ailments)


@rule("gumshoe.breakdowns")
def set_off_illnesses(game: Game, id: str) -> None:
    agent = game.get(Character, id)
    illnesses = [each for each in agent.ailments if each not in get_args(Disorder)]
    if illnesses and is_treated(agent):
        game.say(only(id), "gumshoe.line.held-off", who=agent)
    elif agent.in_play:
        for illness in illnesses:
            suffer(game, id, illness)


class Trigger(Action):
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
        if not agent.in_play:
            able(game, agent.id)
        waiting = (prompt.question for prompt in owed_by(game, agent.id))
        if any(isinstance(each, Withstand) and each.ailment == self.ailment for each in waiting):
            raise Refusal("gumshoe.refused.already-tested", who=agent.named)
        difficulty = 5 if self.ailment == "dissociation" else 4
        test = Test(
            actor=agent.id,
            ability="stability",
            difficulty=difficulty,
            rule=f"gumshoe.{self.ailment}",
            purpose=named(self.ailment),
        )
        if agent.numbers_known_to != PUBLIC:
            # The players see the roll of an opponent, but not what is on their sheet.
            game.cite(test.rule)
            test = test.model_copy(update={"rule": "gumshoe.stability-test", "purpose": ""})
        call_for(game, Withstand(actor=agent.id, test=test, ailment=self.ailment))


class Withstand(Roll):
    do = "withstand"

    ailment: str

    def conclude(self, game: Game, result: Result) -> None:
        if not result.passed:
            suffer(game, self.actor, self.ailment)


class AddictionToll(Action):
    do = "addiction_toll"
    by = By.GM

    target: CharacterId
    athletics: Points = 0
    health: Points = 0
    harder: Points = 0
    no_investigation: Flag = False

    def run(self, game: Game) -> None:
        take_toll(game, self, living(game, self.target))


@rule("gumshoe.addiction")
def take_toll(game: Game, toll: AddictionToll, agent: Character) -> None:
    require_ailment(agent, "addiction")
    inflict(game, agent, "craving", amount=toll.harder, text="no-investigation" * toll.no_investigation, until="scene")
    shift(game, agent.id, "athletics", -toll.athletics)
    wound(game, agent.id, toll.health)


class Withdraw(Action):
    do = "withdraw"
    by = By.GM

    target: CharacterId
    no_supply: Flag = False

    def run(self, game: Game) -> None:
        agent = living(game, self.target)
        require_ailment(agent, "addiction")
        inflict(
            game,
            agent,
            "withdrawal",
            amount=agent.addiction_level,
            left=_WEEKS_TO_GET_CLEAN,
            text="no-supply" * self.no_supply,
        )
        schedule(game, WeekOfWithdrawal(subject=agent.id, state="withdrawal"), seconds=WEEK, subject=agent.id)


class WeekOfWithdrawal(StateTimer):
    do = "week_of_withdrawal"

    def run(self, game: Game) -> None:
        state = state_of(game, self.subject, self.state)
        if state and game.get(Character, self.subject).in_play:
            schedule(game, self, seconds=WEEK, subject=self.subject)
            test = Test(
                actor=self.subject,
                ability="stability",
                difficulty=state.amount,
                rule="gumshoe.withdrawal",
                purpose=state.title,
            )
            call_for(game, EndureWeek(actor=self.subject, test=test), blocks=False)


class EndureWeek(Roll):
    do = "endure_week"

    def conclude(self, game: Game, result: Result) -> None:
        _end_week(game, game.get(Character, self.actor), result)

    def applies(self, game: Game) -> bool:
        return super().applies(game) and bool(state_of(game, self.actor, "withdrawal"))


@rule("gumshoe.withdrawal")
def _end_week(game: Game, agent: Character, result: Result) -> None:
    state = state_of(game, agent.id, "withdrawal")
    if state is None:
        return
    left = game.update(state, left=state.left - 1 if result.passed else _WEEKS_TO_GET_CLEAN).left
    if not left:
        make_dormant(game, agent, "addiction")
        return
    if not result.passed and state.text:
        wound(game, agent.id, -result.margin)
    elif not result.passed:
        game.say(only(agent.id), "gumshoe.line.relapses", who=agent, ailment=named("addiction"))
        suffer(game, agent.id, "addiction")
    game.say(only(agent.id), "gumshoe.line.weeks-left", who=agent, count=left)


def make_dormant(game: Game, agent: Character, ailment: str) -> None:
    ailments = tuple(each for each in agent.ailments if each != ailment)
    game.update(agent, ailments=ailments, dormant=tuple(dict.fromkeys((*agent.dormant, ailment))))
    if ailment == "amnesia":
        game.update(game.get(Character, agent.id), second_drive="")
    episodes = [state.state for state in states_of(game, agent.id).values() if state.rule == f"gumshoe.{ailment}"]
    lift(game, agent.id, *episodes, *["withdrawal"] * (ailment == "addiction"))
    game.say(only(agent.id), "gumshoe.line.cured", who=agent, ailment=named(ailment))


class UseObsession(Action):
    """Points for the next test that the obsession allows."""

    do = "use_obsession"
    by = By.ACTOR

    actor: CharacterId
    points: Annotated[Points, Ge(1)]
    urge: Literal["study", "grab", "flee", "hide", "reckless_attack", "order"]

    def run(self, game: Game) -> None:
        indulge(game, able(game, self.actor), self.urge, self.points)


# The obsession that each urge takes, and the abilities and the kind of test that it serves.
URGES: dict[str, tuple[str, tuple[str, ...], str]] = {
    "study": ("fascination", ("surveillance", "digital_intrusion", "mechanics", "infiltration"), ""),
    "grab": ("fascination", ("filch", "hand_to_hand", "athletics"), ""),
    "flee": ("phobia", ("athletics", "driving", "piloting"), ""),
    "hide": ("phobia", ("infiltration", "conceal", "disguise"), ""),
    "reckless_attack": ("homicidal", (), "attack"),
    "order": ("compulsion", ("conceal", "preparedness"), ""),
}


@rule("gumshoe.obsession")
def indulge(game: Game, agent: Character, urge: str, points: int) -> None:
    obsession, abilities, aim = URGES[urge]
    if obsession not in agent.ailments:
        raise Refusal("gumshoe.refused.no-obsession")
    game.cite(f"gumshoe.{obsession}")
    pay(game, agent.id, "obsession", points)
    give_edge(game, agent, agent, named(obsession), bonus=points, abilities=abilities, aim=aim)
    if urge == "reckless_attack":
        prolong(game, agent, "reckless", 2 * game.house.round_seconds, cause=obsession)


class WatchParanoidly(Action):
    do = "paranoid_watch"
    by = By.ACTOR

    actor: CharacterId
    points: Annotated[Points, Ge(1)]

    def run(self, game: Game) -> None:
        watch(game, able(game, self.actor), self.points)


@rule("gumshoe.paranoia")
def watch(game: Game, agent: Character, points: int) -> None:
    require_ailment(agent, "paranoia")
    pay(game, agent.id, "stability", points)
    give_edge(game, agent, agent, named("paranoia"), bonus=points, abilities=("surveillance",))


class RealiseAmnesia(Action):
    do = "realise_amnesia"
    by = By.GM

    target: CharacterId
    loss: Annotated[Points, Ge(3)] = 3

    def run(self, game: Game) -> None:
        realise(game, living(game, self.target), self.loss)


@rule("gumshoe.amnesia")
def realise(game: Game, agent: Character, loss: int) -> None:
    require_ailment(agent, "amnesia")
    if not agent.second_drive:
        game.say(only(agent.id), "gumshoe.line.mystery", who=game.update(agent, second_drive="mystery"))
    shift(game, agent.id, "stability", -loss)
