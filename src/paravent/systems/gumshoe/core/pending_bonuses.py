"""A bonus or a hindrance that waits for a character's next test."""

from collections.abc import Iterable
from typing import Any, Self

from paravent.engine.model.entities import Character, Entity
from paravent.engine.model.seats import Audience, Id, Seat, only
from paravent.engine.model.visibility import Knowledge, Seen
from paravent.systems.gumshoe.house import Game
from paravent.text.message import Message, signed


class Edge(Entity):
    """It bears on the next test that it fits, by itself, and is then gone."""

    kind = "edge"

    subject: Seen[Id]
    giver: Id
    reason: Seen[Message]
    rule: Seen[str]
    bonus: Seen[int] = 0
    harder: Seen[int] = 0
    abilities: Seen[tuple[str, ...]] = ()  # none: any general ability
    against: Seen[Id] = ""
    aim: str = ""  # the only kind of test that it fits
    secret: Seen[bool] = False  # from its subject, until it is used

    def keys(self) -> Iterable[str]:
        return (f"on:{self.subject}", f"from:{self.giver}")

    @property
    def audience(self) -> Audience:
        return only(self.giver) if self.secret else only(self.subject, self.giver)

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        subject = game.lookup(Character, self.subject)
        unseen = subject and subject.hidden and not seat.plays(subject.id)
        return Knowledge.SIGHT if seat.reads(self.audience) and not unseen else Knowledge.NOTHING

    def as_known_by(self, seat: Seat, game: Game) -> Self | None:
        return self if seat.reads(self.audience) else None


def give_edge(game: Game, /, subject: Character, giver: Character | None, reason: Message, **fields: Any) -> None:
    edge = game.add(Edge, subject=subject.id, giver=giver.id if giver else "", reason=reason, rule=game.rule, **fields)
    key = "gumshoe.line.edge-harder" if edge.harder else "gumshoe.line.edge"
    game.say(edge.audience, key, who=subject, reason=reason, amount=signed(edge.harder or edge.bonus))
