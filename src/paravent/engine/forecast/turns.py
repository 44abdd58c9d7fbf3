"""What the sketches of all fights share: the turns, the target, who falls and who wins. A game adds one turn."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Generic, Self, TypeVar

from paravent.dice.chance import Dice
from paravent.engine.forecast.sketches import Lineup, Losses, Sketch, Step, death, fall, replaced


@dataclass(slots=True, unsafe_hash=True)
class Now:
    """A fight as a turn begins. Steps change it in place, which is quicker than making another."""

    turn: int
    order: tuple[int, ...]  # of places in the cast, by which all the other tuples go
    standing: tuple[bool, ...]
    hp: tuple[int, ...]
    losses: Losses = field(default=(), init=False, compare=False)  # in this step
    winner: str = field(default="", init=False, compare=False)

    def __copy__(self) -> Self:
        """The usual way would take longer than a step."""
        return type(self)(*[getattr(self, name) for name in self.__match_args__])


N = TypeVar("N", bound=Now)


@dataclass(frozen=True)
class FightSketch(Sketch, Generic[N]):
    lineup: Lineup

    @abstractmethod
    def play(self, dice: Dice, now: N, place: int) -> None:
        """The turn of this fighter, even a fallen one."""

    def between_turns(self, now: N) -> None:
        """`now.turn` is the one to come, and 0 for a new round."""

    def step(self, dice: Dice, now: N) -> Step:
        now.losses = ()
        self.play(dice, now, now.order[now.turn])
        if now.winner:
            return now.winner, now.losses, False
        now.turn = (now.turn + 1) % len(now.order)
        self.between_turns(now)
        return now.winner or now, now.losses, now.turn == 0

    def fell(self, now: N, place: int, *, dies: bool = False) -> None:
        """Also for the death of someone who had already fallen."""
        if now.standing[place]:
            now.standing = replaced(now.standing, place, value=False)
            now.losses += (fall(place),)
            now.winner = now.winner or self.lineup.winner(now.standing)
        if dies:
            now.losses += (death(place),)

    def stamina(self, state: N) -> int:
        return sum(state.hp)
