"""The trust that one agent has placed in another, and what has been made of it."""

from collections.abc import Iterable

from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import PUBLIC, Id, Seat, only
from paravent.engine.model.visibility import Knowledge, Seen, SeenByOwner, reading
from paravent.engine.play.game import part_of
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character


class Tie(Entity):
    kind = "tie"

    giver: Seen[Id]
    holder: Seen[Id]
    points: SeenByOwner[int] = 0
    turned: int = 0  # points turned to betrayal, which the giver still believes are trust
    betrayal: SeenByOwner[int] = 0
    exposed: Seen[bool] = False
    given: int = 0  # during this operation, spent or not

    def keys(self) -> Iterable[str]:
        return (f"giver:{self.giver}", f"holder:{self.holder}")

    @property
    @reading(Knowledge.SIGHT)
    def trust(self) -> int:
        """As the giver sees it."""
        return self.points + self.turned

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        others = (game.lookup(Character, id) for id in (self.giver, self.holder) if not seat.plays(id))
        if any(other and other.hidden for other in others):
            return Knowledge.NOTHING
        if seat.plays(self.holder):
            return Knowledge.OWNER
        return Knowledge.SIGHT if seat.plays(self.giver) else Knowledge.NOTHING

    def as_known_by(self, seat: Seat, game: Game) -> "Tie | None":
        if seat.plays(self.holder):
            return self
        believed = self.changed({"born": 0, "points": self.trust, "turned": 0, "betrayal": 0})
        return believed if seat.plays(self.giver) else None


def tie(game: Game, giver: Id, holder: Id) -> Tie:
    id = f"tie-{giver}-{holder}"
    return game.lookup(Tie, id) or Tie(id=id, giver=giver, holder=holder)


def trust_left(game: Game, giver: Id) -> int:
    """What an agent may still give before the operation ends."""
    return max(game.house.trust_per_operation - sum(each.given for each in game.find(Tie, f"giver:{giver}")), 0)


def betrays(game: Game, traitor: Id, victim: Id) -> bool:
    """Only once it is known: any sooner, its effects would give it away."""
    return tie(game, victim, traitor).exposed


def traitor_among(game: Game, opponents: Iterable[Id], victim: Id) -> Id:
    """A test against several is one against a traitor who is among them."""
    return next((id for id in opponents if betrays(game, id, victim)), "")


def expose(game: Game, *, traitor: Id, victim: Id) -> None:
    broken, who, other = tie(game, victim, traitor), game.lookup(Character, traitor), game.lookup(Character, victim)
    if who and other and not broken.exposed:
        game.update(broken, exposed=True, turned=0)
        game.say(PUBLIC, "gumshoe.line.betrays", rule="gumshoe.betrayal", who=who, other=other)


@part_of("gumshoe.paranoia")
def narrow_trust(game: Game, giver: Character) -> None:
    """Only the teammate most trusted keeps it."""
    for lost in sorted(game.find(Tie, f"giver:{giver.id}"), key=lambda each: (-each.trust, each.holder))[1:]:
        if lost.trust:
            game.update(lost, points=0, turned=0)
            holder = game.get(Character, lost.holder)
            game.say(only(giver.id, holder.id), "gumshoe.line.distrusts", who=giver, other=holder)
