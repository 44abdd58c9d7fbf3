"""Several seats as one, which knows only what each of them knows."""

from collections.abc import Sequence
from dataclasses import dataclass

from paravent.engine.model.seats import ANONYMOUS, Audience, Seat
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint


@dataclass(frozen=True)
class JointSeat(Seat):
    """It plays nobody, so what is for a character's own player stays theirs, even if they are its only member."""

    members: tuple[Seat, ...] = (ANONYMOUS,)

    def reads(self, audience: Audience) -> bool:
        return all(member.reads(audience) for member in self.members)


def joint_viewpoint(members: Sequence[Viewpoint]) -> Viewpoint:
    game, seat = unfiltered(members[0]), JointSeat(members=tuple(each.seat for each in members))
    return Viewpoint(members[0].system, game.ledger, seat, game.occasion.wall)
