"""A fight between sides that runs by itself from turn to turn, until one is left standing."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from paravent.engine.combat import turns
from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Character
from paravent.engine.model.fields import Flag, Label, Suggests
from paravent.engine.model.seats import PUBLIC, Audience, Id, Seat, only
from paravent.engine.model.visibility import Knowledge, Seen
from paravent.engine.play.actions import Action
from paravent.engine.play.fights import Fight, fight_of
from paravent.engine.play.game import Game, Said, reduced
from paravent.engine.play.journal import Line
from paravent.engine.play.prompts import after, blocking
from paravent.engine.play.timers import RunClock, move_timers
from paravent.text.matching import fold
from paravent.text.message import Message, message


class Fighter(Character):
    npc: Seen[Flag] = False
    open_sheet: Flag = False  # players may read this NPC's numbers
    side: Seen[Annotated[Label, Suggests("side")]] = ""

    @property
    def numbers_known_to(self) -> Audience:
        return only(self.id) if self.hidden or (self.npc and not self.open_sheet) else PUBLIC

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        known = super().knowledge(seat, game)
        return Knowledge.NUMBERS if known is Knowledge.SIGHT and self.numbers_known_to == PUBLIC else known

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("side", hint=message("fight.side-hint"))


def side_of(fighter: Fighter, free_for_all: bool) -> str:
    """With no side named, the players' characters are on one and the NPCs on another."""
    return fighter.id if free_for_all else fold(fighter.side) or f"\0{fighter.npc}"


def on_one_side(fighters: Iterable[Fighter]) -> bool:
    """If they fight all the same, each is for themselves."""
    return len({side_of(fighter, False) for fighter in fighters}) == 1


class Battle(Fight):
    """A game says who stands and what a turn begins with, and words the `GAME.line.…` keys announced here."""

    initiative_rule: ClassVar[str]

    free_for_all: bool = False
    winners: tuple[Id, ...] = ()

    def standing(self, game: Game[Any]) -> Iterable[Fighter]:
        raise NotImplementedError

    def can_act(self, game: Game[Any], fighter: Id) -> bool:
        raise NotImplementedError

    def begin_turn(self, game: Game[Any]) -> bool:
        """Returns whether the fighter takes this turn."""
        raise NotImplementedError

    def open_round(self, game: Game[Any]) -> None:
        """Once the round's timers have fired: the order may change here."""

    def close(self, game: Game[Any]) -> None:
        self.announce_end(game)
        turns.end(game, self)

    def resume(self, game: Game[Any]) -> None:
        game.then(Reassess(fight=self.id))

    def take_up(self, game: Game[Any]) -> None:
        game.then(Reassess(fight=self.id, after_wait=True))

    def announce_start(self, game: Game[Any]) -> None:
        game.tell(self._line(game, "fight-named" if self.name else "fight-starts", name=self.name))

    def announce_round(self, game: Game[Any]) -> None:
        game.tell(self._line(game, "round", round=self.round))

    def announce_turn(self, game: Game[Any], fighter: Fighter) -> None:
        """Players are told only that a hidden fighter's turn is the game master's, once for several in a row."""
        named = game.line(PUBLIC, f"{game.system.id}.line.turn", rule=self.initiative_rule, who=fighter)
        earlier = [each for each in self.fighters(game)[: self.place(fighter.id)] if self.can_act(game, each.id)]
        already_told = bool(earlier) and earlier[-1].hidden
        game.tell(named if already_told else reduced(named, self._line(game, "gm-turn")))

    def announce_end(self, game: Game[Any]) -> None:
        seen = [winner for id in self.winners if not (winner := game.get(Fighter, id)).hidden]
        game.tell(self._line(game, "fight-won" if seen else "fight-over", who=seen))

    def _line(self, game: Game[Any], event: str, /, **values: Said) -> Line:
        return game.line(self.audience(game), f"{game.system.id}.line.{event}", rule=self.initiative_rule, **values)


