"""Who may act, and who may be acted on: what many actions share."""

from collections.abc import Iterable

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters
from paravent.engine.play.actions import Action, By
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature, creatures
from paravent.systems.cyber.turns.fight import require_able
from paravent.text.message import Refusal


class Attempt(Action):
    """By a creature that is able to act."""

    by = By.ACTOR

    actor: CharacterId

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("actor", require=require_able)


class OnSeveral(Action):
    """What the game master brings on some creatures."""

    by = By.GM

    targets: Characters

    def check(self, game: Game, target: Creature) -> None:
        if target.fate == "dead":
            raise Refusal("cyber.refused.no-target", who=target.named).about("targets")

    def checked(self, game: Game) -> list[Creature]:
        targets = creatures(game, self.targets)
        for target in targets:
            self.check(game, target)
        return targets

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("targets", require=self.check)
