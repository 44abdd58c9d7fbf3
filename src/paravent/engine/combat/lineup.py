"""The game master's hand on a battle: who joins it, who leaves it, and when it ends."""

from collections.abc import Iterable
from typing import Any

from paravent.engine.combat.rounds import Battle, Fighter
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId
from paravent.engine.play.actions import Action, By
from paravent.engine.play.fights import FightId, fight_with, require_free, running
from paravent.engine.play.game import Game
from paravent.engine.play.prompts import require_no_wait


class Joining(Action):
    do = "join_fight"
    by = By.GM

    actor: CharacterId
    fight: FightId = ""

    def run(self, game: Game[Any]) -> None:
        newcomer, fight = game.get(Fighter, self.actor), running(game, Battle, self.fight)
        require_free(game, newcomer)
        self.join(game, fight, newcomer)

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("actor", require=require_free)

    def join(self, game: Game[Any], fight: Any, newcomer: Any) -> None:
        """Gives them their place in the order."""
        raise NotImplementedError


class Leaving(Action):
    do = "leave_fight"
    by = By.GM

    actor: CharacterId

    def run(self, game: Game[Any]) -> None:
        fighter = game.get(Fighter, self.actor)
        require_no_wait(game, fight_with(game, Battle, fighter))
        self.leave(game, fighter)

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("actor", require=lambda game, fighter: fight_with(game, Battle, fighter))

    def leave(self, game: Game[Any], fighter: Any) -> None:
        """Ends what lasts only as long as a fight, and withdraws them."""
        raise NotImplementedError


class EndFight(Action):
    do = "end_fight"
    by = By.GM

    fight: FightId = ""

    def run(self, game: Game[Any]) -> None:
        running(game, Battle, self.fight).close(game)
