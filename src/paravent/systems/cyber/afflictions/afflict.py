"""Imposing a condition."""

from collections.abc import Iterable
from typing import Annotated

from paravent.engine.combat.rounds import reassess
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import FILLED, Count, Sentence
from paravent.engine.model.seats import Id
from paravent.engine.play.game import part_of, rule
from paravent.systems.cyber.actors_and_targets import OnSeveral
from paravent.systems.cyber.house import ROUND, Game, House
from paravent.systems.cyber.recovery.rest_and_clinic import start_catching_breath
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.condition_names import state_named
from paravent.systems.cyber.stat_block.conditions import OWN, forbids, state_table, state_title
from paravent.systems.cyber.turns.fight import IMPOSED
from paravent.systems.cyber.turns.states import inflict, lift, prolong, stop_expiry
from paravent.systems.cyber.weapons.wielding import let_go
from paravent.systems.cyber.wounds.damage_and_serious_wounds import bring_to_zero, strike_down
from paravent.systems.cyber.wounds.dying import become
from paravent.text.matching import unknown
from paravent.text.message import Refusal, message

# The likeliest come first.
_LASTING = (
    "shaken", "frightened", "panicked", "cowering", "prone", "stunned", "dazed", "blinded", "dazzled", "deafened",
    "sickened", "nauseated", "entangled", "fatigued", "exhausted", "invisible", "flat_footed", "staggered",
    "paralysed", "helpless", "unconscious", "confused", "fascinated", "petrified", "grappling", "pinned", "handcuffed",
)  # fmt: skip
_FATES = ("disabled", "dying", "stable", "dead")  # they follow the hit points, and have no duration


def lasting_conditions(house: House) -> list[str]:
    """The game master's own come first."""
    return [*(OWN + key for key in house.conditions), *_LASTING]


def offered_conditions(house: House) -> list[str]:
    """Without those of a grapple: imposed, they leave no holder to escape from."""
    return [state for state in lasting_conditions(house) if state not in ("grappling", "pinned")]


def _condition_named(house: House, typed: str) -> str:
    states = [*lasting_conditions(house), *_FATES]
    if (state := state_named(house, typed, states)) is None:
        raise unknown(message("cyber.field.state"), typed, states).about("state")
    return state


@rule("cyber.conditions")
def impose(game: Game, id: Id, state: str, rounds: int = 0) -> None:
    """With no rounds, for as long as its row says, or else until it is lifted. The longer of two durations holds."""
    game.cite(game.rule)
    if state == "fatigued" and state in game.get(Creature, id).states:
        state = "exhausted"
    if state == "prone":
        lift(game, id, "kneeling")
    row = state_table(game)[state]
    count = IMPOSED if "turn" in row.ends else 0
    if not (rounds := rounds or row.rounds):
        stop_expiry(game, id, state)
        inflict(game, id, state, count=count)
    elif game.get(Creature, id).states.get(state) == count:
        prolong(game, id, state, rounds * ROUND, count=count)
    else:
        inflict(game, id, state, seconds=rounds * ROUND, count=count)
    if state == "exhausted":
        start_catching_breath(game, game.get(Creature, id))
    if forbids([state], "hold"):
        let_go(game, id)
    reassess(game, id)


def _bring_to(game: Game, victim: Creature, fate: str) -> None:
    if fate == "dead" or not victim.living:
        become(game, victim.id, "dead")
    elif fate == "disabled":
        bring_to_zero(game, victim.id)
    else:
        strike_down(game, victim.id)
        if fate == "stable" and game.get(Creature, victim.id).fate == "dying":
            become(game, victim.id, "stable")


class Afflict(OnSeveral):
    do = "afflict"
    explained_by = "cyber.conditions"

    state: Annotated[Sentence, FILLED]
    rounds: Count = 0

    @part_of("cyber.conditions")
    def run(self, game: Game) -> None:
        state, victims = _condition_named(game.house, self.state), self.checked(game)
        if state in _FATES and self.rounds:
            raise Refusal("cyber.refused.follows-hp", state=state_title(game.house, state)).about("rounds")
        for victim in victims:
            if state not in _FATES:
                impose(game, victim.id, state, self.rounds)
            elif victim.fate == state or (state == "disabled" and victim.fate):
                raise Refusal("cyber.refused.unable", who=victim.named, state=state_title(game.house, victim.fate))
            else:
                _bring_to(game, victim, state)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        states = [*offered_conditions(game.house), *_FATES]
        yield Choices("state", among=states, title=lambda state: state_title(game.house, state))
