"""What strikes several creatures at once."""

from paravent.engine.combat.rounds import Reassess
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action, StoredAction
from paravent.systems.cyber.house import Game


class Together(Action):
    """Each share is a step of its own, for the odds. No fight ends and no turn passes until all have had theirs."""

    do = "together"

    shares: tuple[StoredAction, ...]
    shaken: tuple[Id, ...] = ()  # the fights to look at afterwards

    def run(self, game: Game) -> None:
        share, *rest = self.shares
        share.run(game)
        shaken = tuple(dict.fromkeys((*self.shaken, *(each.fight for each in game.next if isinstance(each, Reassess)))))
        game.next[:] = [each for each in game.next if not isinstance(each, Reassess)]
        if rest:
            game.then(Together(shares=tuple(rest), shaken=shaken))
        else:
            for fight in shaken:
                game.then(Reassess(fight=fight))
