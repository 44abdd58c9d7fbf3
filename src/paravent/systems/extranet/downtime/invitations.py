"""A leader tells chosen contacts of an Operation, which they can then pick without typing its title."""

from collections.abc import Iterable

from paravent.engine.model.entities import Entity, reader_key
from paravent.engine.model.seats import Id, Seat, only
from paravent.engine.model.visibility import Knowledge, SeenByOwner
from paravent.engine.play.game import part_of
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.contacts import meet, require_contact
from paravent.systems.extranet.sheets import Character, known_only_to
from paravent.text.matching import fold


class Invitation(Entity):
    """All that a guest learns of the sealed order: who leads it, and its title."""

    kind = "invitation"
    addressed = True

    guest: SeenByOwner[Id]
    leader: SeenByOwner[Id]
    title: SeenByOwner[str]

    def keys(self) -> Iterable[str]:
        return (reader_key(self.guest), f"of:{self.leader}")

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        return known_only_to(seat, self.guest, self.leader)


def _invitations_to(game: Game, leader: Id, title: str) -> list[Invitation]:
    return [each for each in game.find(Invitation, f"of:{leader}") if fold(each.title) == fold(title)]


@part_of("extranet.operation")
def invite(game: Game, leader: Character, title: str, guest: Character) -> None:
    require_contact(game, leader, guest)
    if all(each.guest != guest.id for each in _invitations_to(game, leader.id, title)):
        meet(game, guest, leader)
        game.add(Invitation, guest=guest.id, leader=leader.id, title=title)
        game.say(only(leader.id, guest.id), "extranet.line.invites", who=leader, guest=guest, name=title)


@part_of("extranet.operation")
def cancel_invitations(game: Game, leader: Character, title: str) -> None:
    for invitation in _invitations_to(game, leader.id, title):
        game.remove(invitation)
        guest = game.get(Character, invitation.guest)
        game.say(only(leader.id, guest.id), "extranet.line.uninvites", who=leader, guest=guest, name=invitation.title)
