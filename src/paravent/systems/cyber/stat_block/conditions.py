"""What each state does to the creature that has it, and what ends it."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from paravent.engine.combat.conditions import Condition, Conditions
from paravent.systems.cyber.house import Game, House, OwnCondition
from paravent.text.message import Term, Value, message

Forbidden = Literal[
    "act",
    "wake",  # it is unconscious
    "defend",  # it is helpless
    "dodge",  # it loses its Dexterity bonus to armour class
    "opportunity",
    "threaten",
    "join_fight",
    "miss_fight",  # it is harmed each round, and no time passes for those who are left out
    "recover_alone",  # it waits for someone's help
    "standard_action",  # it has a single move action
    "stand_ground",  # it can only flee
    "approach",  # its foes
    "walk",
    "run",  # or charge
    "full_speed",  # its speed is halved
    "hold",  # it drops what is in its hands
    "take_ten",  # or twenty
    "see",
    "hear",
]
Event = Literal["turn", "initiative", "capture", "clinic"]  # "turn" is its next one, or the end of the fight
Table: TypeAlias = Conditions[Forbidden | Event, Term]

OWN = "own:"  # starts the name of a state that is a row of the house rules


def adds(reason: str, rule: str = "conditions", /, **amounts: int) -> dict[str, Term]:
    """Modifiers, by what they add to:

    - `attack`, `melee_attack` and a weapon's `damage`;
    - `ac`, `ac_in_melee`, `ac_at_range`, and `dodge`, which is lost with the Dexterity bonus;
    - every `save`, every `check` of a skill or an ability, one skill as in `on_spot`, and `initiative`;
    - the scores of `strength` and `dexterity`, and `speed` in squares.
    """
    return {to: Term(amount, message(f"cyber.{reason}"), f"cyber.{rule}") for to, amount in amounts.items()}


STATES: Table = Conditions(
    stunned=Condition("conditions", adds("term.stunned", ac=-2), forbids=("act", "dodge", "hold")),
    paralysed=Condition("conditions", forbids=("act", "defend")),
    flat_footed=Condition("initiative", forbids=("dodge",), ends=("turn",)),
    ready=Condition("initiative", ends=("turn",)),
    running=Condition("actions", ends=("turn",)),
    charging=Condition("actions", adds("term.charge", "actions", ac=-2), ends=("turn",)),
    defending=Condition("actions", adds("term.defence", "actions", dodge=4), forbids=("opportunity",), ends=("turn",)),
    on_guard=Condition(
        "actions",
        adds("term.on-guard", "actions", attack=-4) | adds("term.defence", "actions", dodge=2),
        ends=("turn",),
    ),
    prone=Condition(
        "actions", adds("term.prone", "attack", melee_attack=-4, ac_in_melee=-4, ac_at_range=4), forbids=("run",)
    ),
    kneeling=Condition("actions", adds("term.kneeling", "attack", ac_in_melee=-2, ac_at_range=2), forbids=("run",)),
    fatigued=Condition(
        "conditions", adds("state.fatigued", strength=-2, dexterity=-2), forbids=("run",), milder_than=("exhausted",)
    ),
    exhausted=Condition(
        "conditions", adds("state.exhausted", strength=-6, dexterity=-6), forbids=("run", "full_speed")
    ),
    shaken=Condition(
        "conditions", adds("state.shaken", attack=-2, save=-2, check=-2), milder_than=("frightened", "panicked")
    ),
    frightened=Condition(
        "conditions",
        adds("state.frightened", attack=-2, save=-2, check=-2),
        forbids=("approach", "take_ten"),
        milder_than=("panicked",),
    ),
    panicked=Condition(
        "conditions",
        adds("state.panicked", save=-2, check=-2),
        forbids=("stand_ground", "approach", "opportunity", "hold", "take_ten"),
    ),
    cowering=Condition("conditions", adds("state.cowering", ac=-2), forbids=("act", "dodge")),
    sickened=Condition("conditions", adds("state.sickened", attack=-2, damage=-2, save=-2, check=-2)),
    nauseated=Condition("conditions", forbids=("standard_action", "opportunity")),
    dazed=Condition("conditions", forbids=("act",)),
    dazzled=Condition("conditions", adds("state.dazzled", attack=-1, on_search=-1, on_spot=-1)),
    blinded=Condition("conditions", forbids=("see",)),
    deafened=Condition("conditions", adds("state.deafened", initiative=-4), forbids=("hear",)),
    entangled=Condition("conditions", adds("state.entangled", attack=-2, dexterity=-4), forbids=("run", "full_speed")),
    fascinated=Condition("conditions", adds("state.fascinated", on_listen=-4, on_spot=-4), forbids=("act",)),
    confused=Condition("conditions", forbids=("opportunity",)),
    staggered=Condition("conditions"),
    helpless=Condition("conditions", forbids=("act", "defend")),
    strengthless=Condition("conditions", forbids=("act", "defend")),
    inert=Condition("conditions", forbids=("act", "defend")),
    unconscious=Condition("conditions", forbids=("wake",)),
    petrified=Condition("conditions", forbids=("wake",)),
    invisible=Condition("invisible"),
    poisoned=Condition("poison"),
    underwater=Condition("drowning", forbids=("take_ten", "miss_fight"), ends=("capture", "clinic")),
    swimming=Condition("water-and-drops", forbids=("run",), ends=("capture", "clinic")),
    below=Condition("water-and-drops", ends=("capture", "clinic")),
    squeezing=Condition("size", adds("state.squeezing", "size", attack=-4, ac=-4), forbids=("run",)),
    drowning=Condition("drowning", forbids=("wake", "miss_fight"), ends=("capture", "clinic")),
    taking_twenty=Condition("take-ten", ends=("initiative", "capture")),
    grappling=Condition("grapple", forbids=("walk", "run", "opportunity", "threaten", "take_ten")),
    pinned=Condition("pin", forbids=("walk", "run", "opportunity", "threaten")),
    handcuffed=Condition("pin", forbids=("act", "defend", "hold", "join_fight"), ends=("capture", "clinic")),
    raging=Condition("threshold-bonuses"),
    tended=Condition("dying", private=True),
    untended=Condition("dying", private=True),
    burning=Condition("fire", forbids=("take_ten", "miss_fight"), ends=("capture", "clinic")),
    in_blaze=Condition("fire", forbids=("take_ten", "miss_fight"), ends=("capture", "clinic")),
    live_wire=Condition("electricity", forbids=("take_ten", "miss_fight"), ends=("capture", "clinic")),
    buried=Condition("collapse", forbids=("act", "recover_alone"), ends=("capture", "clinic")),
    digging=Condition("collapse", forbids=("act",), ends=("capture",)),
    captive=Condition("capture", forbids=("act", "join_fight", "recover_alone")),
    sedated=Condition("capture", forbids=("wake",)),
    one_armed=Condition("evidence"),
    measured=Condition("measure"),
    coughing=Condition("fire", forbids=("act",), ends=("turn",)),
    incubating=Condition("seine", private=True),
    fever=Condition("seine"),
    resting=Condition("rest", ends=("initiative", "capture")),
    convalescent=Condition("reinstall", ends=("initiative", "capture", "clinic"), private=True),
    in_clinic=Condition("clinic", forbids=("join_fight",), ends=("capture",)),
    busy=Condition("actions", ends=("initiative",), rounds=1, private=True),
)


def state_table(game: Game) -> Table:
    return table_under(game.house)


def table_under(house: House) -> Table:
    """Our rows, then the game master's own."""
    return _with_own(tuple(house.conditions.items())) if house.conditions else STATES


@lru_cache(maxsize=64)
def _with_own(rows: tuple[tuple[str, OwnCondition], ...]) -> Table:
    return Conditions(STATES | {OWN + key: _as_condition(row.name or key, row) for key, row in rows})


def _as_condition(name: str, row: OwnCondition) -> Condition[Forbidden | Event, Term]:
    modifiers = {to: Term(amount, name, "cyber.conditions") for to, amount in row.modifiers.items() if amount}
    return Condition("conditions", modifiers, rounds=row.rounds)


def forbids(states: Collection[str], what: Forbidden) -> bool:
    """It needs no house rules, since a game master's own rows forbid nothing."""
    return bool(states) and not _forbidding(what).isdisjoint(states)


@cache
def _forbidding(what: Forbidden) -> frozenset[str]:
    return frozenset(STATES.forbidding(STATES, what))


def state_title(house: House, state: str) -> Value:
    if not state.startswith(OWN):
        return message(f"cyber.state.{state}")
    key = state.removeprefix(OWN)
    return house.title("conditions", key) if key in house.conditions else key
