"""A mailbox broken into: the hacker picks mails by subject and author alone."""

from collections.abc import Iterable
from typing import Annotated

from annotated_types import Ge, Le, MaxLen

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Entity, reader_key
from paravent.engine.model.fields import CharacterId, Number
from paravent.engine.model.seats import Id, Seat, only
from paravent.engine.play.game import rule
from paravent.systems.extranet.hacking.tools import HackersAction, hacker_named, shown_to_hacker
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.mail import Delivery, Mail, Thread, start_thread
from paravent.systems.extranet.sheets import Character
from paravent.text.message import Refusal, message


class Intrusion(Entity):
    kind = "intrusion"
    addressed = True

    hacker: Id
    target: Id
    target_name: str
    count: int
    mails: tuple[Id, ...]  # the mailbox as it stood, latest first

    def keys(self) -> Iterable[str]:
        return (reader_key(self.hacker), f"of:{self.target}")

    def readings(self, game: Game) -> Data:
        mails = (game.get(Mail, id) for id in self.mails)
        return {"headers": [{"subject": game.get(Thread, mail.thread).name, "author": mail.author} for mail in mails]}

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        return (
            ("hacker", "target", "target_name", "count", "headers") if shown_to_hacker(game, seat, self.hacker) else ()
        )


@rule("extranet.hack-mail")
def open_mailbox(game: Game, hacker: Character, target: Character, count: int) -> None:
    mails = [
        mail for delivery in game.find(Delivery, reader_key(target.id)) for mail in game.find(Mail, delivery.thread)
    ]
    ids = tuple(mail.id for mail in sorted(mails, key=lambda mail: -mail.born))
    if ids and count:
        game.add(Intrusion, hacker=hacker.id, target=target.id, target_name=target.name, count=count, mails=ids)
    game.say(only(hacker.id), "extranet.line.may-pick", who=hacker, count=min(count, len(ids)))


class TakeMails(HackersAction):
    do = "take_mails"

    target: CharacterId
    picks: Annotated[tuple[Annotated[Number, Ge(1), Le(1_000_000)], ...], MaxLen(100)]  # places in the list, from 1

    def run(self, game: Game) -> None:
        take_mails(game, hacker_named(game, self.actor), self.target, sorted(set(self.picks)))


@rule("extranet.hack-mail")
def take_mails(game: Game, hacker: Character, target: Id, picks: list[int]) -> None:
    intrusion = next((each for each in game.find(Intrusion, reader_key(hacker.id)) if each.target == target), None)
    if intrusion is None or (picks and picks[-1] > len(intrusion.mails)):
        raise Refusal("engine.not-found")
    if not 0 < len(picks) <= intrusion.count:
        raise Refusal("extranet.refused.picks", count=intrusion.count)
    game.remove(intrusion)
    game.say(only(hacker.id), "extranet.line.takes-mails", who=hacker, count=len(picks), target=intrusion.target_name)
    for mail in (game.get(Mail, intrusion.mails[pick - 1]) for pick in picks):
        subject = message("extranet.mail.copy", subject=game.get(Thread, mail.thread).name, owner=intrusion.target_name)
        copy = start_thread(game, mail.author, [hacker], [], subject, mail.body)
        game.update(copy, at=mail.at, to=mail.to, cc=mail.cc)  # or it would seem written to the hacker, just now
