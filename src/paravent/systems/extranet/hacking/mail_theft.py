"""A mailbox broken into: the hacker picks mails by subject and author alone."""

from collections.abc import Iterable
from typing import Annotated

from annotated_types import Ge, Le, MaxLen

from paravent.engine.model.base import Data
from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Entity, reader_key
from paravent.engine.model.fields import Number
from paravent.engine.model.seats import Id, Seat, only
from paravent.engine.model.visibility import Knowledge, SeenByOwner, reading
from paravent.engine.play.game import part_of, rule
from paravent.systems.extranet.hacking.tools import HackersAction, hacker_named, known_to_hacker
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.mail import Delivery, Mail, Thread, start_thread
from paravent.systems.extranet.sheets import Character
from paravent.text.message import Refusal, message


class Intrusion(Entity):
    kind = "intrusion"
    addressed = True

    hacker: SeenByOwner[Id]
    target: SeenByOwner[Id]
    target_name: SeenByOwner[str]
    count: SeenByOwner[int]
    mails: tuple[Id, ...]  # the mailbox as it stood, latest first

    def keys(self) -> Iterable[str]:
        return (reader_key(self.hacker), f"of:{self.target}")

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        return known_to_hacker(game, seat, self.hacker)

    @reading(Knowledge.OWNER)
    def headers(self, game: Game) -> list[Data]:
        mails = (game.get(Mail, id) for id in self.mails)
        return [{"subject": game.get(Thread, mail.thread).name, "author": mail.author} for mail in mails]


@part_of("extranet.hack-mail")
def open_mailbox(game: Game, hacker: Character, target: Character, count: int) -> None:
    mails = [
        mail for delivery in game.find(Delivery, reader_key(target.id)) for mail in game.find(Mail, delivery.thread)
    ]
    ids = tuple(mail.id for mail in sorted(mails, key=lambda mail: -mail.born))
    if ids and count:
        game.add(Intrusion, hacker=hacker.id, target=target.id, target_name=target.name, count=count, mails=ids)
    game.say(only(hacker.id), "extranet.line.may-pick", who=hacker, count=min(count, len(ids)))


def _intrusions(game: Game, hacker: Character) -> dict[Id, Intrusion]:
    """The oldest on each target."""
    return {each.target: each for each in reversed(game.find(Intrusion, reader_key(hacker.id)))}


class TakeMails(HackersAction):
    do = "take_mails"

    picks: Annotated[tuple[Annotated[Number, Ge(1), Le(1_000_000)], ...], MaxLen(100)]  # places in the list, from 1

    @rule("extranet.hack-mail")
    def run(self, game: Game) -> None:
        hacker, picks = hacker_named(game, self.actor), sorted(set(self.picks))
        intrusion = _intrusions(game, hacker).get(self.target)
        if intrusion is None or (picks and picks[-1] > len(intrusion.mails)):
            raise Refusal("engine.not-found")
        if not 0 < len(picks) <= intrusion.count:
            raise Refusal("extranet.refused.picks", count=intrusion.count)
        game.remove(intrusion)
        victim = intrusion.target_name
        game.say(only(hacker.id), "extranet.line.takes-mails", who=hacker, count=len(picks), target=victim)
        for mail in (game.get(Mail, intrusion.mails[pick - 1]) for pick in picks):
            subject = message("extranet.mail.copy", subject=game.get(Thread, mail.thread).name, owner=victim)
            copy = start_thread(game, mail.author, [hacker], [], subject, mail.body)
            game.update(copy, at=mail.at, to=mail.to, cc=mail.cc)  # or it would seem written to the hacker, just now

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("target", among=_intrusions(game, actor))
