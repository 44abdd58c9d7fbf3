"""Starting and ending a fight, and changing who is in it or whose turn it is."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from paravent.engine.combat import lineup
from paravent.engine.combat.rounds import begin_turns, seize_turn
from paravent.engine.combat.sides import on_one_side
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Id
from paravent.engine.play.actions import GmAction
from paravent.engine.play.fights import fight_with, running
from paravent.engine.play.game import part_of
from paravent.engine.play.prompts import blocking, drop, require_no_wait
from paravent.engine.secrets.hiding import tell_in_part
from paravent.systems.epsilon.fight import Fight
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.initiative import initiative, precedence
from paravent.systems.epsilon.sheet import Character
from paravent.systems.epsilon.wounds import require_able
from paravent.text.message import Refusal

MOST_FIGHTERS = 100


class Initiative(GmAction):
    """Who is first in any race between contrary actions, with no fight to follow."""

    do = "initiative"
    has_stakes = False

    rivals: Characters
    ambush: Characters = ()

    @part_of("epsilon.initiative")
    def run(self, game: Game) -> None:
        rivals = game.get_each(Character, (*self.rivals, *self.ambush))
        if len(rivals) < 2:
            raise Refusal("epsilon.refused.too-few-rivals").about("rivals")
        for rival in rivals:
            require_able(game, rival)
        # A hidden rival must not spare the others their roll-off.
        seen = [rival for rival in rivals if not rival.hidden]
        side_of = attrgetter("id" if on_one_side(seen if len(seen) > 1 else rivals) else "camp")
        _tell_order(game, "epsilon.line.race", rivals, self.ambush, side_of)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices(("rivals", "ambush"), require=require_able)


def _tell_order(
    game: Game, key: str, characters: list[Character], ambush: tuple[Id, ...], side_of: Callable[[Character], str]
) -> list[Character]:
    def tell(key: str, who: list[Character]) -> None:
        """An order of one name would tell players that there is a second."""
        if sum(not each.hidden for each in characters) > 1:
            tell_in_part(game, key, who)
        elif who:
            game.say(GM_ONLY, key, who=who)

    tell("epsilon.line.ambush", [each for each in characters if each.id in ambush])
    order = initiative(game, characters, ambush, side_of)
    tell(key, order)
    return order


class StartFight(lineup.StartFight):
    ambush: Characters = ()

    @part_of("epsilon.initiative")
    def run(self, game: Game) -> None:
        fight = self.gather(game, Fight, self.ambush, ambush=self.ambush)
        if len(fight.order) > MOST_FIGHTERS:
            raise Refusal("epsilon.refused.too-many-fighters", limit=MOST_FIGHTERS).about("fighters")
        fighters = game.get_each(Character, fight.order)
        if not self.fighters:
            fighters.sort(key=lambda each: each.born)
        order = _tell_order(game, "epsilon.line.order", fighters, self.ambush, fight.side_of)
        for fighter in order:
            _enter_dodging(game, fighter)
        begin_turns(game, game.update(fight, order=tuple(fighter.id for fighter in order)))

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices("ambush", where=lambda each: each.able)

    def takes_part(self, game: Game, fighter: Character) -> bool:
        return not fighter.is_dead(game.house) and (fighter.conscious or fighter.bleeding)


def _enter_dodging(game: Game, fighter: Character) -> None:
    """A dodge begun before the fight costs none of its turns."""
    if fighter.dodge:
        game.update(fighter, dodge="paid")


class JoinFight(lineup.JoinFight):
    def admit(self, game: Game, fight: Fight, newcomer: Character) -> int:
        if len(fight.order) >= MOST_FIGHTERS:
            raise Refusal("epsilon.refused.too-many-fighters", limit=MOST_FIGHTERS)
        _enter_dodging(game, newcomer)
        rank = precedence(newcomer, ())
        slower = (id for id in fight.order if precedence(game.get(Character, id), fight.ambush) > rank)
        return next(map(fight.place, slower), len(fight.order))


@part_of("epsilon.initiative")
def before_removal(game: Game, fighter: Character) -> None:
    if fight := Fight.of(game, fighter.id):
        require_no_wait(game, fight)
        lineup.leave_fight(game, fighter)


class EndTurn(lineup.EndTurn):
    """Passing gains nothing, but pays for a dodge."""

    def give_up_turn(self, game: Game, fight: Fight, fighter: Character) -> None:
        super().give_up_turn(game, fight, fighter)
        fight.skip_turn(game)


class Delay(lineup.Delay):
    """The fighter keeps their new place."""


class SeizeTurn(GmAction):
    """The situation decides: the game master has someone act at once, and they keep that place."""

    do = "seize_turn"

    actor: CharacterId

    def run(self, game: Game) -> None:
        fighter = game.get(Character, self.actor)
        fight = fight_with(game, Fight, fighter)
        require_able(game, fighter)
        require_no_wait(game, fight)
        if fight.turn == fighter.id:
            raise Refusal("epsilon.refused.already-their-turn", who=fighter.named)
        game.say(PUBLIC, "epsilon.line.seizes", rule="epsilon.initiative", who=fighter)
        seize_turn(game, fight, fighter.id)


class EndFight(lineup.EndFight):
    """An exchange under way is called off."""

    def run(self, game: Game) -> None:
        for prompt in blocking(game, running(game, Fight, self.fight).id):
            drop(game, prompt, "prompt.lapses")
        super().run(game)
