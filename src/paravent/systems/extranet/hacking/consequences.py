"""After several failed hacks, staff decide who has noticed."""

from collections.abc import Iterable
from typing import Annotated, Literal

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Mark, Prose
from paravent.engine.model.seats import GM_ONLY
from paravent.engine.play.actions import Question
from paravent.engine.play.prompts import GM, ask
from paravent.systems.extranet.bounties.board import bounty_on, raise_bounty
from paravent.systems.extranet.house import Credits, Game
from paravent.systems.extranet.network.mail import notify
from paravent.systems.extranet.sheets import Character
from paravent.text.message import Message, message


def note_failure(game: Game, hacker: Character, failures: int) -> None:
    if failures % game.house.failures_noticed == 0:
        line = game.line(GM_ONLY, "extranet.line.failures", who=hacker, count=failures)
        ask(game, GM, Consequence(hacker=hacker.id), line)


class Consequence(Question):
    do = "consequence"
    has_default = False
    dismissal = Message("extranet.dismissal.let-pass")

    hacker: CharacterId
    consequence: Annotated[Literal["debt", "bounty", "demotion", "own"], Mark.REPLY] = "own"
    amount: Annotated[Credits, Mark.REPLY] = 0  # credits, or Influence lost
    text: Annotated[Prose, Mark.REPLY] = ""
    clues: Annotated[Prose, Mark.REPLY, Mark.RARE] = ""  # for a bounty

    def run(self, game: Game) -> None:
        self.require_filled("text" if self.consequence == "own" else "amount")
        if self.consequence == "bounty" and not (self.text or bounty_on(game, self.hacker)):
            raise self.fault("text", message("input.missing"))  # the reason that hunters read
        hacker = game.get(Character, self.hacker)
        what = Message(f"extranet.consequence.{self.consequence}")
        game.say(GM_ONLY, "extranet.line.consequence", rule="extranet.hack-failure", who=hacker, what=what)
        if self.consequence == "bounty":
            raise_bounty(game, hacker, self.amount, self.text, self.clues)
            return
        if self.consequence == "debt":
            game.update(hacker, debt=hacker.debt + self.amount)
        elif self.consequence == "demotion":
            game.update(hacker, influence=max(hacker.influence - self.amount, 0))
        body = message(f"extranet.mail.{self.consequence}", count=self.amount, text=self.text)
        notify(game, hacker, message("extranet.mail.notice"), body)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("consequence", needed=True)
