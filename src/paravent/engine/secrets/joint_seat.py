"""Several seats as one, which knows only what each of them knows."""

from dataclasses import dataclass

from paravent.engine.model.seats import ANONYMOUS, Audience, Seat


@dataclass(frozen=True)
class JointSeat(Seat):
    """It plays nobody, so what is for a character's own player stays theirs, even if they are its only member."""

    members: tuple[Seat, ...] = (ANONYMOUS,)

    def reads(self, audience: Audience) -> bool:
        return all(member.reads(audience) for member in self.members)
