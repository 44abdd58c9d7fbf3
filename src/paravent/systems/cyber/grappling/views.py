"""What the screens read of a grapple."""

from contextlib import suppress

from paravent.engine.model.seats import Id
from paravent.engine.model.views import CharacterView, Derived, View
from paravent.engine.model.visibility import Knowledge
from paravent.engine.play.permissions import known
from paravent.systems.cyber.combat.action_costs import Deed
from paravent.systems.cyber.combat.attack import Attack
from paravent.systems.cyber.grappling.dragging import Drag
from paravent.systems.cyber.grappling.handcuffs import Handcuff
from paravent.systems.cyber.grappling.struggling import BreakPin, Escape, GrappleDamage, InGrapple, LetGo, Pin
from paravent.systems.cyber.ground.holds import Hold, mates, require_freedom
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.fight import hindrance
from paravent.text.message import Refusal, Value

ON_A_MATE = (Handcuff, BreakPin, Pin, GrappleDamage)


class HoldView(View, of=Hold):
    holder: Id
    held: Id
    pins: bool


def _known_mates(game: Game, creature: Creature) -> list[Id]:
    return [each.id for each in mates(game, creature) if known(game, each.id)]


def _is_open_to(game: Game, actor: Creature, deed: Deed) -> bool:
    """From the holds alone, which are in plain sight."""
    with suppress(Refusal):
        require_freedom(actor, in_grapple=deed.in_grapple, in_pin=deed.in_pin)
        if isinstance(deed, ON_A_MATE):
            deed.check_target(game, actor, game.get(Creature, deed.target))
        elif isinstance(deed, InGrapple) and not isinstance(deed, Drag):
            deed.check_actor(game, actor)
        return True
    return False


def _options(game: Game, creature: Creature) -> list[Value]:
    """What it could try if it had the turn."""
    if hindrance(game, creature):
        return []
    id, others = creature.id, _known_mates(game, creature)
    aimed = (kind(actor=id, target=other) for kind in (*ON_A_MATE, Attack) for other in others)
    deeds: list[Deed] = [Escape(actor=id), *aimed, Drag(actor=id), LetGo(actor=id)]
    return [kind.title() for kind in dict.fromkeys(type(each) for each in deeds if _is_open_to(game, creature, each))]


class GrapplerView(CharacterView, of=Creature):
    mates: Derived[list[Id]] = Derived(_known_mates, Knowledge.SIGHT)
    options: Derived[list[Value]] = Derived(_options, Knowledge.SIGHT)
