"""Who is in a fight and who acts when: the actions that games share, to which each adds what its book says."""

from collections.abc import Iterable, Sequence
from typing import Any

from paravent.engine.combat import turns
from paravent.engine.combat.rounds import end_fight, finish_turn, start_turn, withdraw
from paravent.engine.combat.sides import Fighter, is_dead, on_one_side
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters, Label, describe
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import ActorAction, GmAction
from paravent.engine.play.fights import F, Fight, FightId, fight_with, require_free, running
from paravent.engine.play.game import Game, Said
from paravent.engine.play.prompts import require_no_wait
from paravent.text.message import Refusal


def _tell(game: Game[Any], fight: Fight, event: str, /, **values: Said) -> None:
    game.say(PUBLIC, f"{game.system.id}.line.{event}", rule=fight.initiative_rule, **values)


class StartFight(GmAction):
    do = "start_fight"
    has_stakes = False

    name: Label = ""
    fighters: Characters = ()  # by default, the `usual_fighters`

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("fighters", likely=self.usual_fighters(game), needed=True)
        lists = tuple(name for name, spec in describe(type(self)).items() if spec.shape == "entity")
        yield Choices(lists, require=require_free, where=lambda each: not is_dead(game, each))

    def takes_part(self, game: Game[Any], fighter: Any) -> bool:
        """By default. Whoever bleeds or burns should, since the campaign's clock stands still during a fight."""
        return not is_dead(game, fighter)

    def usual_fighters(self, game: Game[Any]) -> list[Id]:
        free = (each for each in game.find(Fighter) if not (each.hidden or Fight.of(game, each.id)))
        return [each.id for each in free if self.takes_part(game, each)]

    def gather(self, game: Game[Any], kind: type[F], also: Sequence[Id] = (), **fields: Any) -> F:
        """Creates the fight and announces it. The game then settles its order, and begins its turns."""
        order = tuple(dict.fromkeys((*(self.fighters or self.usual_fighters(game)), *also)))
        for id in order:
            require_free(game, game.get(Fighter, id))
        fight = game.add(kind, name=self.name, order=order, **fields)
        if len(standing := fight.standing(game)) < 2:
            raise Refusal(f"{game.system.id}.refused.too-few-fighters").about("fighters")
        fight.announce(game, "fight-named" if self.name else "fight-starts", name=self.name)
        return game.update(fight, free_for_all=on_one_side(standing))


class JoinFight(GmAction):
    do = "join_fight"
    has_stakes = False

    actor: CharacterId
    fight: FightId = ""

    def run(self, game: Game[Any]) -> None:
        newcomer, fight = game.get(Fighter, self.actor), running(game, Fight, self.fight)
        require_free(game, newcomer)
        _tell(game, fight, "joins", who=newcomer)
        place = self.admit(game, fight, newcomer)
        turns.seat_at(game, fight, newcomer.id, place)

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("actor", require=require_free, where=lambda each: not is_dead(game, each))

    def admit(self, game: Game[Any], fight: Any, newcomer: Any) -> int:
        """Returns their place in the order. Unless the game says otherwise, a latecomer goes last."""
        return len(fight.order)


class LeaveFight(GmAction):
    do = "leave_fight"

    actor: CharacterId

    def run(self, game: Game[Any]) -> None:
        fighter = game.get(Fighter, self.actor)
        require_no_wait(game, fight_with(game, Fight, fighter))
        leave_fight(game, fighter)

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("actor", require=lambda game, fighter: fight_with(game, Fight, fighter))


def leave_fight(game: Game[Any], fighter: Fighter) -> None:
    """Like `withdraw`, with a line that says so."""
    if fight := Fight.of(game, fighter.id):
        _tell(game, fight, "leaves", who=fighter)
        withdraw(game, fighter)


class EndFight(GmAction):
    do = "end_fight"

    fight: FightId = ""

    def run(self, game: Game[Any]) -> None:
        end_fight(game, running(game, Fight, self.fight))


def fight_on_turn_of(game: Game[Any], fighter: Fighter) -> Any:
    """Returns the fight, as the game's own class."""
    Fight.require_turn(game, fighter)
    return fight_with(game, Fight, fighter)


class _OwnTurn(ActorAction):
    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("actor", require=fight_on_turn_of)


class EndTurn(_OwnTurn):
    do = "end_turn"

    def run(self, game: Game[Any]) -> None:
        fighter = game.get(Fighter, self.actor)
        fight = fight_on_turn_of(game, fighter)
        self.give_up_turn(game, fight, fighter)
        finish_turn(game, fight)

    def give_up_turn(self, game: Game[Any], fight: Any, fighter: Any) -> None:
        _tell(game, fight, "passes", who=fighter)


class Delay(_OwnTurn):
    do = "delay"

    after: CharacterId

    def run(self, game: Game[Any]) -> None:
        fighter, other = game.get(Fighter, self.actor), game.get(Fighter, self.after)
        fight = fight_on_turn_of(game, fighter)
        self.require_place(fight, fighter, other)
        self.give_way(game, fight, fighter, other)

    def require_place(self, fight: Any, fighter: Fighter, other: Fighter) -> None:
        if fight.place(other.id) <= fight.place(fighter.id):
            raise Refusal("fight.not-later", who=other.named).about("after")

    def give_way(self, game: Game[Any], fight: Any, fighter: Fighter, other: Fighter) -> None:
        _tell(game, fight, "delays", who=fighter, other=other)
        following = fight.order[fight.place(fighter.id) + 1]
        start_turn(game, turns.seat_at(game, fight, fighter.id, fight.place(other.id) + 1), following)

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices("after", where=lambda each: not is_dead(game, each))
        if (fighter := game.lookup(Fighter, self.actor)) and (fight := Fight.of(game, fighter.id)):
            yield Choices("after", require=lambda game, other: self.require_place(fight, fighter, other))
