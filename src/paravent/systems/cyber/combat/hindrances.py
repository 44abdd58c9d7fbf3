"""The deeds that a condition rules out, for a creature that can still act."""

from paravent.engine.maps.fog.knowing import as_seen
from paravent.engine.play.game import part_of
from paravent.maps.cover import line_of_effect
from paravent.maps.squares import Space, Square, distance
from paravent.systems.cyber.combat.cover_and_flanking import unseen
from paravent.systems.cyber.ground.surroundings import crowded_ground, foes_of, layout_around
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.conditions import Forbidden, forbids, state_table, state_title
from paravent.systems.cyber.turns.fight import Fight
from paravent.text.message import Refusal

_HOLDING_FAST = {"buried": "cyber.collapse", "live_wire": "cyber.electricity"}  # each state, with its rule


def is_held_fast(creature: Creature) -> bool:
    return not creature.states.keys().isdisjoint(_HOLDING_FAST)


def require_movable(creature: Creature, field: str = "") -> None:
    """For whoever another would push, drag or haul."""
    for state, rule in _HOLDING_FAST.items():
        if state in creature.states:
            raise Refusal("cyber.refused.held-fast", who=creature.named).about(field).under(rule)


def require_allowed(game: Game, actor: Creature, what: Forbidden) -> None:
    if forbids(actor.states, what):
        table = state_table(game)
        state = table.forbidding(actor.states, what)[0]
        refusal = Refusal(f"cyber.refused.forbidden.{what}", who=actor.named, state=state_title(game.house, state))
        raise refusal.under(f"cyber.{table[state].rule}")


def _feared(seen: Game, creature: Creature, here: Space) -> list[Space]:
    """Where the foes in sight stand."""
    standing = (foe.space for foe in foes_of(seen, creature) if not (foe.helpless or unseen(seen, creature, foe)))
    return [there for there in standing if there and line_of_effect(layout_around(seen, creature), here, there)]


def _ground_gained(here: Space, end: Square, threats: list[Space]) -> int:
    """On the nearest of them."""
    before, after = (min((distance(at, each) for each in threats), default=0) for at in (here, Space(end, here.side)))
    return after - before


@part_of("cyber.conditions")
def require_no_approach(game: Game, mover: Creature, end: Square) -> None:
    """The afraid do not end a move closer to the nearest foe in sight."""
    if not (forbids(mover.states, "approach") and (here := mover.space)):
        return
    if _ground_gained(here, end, _feared(as_seen(game), mover, here)) < 0:
        require_allowed(game, mover, "approach")


@part_of("cyber.conditions")
def require_cornered(game: Game, actor: Creature) -> None:
    """In a fight on a map, the frightened do nothing but flee while a step would take them further from their foes."""
    if not ("frightened" in actor.states and (here := actor.space) and Fight.of(game, actor.id)):
        return
    if forbids(actor.states, "walk") or is_held_fast(actor) or not actor.pace(game.house):
        return
    seen = as_seen(game)
    threats, ground = _feared(seen, actor, here), crowded_ground(seen, actor)
    steps = (each for each in here.corner.around() if ground.allows(here.corner, each) and ground.holds(each))
    if any(_ground_gained(here, each, threats) > 0 for each in steps):
        raise Refusal("cyber.refused.can-flee", who=actor.named)