def are_allies(game: Game[Any], one: Fighter, other: Fighter) -> bool:
    fight = fight_of(game, Battle, one.id)
    free_for_all = bool(fight and fight.free_for_all)
    return side_of(one, free_for_all) == side_of(other, free_for_all)


def friendly_fire(game: Game[Any], attacker: Fighter | None, *targets: Fighter | None) -> Iterable[Message]:
    """The danger of an attack on one's own side. Whoever is not chosen yet is None."""
    for target in targets:
        if attacker and target and target.id != attacker.id and are_allies(game, attacker, target):
            yield message("fight.ally", who=target.named)


def begin_turns(game: Game[Any], fight: Battle) -> None:
    """Once the order is settled: puts the fighters' timers on the fight's clock, and gives the first their turn."""
    fight = game.update(fight, turn=fight.order[0])
    for fighter in fight.order:
        move_timers(game, fighter, fight)
    turns.give_turn(game, fight, fight.turn)
    game.then(BeginTurn(fight=fight.id))


def end_if_decided(game: Game[Any], fight: Battle) -> bool:
    standing = list(fight.standing(game))
    if len({side_of(fighter, fight.free_for_all) for fighter in standing}) > 1:
        return False
    game.update(fight, winners=tuple(fighter.id for fighter in standing)).close(game)
    return True


def finish_turn(game: Game[Any], fight: Battle | None) -> None:
    if fight:
        game.then(FinishTurn(fight=fight.id, round=fight.round, turn=fight.turn))


def next_turn(game: Game[Any], fight: Battle) -> None:
    if fight.place(fight.turn) + 1 < len(fight.order):
        turns.advance(game, fight)
        game.then(BeginTurn(fight=fight.id))
        return
    game.update(fight, round=fight.round + 1, turn="").announce_round(game)
    game.then(RunClock(clock=fight.id, until=fight.round + 1))
    game.then(OpenRound(fight=fight.id))


def withdraw(game: Game[Any], fight: Battle, fighter: Id) -> None:
    rest = turns.leave(game, fight, fighter)
    if not end_if_decided(game, rest) and fight.turn == fighter:
        next_turn(game, rest)


class _Step(Action):
    tidying = True

    fight: Id


class FinishTurn(_Step):
    do = "finish_turn"

    round: int
    turn: Id

    def run(self, game: Game[Any]) -> None:
        fight = game.get(Battle, self.fight)
        if fight.over or (fight.round, fight.turn) != (self.round, self.turn):
            fight.resume(game)
        elif waiting := blocking(game, fight.id):
            after(game, waiting, self)
        elif not end_if_decided(game, fight):
            next_turn(game, fight)


class Reassess(_Step):
    """Someone has fallen or left, outside the usual run of a turn."""

    do = "reassess"

    after_wait: bool = False  # the table is then told where the fight has got to

    def run(self, game: Game[Any]) -> None:
        fight = game.get(Battle, self.fight)
        if fight.over or blocking(game, fight.id) or end_if_decided(game, fight):
            return
        # Whatever set the clock running sees to the turn once it has stopped.
        if fight.ticking:
            return
        if self.after_wait:
            fight.announce_round(game)
        if not fight.can_act(game, fight.turn):
            next_turn(game, game.get(Battle, self.fight))
        elif self.after_wait:
            fight.announce_turn(game, game.get(Fighter, fight.turn))


class OpenRound(_Step):
    do = "open_round"

    def run(self, game: Game[Any]) -> None:
        fight = game.get(Battle, self.fight)
        if not (fight.over or fight.turn or end_if_decided(game, fight)):
            fight.open_round(game)
            next_turn(game, game.get(Battle, self.fight))


class BeginTurn(_Step):
    do = "begin_turn"

    def run(self, game: Game[Any]) -> None:
        fight = game.get(Battle, self.fight)
        if not (fight.over or end_if_decided(game, fight) or fight.begin_turn(game)):
            next_turn(game, game.get(Battle, self.fight))
