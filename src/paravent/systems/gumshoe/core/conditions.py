"""Whatever lasts on a character, such as burning or being surprised."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import PUBLIC, Audience, Id, Seat, narrowed, only
from paravent.engine.play.actions import Action
from paravent.engine.play.timers import Timer, duration, schedule, seconds_left, timers_of
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Message, Value, message

# Each with the rule that it comes from.
STATES = {
    "unconscious": "consciousness",
    "bleeding": "seriously-wounded",
    "stabilised": "seriously-wounded",
    "hospital": "seriously-wounded",
    "surprised": "surprise",
    "first": "seize-initiative",
    "feinted": "feint",
    "shielded": "human-shield",
    "held": "human-shield",
    "disarmed": "disarm",
    "gun_won": "rushing-a-gun",
    "empty": "reload",
    "flourished": "martial-arts",
    "hampered": "called-shot",
    "acid": "acid",
    "blind": "acid",
    "thrown": "electricity",
    "paralysed": "electricity",
    "broken_limb": "fall",
    "burning": "fire",
    "napalm": "fire",
    "holding_breath": "drowning",
    "suffocating": "drowning",
    "exposure": "temperature",
    "poisoned": "toxin",
    "flat_tyre": "tyres",
    "caught_out": "fact-finding",
    "outmanoeuvred": "fact-finding",
    "hiding": "heat-protection",
    "new_face": "heat-protection",
    "shaken": "shaken",
    "lucid": "triage",
    "frozen": "ptsd",
    "craving": "addiction",
    "withdrawal": "withdrawal",
    "absorbed": "amnesia",
    "reckless": "depression",
    "alter": "dissociation",
    "delayed": "paranoia",
    "hostile": "borderline",
    "delusional": "schizophrenia",
}
# Others do not see these.
_INWARD = ("flourished", "craving", "withdrawal", "absorbed", "alter", "delusional", "lucid", "empty")
_DISABLING = ("unconscious", "held", "paralysed", "frozen", "delayed", "caught_out", "hiding")

# Counted in rounds, which pass by themselves only in a fight. The first few make sense only there.
OF_THE_FIGHT = ("surprised", "feinted")
FLEETING = (*OF_THE_FIGHT, "shielded", "held", "thrown", "paralysed", "caught_out", "reckless")
Until = Literal["", "scene", "fight"]


class State(Entity):
    kind = "state"

    subject: Id
    state: str
    amount: int = 0
    left: int = 0  # ticks to come, for a state that counts them
    other: Id = ""
    text: str = ""
    earlier: tuple[str, ...] = ()  # the guns that ran dry before the one in `text`
    until: Until = ""
    cause: str = ""  # the rule that it comes from, if not the usual one

    def keys(self) -> Iterable[str]:
        return (f"on:{self.subject}", f"until:{self.until}", f"other:{self.other}")

    @property
    def title(self) -> Message:
        return message(f"gumshoe.state.{self.state}", amount=self.amount, text=self.text)

    @property
    def rule(self) -> str:
        return f"gumshoe.{self.cause or STATES[self.state]}"

    def audience(self, game: Game) -> Audience:
        audience = only(self.subject) if self.state in _INWARD else PUBLIC
        subject = game.lookup(Character, self.subject)
        return audience if subject and not subject.hidden else narrowed(audience, self.subject)

    def readings(self, game: Game) -> Data:
        return {"title": self.title, "rule": self.rule}

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        return ("subject", "state", "title", "rule") if seat.reads(self.audience(game)) else ()

    def as_known_by(self, seat: Seat, game: Game) -> Self | None:
        return self if seat.reads(self.audience(game)) else None


def state_id(subject: Id, state: str) -> Id:
    return f"{subject}-{state}"


def state_of(game: Game, subject: Id, state: str) -> State | None:
    # One look-up serves all of a character's states, which a test asks for by the dozen.
    return next((each for each in game.find(State, f"on:{subject}") if each.state == state), None)


def states_of(game: Game, subject: Id) -> dict[str, State]:
    return {each.state: each for each in game.find(State, f"on:{subject}")}


def disabling(game: Game, subject: Id) -> State | None:
    return next((each for each in game.find(State, f"on:{subject}") if each.state in _DISABLING), None)


def inflict(
    game: Game, /, subject: Character, state: str, *, seconds: int = 0, rounds: int = 0, **fields: Any
) -> State:
    """It replaces the same state, with its timers. One with a duration ends by itself."""
    _cancel_timers(game, subject.id, state)
    begun = game.put(
        State(id=state_id(subject.id, state), born=game.birth(State)["born"], subject=subject.id, state=state, **fields)
    )
    seconds += rounds * game.house.round_seconds
    if seconds:
        schedule(game, Expire(subject=subject.id, state=state), seconds=seconds, subject=subject.id)
    lasting: Value = message("gumshoe.part.rounds", count=rounds) if rounds else duration(seconds)
    key = "gumshoe.line.state-for" if seconds else "gumshoe.line.state"
    game.say(begun.audience(game), key, rule=begun.rule, who=subject, state=begun.title, time=lasting)
    return begun


def prolong(game: Game, subject: Character, state: str, seconds: int, **fields: Any) -> None:
    """A second dose never cuts the first short."""
    ends = [seconds_left(game, timer) for timer in _expiries(game, subject.id, state)]
    if not state_of(game, subject.id, state) or (ends and ends[0] < seconds):
        inflict(game, subject, state, seconds=seconds, **fields)


def lift(game: Game, subject: Id, *states: str, asked: bool = False) -> None:
    """For the dead it goes without saying, unless the game master has `asked` for it."""
    for ended in [each for each in game.find(State, f"on:{subject}") if each.state in states]:
        if (who := game.get(Character, subject)).condition != "dead" or asked:
            game.say(ended.audience(game), "gumshoe.line.state-ends", rule=ended.rule, who=who, state=ended.title)
        _cancel_timers(game, subject, ended.state)
        game.remove(ended)
        game.written.append(subject)  # so that a prompt which the state called for lapses with it


class StateTimer(Action):
    """A timer that belongs to a state, and goes when it does."""

    subject: Id
    state: str


def _cancel_timers(game: Game, subject: Id, state: str) -> None:
    for timer in timers_of(game, subject, StateTimer):
        if getattr(timer.action, "state", "") == state:
            game.remove(timer)


def _expiries(game: Game, subject: Id, state: str) -> list[Timer]:
    return [timer for timer in timers_of(game, subject, Expire) if timer.action == Expire(subject=subject, state=state)]


def shorten(game: Game, subject: Id, state: str, seconds: int) -> None:
    for timer in _expiries(game, subject, state):
        game.remove(timer)
        if (left := seconds_left(game, timer) - seconds) > 0:
            schedule(game, timer.action, seconds=left, subject=subject)
        else:
            lift(game, subject, state)


class Expire(StateTimer):
    do = "expire"

    def run(self, game: Game) -> None:
        lift(game, self.subject, self.state)
        if self.state == "unconscious":
            # Wounds may keep the sleeper under. Their chapter stands on this module, so it is called by its name.
            game.then(game.system.actions["check_consciousness"].read({"subject": self.subject}))


def release_hostage(game: Game, holder: Id) -> None:
    if shield := state_of(game, holder, "shielded"):
        lift(game, holder, "shielded")
        if game.lookup(Character, shield.other):
            lift(game, shield.other, "held")
