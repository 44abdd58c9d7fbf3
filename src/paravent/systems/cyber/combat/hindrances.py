"""The deeds that a condition rules out, for a creature that can still act."""

from paravent.engine.maps.fog.knowing import as_seen
from paravent.engine.play.game import part_of
from paravent.maps.cover import line_of_effect
from paravent.maps.squares import Space, Square, distance
from paravent.systems.cyber.combat.cover_and_flanking import unseen
from paravent.systems.cyber.ground.surroundings import foes_of, layout_around
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.conditions import Forbidden, forbids, state_table, state_title
from paravent.text.message import Refusal


def require_allowed(game: Game, actor: Creature, what: Forbidden) -> None:
    if forbids(actor.states, what):
        table = state_table(game)
        state = table.forbidding(actor.states, what)[0]
        refusal = Refusal(f"cyber.refused.forbidden.{what}", who=actor.named, state=state_title(game.house, state))
        raise refusal.under(f"cyber.{table[state].rule}")


@part_of("cyber.conditions")
def require_no_approach(game: Game, mover: Creature, end: Square) -> None:
    """The afraid do not end a move closer to the nearest foe in sight."""
    if not (forbids(mover.states, "approach") and (here := mover.space)):
        return
    seen = as_seen(game)
    standing = (foe.space for foe in foes_of(seen, mover) if not (foe.helpless or unseen(seen, mover, foe)))
    threats = [there for there in standing if there and line_of_effect(layout_around(seen, mover), here, there)]
    before, after = (min((distance(at, each) for each in threats), default=0) for at in (here, Space(end, here.side)))
    if after < before:
        require_allowed(game, mover, "approach")
