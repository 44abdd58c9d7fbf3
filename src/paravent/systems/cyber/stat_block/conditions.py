"""What each state does to the creature that has it, and what ends it."""

from typing import Literal

from paravent.engine.combat.conditions import Condition, Conditions
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.stat_block.stats import term
from paravent.text.message import Term

Forbidden = Literal["act", "run", "dodge", "opportunity", "join_fight"]
Event = Literal["turn", "initiative", "capture", "clinic"]  # "turn" is its next one, or the end of the fight

# Modifiers add to its `attack` or its `melee_attack`, or to its armour class: `ac`, `ac_in_melee`, `ac_at_range`, or
# `dodge`, which is lost with the Dexterity bonus.
STATES: Conditions[Forbidden | Event, Term] = Conditions(
    stunned=Condition("vitality", {"ac": term(-2, "stunned", "vitality")}, forbids=("act", "dodge")),
    paralysed=Condition("firearms", forbids=("act",)),
    flat_footed=Condition("initiative", forbids=("dodge",), ends=("turn",)),
    ready=Condition("initiative", ends=("turn",)),
    running=Condition("actions", ends=("turn",)),
    charging=Condition("actions", {"ac": term(-2, "charge", "actions")}, ends=("turn",)),
    defending=Condition("actions", {"dodge": term(4, "defence", "actions")}, forbids=("opportunity",), ends=("turn",)),
    on_guard=Condition(
        "actions", {"attack": term(-4, "on-guard", "actions"), "dodge": term(2, "defence", "actions")}, ends=("turn",)
    ),
    prone=Condition(
        "actions",
        {
            "melee_attack": term(-4, "prone", "attack"),
            "ac_in_melee": term(-4, "prone", "attack"),
            "ac_at_range": term(4, "prone", "attack"),
        },
        forbids=("run",),
    ),
    kneeling=Condition(
        "actions",
        {"ac_in_melee": term(-2, "kneeling", "attack"), "ac_at_range": term(2, "kneeling", "attack")},
        forbids=("run",),
    ),
    fatigued=Condition("vitality", forbids=("run",)),
    raging=Condition("threshold-bonuses"),
    tended=Condition("dying", private=True),
    untended=Condition("dying", private=True),
    burning=Condition("fire", ends=("capture", "clinic")),
    in_blaze=Condition("fire", ends=("capture", "clinic")),
    live_wire=Condition("electricity", ends=("capture", "clinic")),
    buried=Condition("collapse", forbids=("act",), ends=("capture", "clinic")),
    digging=Condition("collapse", forbids=("act",), ends=("capture",)),
    captive=Condition("capture", forbids=("act", "join_fight")),
    sedated=Condition("capture"),
    one_armed=Condition("evidence"),
    measured=Condition("measure"),
    coughing=Condition("fire", forbids=("act",), ends=("turn",)),
    incubating=Condition("seine", private=True),
    fever=Condition("seine"),
    resting=Condition("rest", ends=("initiative", "capture")),
    in_clinic=Condition("clinic", forbids=("join_fight",), ends=("capture",)),
    busy=Condition("actions", ends=("initiative",), rounds=1, private=True),
)


def state_table(game: Game) -> Conditions[Forbidden | Event, Term]:
    return STATES
