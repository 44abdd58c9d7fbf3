"""A fight: an order of turns, with a count of rounds of its own."""

from collections.abc import Hashable, Iterable
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import Field

from paravent.engine.model.entities import Character, Entity, Sheet
from paravent.engine.model.fields import Key, Label, Refers
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Audience, Id, Seat
from paravent.engine.model.views import Derived, View
from paravent.engine.model.visibility import Knowledge, Seen, reading
from paravent.engine.play.game import Game
from paravent.text.message import Refusal, Value, message

FightId = Annotated[Key, Refers("fight")]


class Fight(Entity):
    kind = "fight"
    # While it is under way, a wait is more likely meant for it than for those who are not fighting.
    waited_out: ClassVar[bool] = True

    name: Seen[Label] = ""
    order: tuple[Id, ...]
    round: Seen[int] = 1
    turn: Id = ""
    turn_since: int = 0
    over: Seen[bool] = False
    # While its timers fire, `turn` is only the time that it is. Never true between two entries, so not stored.
    ticking: Annotated[bool, Knowledge.NOTHING] = Field(default=False, exclude=True)

    def keys(self) -> Iterable[str]:
        return () if self.over else ("running", *(f"fighter:{id}" for id in self.order))

    def likeness(self) -> Hashable:
        return ()

    @property
    def anchor(self) -> Id:
        """The turn at which a duration begun now is counted; none, for the start of each round."""
        return self.turn

    def place(self, fighter: Id) -> int:
        """Before everyone, for whoever is not in the order."""
        return self.order.index(fighter) if fighter in self.order else -1

    def fighters(self, game: Game[Any]) -> list[Character]:
        return [fighter for id in self.order if (fighter := game.lookup(Character, id))]

    def let_rounds_pass(self, game: Game[Any]) -> None:
        """Called before rounds are waited out, in which nobody's turn begins."""

    def take_up(self, game: Game[Any]) -> None:
        """Called once they have been: whoever has the turn may no longer be able to take it."""

    def audience(self, game: Game[Any]) -> Audience:
        return GM_ONLY if all(fighter.hidden for fighter in self.fighters(game)) else PUBLIC

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        return Knowledge.SIGHT if seat.reads(self.audience(game)) else Knowledge.NOTHING

    @reading(Knowledge.SIGHT, "order")
    def order_seen(self, seat: Seat, game: Game[Any]) -> tuple[Id, ...]:
        return tuple(fighter.id for fighter in self.fighters(game) if seat.plays(fighter.id) or not fighter.hidden)

    @reading(Knowledge.SIGHT, "turn")
    def turn_seen(self, seat: Seat, game: Game[Any]) -> Id:
        return self.turn if self.turn in self.order_seen(seat, game) else ""

    @reading(Knowledge.SIGHT, "turn_since")
    def turn_seen_since(self, seat: Seat, game: Game[Any]) -> int:
        return self.turn_since if self.turn_seen(seat, game) else 0

    def called(self, seat: Seat, game: Game[Any]) -> Value:
        """With no name, it goes by its fighters only when there is another to tell it from."""
        seen = self.view(seat, game) or {}
        if name := str(seen["name"]):
            return name
        if sum(any(each.shown_to(seat, game)) for each in game.find(Fight, "running")) < 2:
            return message("fight.unnamed")
        names = [
            each.name for id in seen["order"] if (each := game.lookup(Sheet, id)) and any(each.shown_to(seat, game))
        ]
        return ", ".join(names[:3]) + ("…" if len(names) > 3 else "")


class FightView(View, of=Fight):
    name: str
    order: tuple[Id, ...]
    round: int
    turn: Id  # empty while it is that of someone hidden
    turn_since: int
    over: bool
    title: Derived[Value] = Derived(lambda game, fight: fight.called(game.seat, game), Knowledge.SIGHT)


F = TypeVar("F", bound=Fight)


def fight_of(game: Game[Any], kind: type[F], fighter: Id) -> F | None:
    return next(iter(game.find(kind, f"fighter:{fighter}")), None)


def fight_with(game: Game[Any], kind: type[F], fighter: Character) -> F:
    if fight := fight_of(game, kind, fighter.id):
        return fight
    raise Refusal("fight.not-fighting", who=fighter.named)


def require_free(game: Game[Any], character: Character) -> None:
    if fight_of(game, Fight, character.id):
        raise Refusal("fight.already-fighting", who=character.named)


def running(game: Game[Any], kind: type[F], id: Id) -> F:
    """The fight named, or else the only one under way."""
    fights = [game.get(kind, id)] if id else game.find(kind, "running")
    if len(fights) > 1:
        raise Refusal("fight.which")
    if not fights or fights[0].over:
        raise Refusal("fight.none")
    return fights[0]
