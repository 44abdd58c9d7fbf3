"""What a shot does to a ship, as a pure value. The rules and the sketch both call it."""

from typing import NamedTuple

from paravent.systems.extranet.space.geometry import Surface


class Hull(NamedTuple):
    hit: frozenset[Surface]
    shield: bool
    counter: int  # the successes that it takes to bring the shield back
    evading: bool

    @property
    def shielded(self) -> bool:
        return self.shield and not self.counter

    @property
    def recharging(self) -> bool:
        return self.shield and self.counter > 0

    def absorbing(self, delay: int) -> "Hull | None":
        """Once the shield has taken a shot, which brings it down. None if it is not up."""
        return Hull(self.hit, self.shield, delay, self.evading) if self.shielded else None

    def counted_down(self) -> "Hull":
        return Hull(self.hit, self.shield, self.counter - 1, self.evading)

    def struck(self, surface: Surface) -> "Hull | None":
        """With no shield in the way. A second shot on the same surface leaves nothing."""
        if surface in self.hit:
            return None
        return Hull(self.hit | {surface}, self.shield, self.counter, self.evading and surface != "thrusters")
