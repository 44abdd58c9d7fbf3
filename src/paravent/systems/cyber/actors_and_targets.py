"""Who may act, and who may be acted on: what many actions share."""

from collections.abc import Iterable

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Characters
from paravent.engine.play.actions import ActorAction, GmAction
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.fight import able, require_able
from paravent.text.message import Refusal


class Attempt(ActorAction):
    """By a creature that is able to act."""

    def check_actor(self, game: Game, actor: Creature) -> None:
        """Refuses one who cannot do it, whatever else is chosen."""

    def carry_out(self, game: Game, actor: Creature) -> None:
        raise NotImplementedError

    def run(self, game: Game) -> None:
        actor = able(game, self.actor)
        self.check_actor(game, actor)
        self.carry_out(game, actor)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("actor", require=(require_able, self.check_actor))


class OnSeveral(GmAction):
    """What the game master brings on some creatures."""

    targets: Characters

    def check(self, game: Game, target: Creature) -> None:
        if target.fate == "dead":
            raise Refusal("cyber.refused.no-target", who=target.named).about("targets")

    def checked(self, game: Game) -> list[Creature]:
        targets = game.get_each(Creature, self.targets)
        for target in targets:
            self.check(game, target)
        return targets

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("targets", require=self.check)
