"""The harm that whoever sends a deed may not mean."""

from collections.abc import Iterator, Sequence

from paravent.engine.model.seats import Id
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.text.message import Message, message


def if_an_ally(game: Game, actor: Id, target: Id) -> Iterator[Message]:
    attacker, victim = game.lookup(Creature, actor), game.lookup(Creature, target)
    if attacker and victim and attacker.spares(victim):
        yield message("fight.ally", who=victim.named)


def if_it_provokes(game: Game, foes: Sequence[Creature]) -> Iterator[Message]:
    """Only the game master is sure of it."""
    if foes:
        key = "cyber.danger.provokes" if game.seat.is_gm else "cyber.danger.may-provoke"
        yield message(key, names=", ".join(foe.name for foe in foes))
