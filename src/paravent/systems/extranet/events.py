"""Opening and closing an event."""

from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action, GmAction
from paravent.engine.play.game import part_of, rule
from paravent.systems.extranet.calendar import require_phase
from paravent.systems.extranet.excavators.start_and_recall import Excavator, recall
from paravent.systems.extranet.hacking.tools import Vulnerability, lose_vulnerability
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character, Sector


class OpenEvent(GmAction):
    do = "open_event"

    @rule("extranet.event")
    def run(self, game: Game) -> None:
        """The limits per event are kept with the event's number, so a new number resets them."""
        before = require_phase(game, "between")
        game.update(before, phase="event", event=before.event + 1)
        for character in game.find(Character, "has-used"):
            game.update(character, used={})
        for sector in game.find(Sector):
            game.update(sector, bought=0)
        game.say(PUBLIC, "extranet.line.event-opens", number=before.event + 1)


class CloseEvent(GmAction):
    do = "close_event"

    @part_of("extranet.event")
    def run(self, game: Game) -> None:
        closed = game.update(require_phase(game, "event"), phase="between")
        game.say(PUBLIC, "extranet.line.event-closes", number=closed.event)
        for vulnerability in game.find(Vulnerability, f"ends:{closed.event}"):
            lose_vulnerability(game, vulnerability)
        for excavator in game.find(Excavator):
            game.then(BringHome(excavator=excavator.id))


class BringHome(Action):
    do = "bring_home"

    excavator: Id

    @rule("extranet.excavator-end")
    def run(self, game: Game) -> None:
        game.cite(game.rule)
        recall(game, game.get(Excavator, self.excavator))
