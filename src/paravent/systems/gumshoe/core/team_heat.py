"""What the agents share: their Heat, which cools with time, and their lead on those who hunt them."""

from collections.abc import Iterable
from typing import Annotated

from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import Flag, Mark
from paravent.engine.model.seats import PUBLIC
from paravent.engine.model.visibility import Seen
from paravent.engine.play.actions import Action, Question
from paravent.engine.play.game import rule
from paravent.engine.play.prompts import GM, ask, drop, owed_by
from paravent.engine.play.timers import cancel_timers, now, schedule, timers_of
from paravent.systems.gumshoe.core.conditions import state_of
from paravent.systems.gumshoe.core.pools import DAY, shift
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import agents
from paravent.text.message import Message, message

TEAM_ID = "team"
CLEAR = 10
_COOLING_DAYS = (3, 7, 90)


class Team(Entity):
    kind = "team"
    public = True
    bears_on_odds = True

    name: str = ""
    heat: Seen[int] = 1
    hot_lead: Seen[int | None] = None  # while on the run
    hot_city: Seen[bool] = False
    operation: Seen[int] = 1
    framed: Seen[bool] = False  # a scapegoat has taken the blame since the Heat last rose
    session_paid: bool = False  # the end of an operation has paid for the session under way


class HeatMark(Entity):
    kind = "heat-mark"
    public = True

    at: Seen[int]  # on the game clock
    cause: Seen[Message]
    heat: Seen[int]
    hot_lead: Seen[int | None]


def team(game: Game) -> Team:
    return game.lookup(Team, TEAM_ID) or Team(id=TEAM_ID)


def form_team(game: Game) -> None:
    if not game.lookup(Team, TEAM_ID):
        game.put(team(game))
        _start_cooling(game)


def _mark(game: Game, cause: Message) -> None:
    current = team(game)
    game.add(HeatMark, at=now(game), cause=cause, heat=current.heat, hot_lead=current.hot_lead)


def change_heat(game: Game, amount: int, cause: Message, *, moves_lead: bool = True) -> None:
    before = team(game)
    heat = max(before.heat + amount, 0)
    game.update(before, heat=heat, framed=before.framed and heat <= before.heat)
    game.say(PUBLIC, "gumshoe.line.heat", rule=game.rule or "gumshoe.heat", cause=cause, old=before.heat, new=heat)
    if heat > before.heat:
        _start_cooling(game)
    if moves_lead and before.hot_lead is not None and heat != before.heat:
        game.cite("gumshoe.hot-lead")
        change_hot_lead(game, before.heat - heat, cause)
    else:
        _mark(game, cause)


def fail_heat_test(game: Game, rule: str) -> None:
    game.say(PUBLIC, "gumshoe.line.hunters-arrive", rule=rule)
    _mark(game, message("gumshoe.cause.found"))
    _start_cooling(game)


def _start_cooling(game: Game) -> None:
    cancel_timers(game, TEAM_ID, Cool)
    for days in _COOLING_DAYS:
        schedule(game, Cool(days=days), seconds=days * DAY, subject=TEAM_ID)


class Cool(Action):
    do = "cool"

    days: int

    @rule("gumshoe.heat-waiting")
    def run(self, game: Game) -> None:
        if team(game).heat:
            change_heat(game, -1, message("gumshoe.cause.waiting", count=self.days))


def set_hot_lead(game: Game, lead: int | None, cause: Message) -> None:
    before = team(game).hot_lead
    lead = lead if lead is None else min(max(lead, 0), CLEAR)
    game.update(team(game), hot_lead=lead)
    old, new = ("—" if each is None else each for each in (before, lead))
    game.say(PUBLIC, "gumshoe.line.hot-lead", rule=game.rule or "gumshoe.hot-lead", cause=cause, old=old, new=new)
    _mark(game, cause)
    if before is None and lead is not None:
        schedule(game, DayOnTheRun(), seconds=DAY, subject=TEAM_ID)
    attacks = [each for each in owed_by(game, GM) if isinstance(each.question, FierceAttack)]
    if lead is None or lead == CLEAR:
        cancel_timers(game, TEAM_ID, DayOnTheRun)
        for attack in attacks:
            drop(game, attack, "prompt.lapses")
    if lead == CLEAR:
        game.update(team(game), hot_lead=None)
        game.say(PUBLIC, "gumshoe.line.clear", rule="gumshoe.hot-lead-end")
    elif lead == 0 and before != 0 and not attacks:
        ask(game, GM, FierceAttack(), game.line(PUBLIC, "gumshoe.line.fierce-attack", rule="gumshoe.hot-lead-end"))


def change_hot_lead(game: Game, amount: int, cause: Message) -> None:
    set_hot_lead(game, (team(game).hot_lead or 0) + amount, cause)


def befall(game: Game, event: str) -> None:
    """Nothing, unless they are on the run."""
    if team(game).hot_lead is not None:
        (_rest if event == "rested" else _gain_or_lose)(game, event)


@rule("gumshoe.hot-lead-changes")
def _gain_or_lose(game: Game, event: str) -> None:
    change_hot_lead(game, 1 if event == "shaken_off" else -1, message(f"gumshoe.event.{event}"))


@rule("gumshoe.hot-lead-rest")
def _rest(game: Game, event: str) -> None:
    change_hot_lead(game, 1 if game.house.resting_helps else -1, message(f"gumshoe.event.{event}"))


def any_hunted(game: Game, ids: Iterable[str]) -> bool:
    return not {agent.id for agent in agents(game) if agent.hunted and not agent.hidden}.isdisjoint(ids)


class FierceAttack(Question):
    """Answered once the agents have lived through it."""

    do = "fierce_attack"
    has_default = False

    reprieve: Annotated[Flag, Mark.REPLY] = False

    @rule("gumshoe.hot-lead-end")
    def run(self, game: Game) -> None:
        lead = 4 if self.reprieve else 2
        if (current := team(game).hot_lead) is not None:
            set_hot_lead(game, max(lead, current), message("gumshoe.cause.survived"))


def count_days_on_the_run(game: Game) -> None:
    """The count stops while nobody is hunted, and starts again when somebody is."""
    stopped = team(game).hot_lead is not None and not timers_of(game, TEAM_ID, DayOnTheRun)
    if stopped and any(agent.hunted for agent in agents(game)):
        schedule(game, DayOnTheRun(), seconds=DAY, subject=TEAM_ID)


class DayOnTheRun(Action):
    do = "day_on_the_run"

    @rule("gumshoe.on-the-run")
    def run(self, game: Game) -> None:
        hunted = [agent for agent in agents(game) if agent.hunted]
        for agent in hunted:
            if not state_of(game, agent.id, "hiding"):
                shift(game, agent.id, "stability", -1, message("gumshoe.cause.day-on-the-run"))
        if hunted:
            schedule(game, DayOnTheRun(), seconds=DAY, subject=TEAM_ID)
