"""Whatever lasts on a character, such as burning or being surprised."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from paravent.engine.combat import conditions
from paravent.engine.combat.conditions import Condition, ConditionRules, Conditions
from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import Audience, Id, Seat, narrowed, only
from paravent.engine.model.visibility import Knowledge, Seen, reading
from paravent.engine.play.timers import duration
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Message, message

# Whoever may not "fight" counts as fallen.
Forbidden = Literal["act", "fight", "join_fight", "flee", "cover", "rest"]
Event = Literal["fight", "scene", "hospital"]  # the end of either of the first two, or being admitted
_NEEDING_SIGHT = ("shooting", "weapons", "hand_to_hand", "driving", "piloting", "surveillance")

# Modifiers add to the difficulty of all `tests`, or of one ability's. "amount" is that of the state itself.
STATES: Conditions[Forbidden | Event, int | Literal["amount"]] = Conditions(
    unconscious=Condition("consciousness", forbids=("act", "fight")),
    bleeding=Condition("seriously-wounded", ends=("hospital",)),
    stabilised=Condition("seriously-wounded", ends=("hospital",)),
    hospital=Condition("seriously-wounded", forbids=("join_fight",)),
    surprised=Condition("surprise", {"tests": 2}, rounds=1, ends=("fight", "scene")),
    first=Condition("seize-initiative"),
    feinted=Condition("feint", rounds=2, ends=("fight", "scene")),
    shielded=Condition("human-shield", rounds=2, ends=("scene",)),
    held=Condition("human-shield", forbids=("act",), rounds=2, ends=("scene",)),
    disarmed=Condition("disarm", ends=("scene",)),
    gun_won=Condition("rushing-a-gun", ends=("scene",)),
    empty=Condition("reload", ends=("scene",), private=True),
    flourished=Condition("martial-arts", ends=("fight",), private=True),
    hampered=Condition("called-shot", {"tests": "amount"}, ends=("scene",)),
    acid=Condition("acid", ends=("hospital",)),
    blind=Condition("acid", dict.fromkeys(_NEEDING_SIGHT, 4)),
    thrown=Condition("electricity", forbids=("cover",), rounds=1, ends=("scene",)),
    paralysed=Condition("electricity", forbids=("act",), rounds=4, ends=("scene",)),
    broken_limb=Condition("fall", {"athletics": 2}),
    burning=Condition("fire", ends=("hospital",)),
    napalm=Condition("fire", ends=("hospital",)),
    holding_breath=Condition("drowning", ends=("hospital",)),
    suffocating=Condition("drowning", ends=("hospital",)),
    strangled=Condition("drowning", forbids=("flee",)),
    exposure=Condition("temperature", forbids=("rest",), ends=("hospital",)),
    poisoned=Condition("toxin"),
    flat_tyre=Condition("tyres", {"driving": 1}, ends=("scene",)),
    caught_out=Condition("fact-finding", forbids=("act",), rounds=1, ends=("scene",)),
    outmanoeuvred=Condition("fact-finding", ends=("scene",)),
    hiding=Condition("heat-protection", forbids=("act", "fight", "join_fight")),
    new_face=Condition("heat-protection"),
    shaken=Condition("shaken"),
    lucid=Condition("triage", ends=("scene",), private=True),
    frozen=Condition("ptsd", forbids=("act", "fight")),
    craving=Condition("addiction", {"tests": "amount"}, ends=("scene",), private=True),
    withdrawal=Condition("withdrawal", forbids=("rest",), private=True),
    absorbed=Condition("amnesia", ends=("scene",), private=True),
    reckless=Condition("depression", forbids=("cover",), ends=("scene",)),
    alter=Condition("dissociation", private=True),
    delayed=Condition("paranoia", forbids=("act", "fight")),
    hostile=Condition("borderline", ends=("scene",)),
    delusional=Condition("schizophrenia", ends=("scene",), private=True),
)
BREATHLESS = ("holding_breath", "suffocating")
Until = Literal["", "scene", "fight"]


class State(Entity):
    kind = "state"

    subject: Seen[Id]
    state: Seen[str]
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
    @reading(Knowledge.SIGHT)
    def title(self) -> Message:
        return message(f"gumshoe.state.{self.state}", amount=self.amount, text=self.text)

    @property
    @reading(Knowledge.SIGHT)
    def rule(self) -> str:
        return f"gumshoe.{self.cause or STATES[self.state].rule}"

    def hindrance(self, ability: str) -> int:
        """What it adds to the difficulty of a test."""
        return sum(self.amount if n == "amount" else n for n in STATES.modifiers([self.state], "tests", ability))

    def audience(self, game: Game) -> Audience:
        audience = STATES[self.state].audience(self.subject)
        subject = game.lookup(Character, self.subject)
        return audience if subject and not subject.hidden else narrowed(audience, only(self.subject))

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        return Knowledge.SIGHT if seat.reads(self.audience(game)) else Knowledge.NOTHING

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
    return next((each for each in game.find(State, f"on:{subject}") if "act" in STATES[each.state].forbids), None)


def is_forbidden(game: Game, subject: Id, what: Forbidden) -> bool:
    return bool(STATES.forbidding(states_of(game, subject), what))


def _begin(game: Game, subject: Id, state: str, seconds: int, **fields: Any) -> State:
    row, born = STATES[state], game.birth(State)["born"]
    if not seconds and "scene" in row.ends:
        fields["until"] = "scene"
    begun = game.put(State(id=state_id(subject, state), born=born, subject=subject, state=state, **fields))
    time = message("gumshoe.part.rounds", count=game.house.rounds_in(seconds)) if row.rounds else duration(seconds)
    key = "gumshoe.line.state-for" if seconds else "gumshoe.line.state"
    game.say(begun.audience(game), key, rule=begun.rule, who=game.get(Character, subject), state=begun.title, time=time)
    return begun


def _end(game: Game, subject: Id, state: str, *, asked: bool = False) -> None:
    """For the dead it goes without saying, unless the game master has `asked` for it."""
    ended, who = game.get(State, state_id(subject, state)), game.get(Character, subject)
    if who.condition != "dead" or asked:
        game.say(ended.audience(game), "gumshoe.line.state-ends", rule=ended.rule, who=who, state=ended.title)
    game.remove(ended)
    game.written.append(subject)  # so that a prompt which the state called for lapses with it


CONDITIONS = ConditionRules(
    lambda game: STATES, states_of, _begin, _end, expiry=lambda subject, state: Expire(subject=subject, state=state)
)
inflict, lift, prolong, shorten = CONDITIONS.inflict, CONDITIONS.lift, CONDITIONS.prolong, CONDITIONS.shorten


class Expire(conditions.Expire):
    conditions = CONDITIONS

    def run(self, game: Game) -> None:
        super().run(game)
        if self.state == "unconscious":
            # Wounds may keep the sleeper under. Their chapter stands on this module, so it is called by its name.
            game.then(game.system.actions["check_consciousness"].read({"subject": self.subject}))


def strangled_by(game: Game, holder: Id) -> State | None:
    return next((each for each in game.find(State, f"other:{holder}") if each.state == "strangled"), None)


def free_throat(game: Game, victim: Id) -> None:
    """The air comes back, unless something else had cut it off."""
    if hold := state_of(game, victim, "strangled"):
        states = states_of(game, victim).values()
        lift(game, victim, "strangled", *(s.state for s in states if s.state in BREATHLESS and s.other == hold.other))


def stop_strangling(game: Game, holder: Id) -> None:
    if hold := strangled_by(game, holder):
        free_throat(game, hold.subject)


def release_holds(game: Game, holder: Id) -> None:
    """Of a human shield, or of someone's throat."""
    stop_strangling(game, holder)
    if shield := state_of(game, holder, "shielded"):
        lift(game, holder, "shielded")
        if game.lookup(Character, shield.other):
            lift(game, shield.other, "held")
