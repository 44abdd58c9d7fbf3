"""A fight from turn to turn, until one side is left standing."""

from paravent.engine import fights, turns
from paravent.engine.actions import Action
from paravent.engine.game import reduced, rule
from paravent.engine.prompts import after, blocking
from paravent.engine.seats import PUBLIC, Id
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.sheet import Character
from paravent.text.matching import fold


class Fight(fights.Fight):
    ambush: tuple[Id, ...] = ()
    free_for_all: bool = False
    winners: tuple[Id, ...] = ()

    def resume(self, game: Game) -> None:
        game.then(Reassess(fight=self.id))


def side_of(fighter: Character, free_for_all: bool) -> str:
    """With no side named, the players' characters are on one and the NPCs on another."""
    return fighter.id if free_for_all else fold(fighter.side) or f"\0{fighter.npc}"


def fight_of(game: Game, fighter: Character) -> Fight | None:
    return fights.fight_of(game, Fight, fighter.id)


@rule("epsilon.initiative")
def require_turn(game: Game, fighter: Character) -> Fight | None:
    """Turn order binds only within a fight."""
    if fight := fight_of(game, fighter):
        turns.require_turn(game, fight, fighter)
    return fight


def finish_turn(game: Game, fight: Fight | None) -> None:
    if fight:
        game.then(FinishTurn(fight=fight.id, round=fight.round, turn=fight.turn))


def reassess(game: Game, fighter: Character) -> None:
    if fight := fight_of(game, fighter):
        fight.resume(game)


class FinishTurn(Action):
    do = "finish_turn"
    tidying = True

    fight: Id
    round: int
    turn: Id

    def run(self, game: Game) -> None:
        fight = game.get(Fight, self.fight)
        if fight.over or (fight.round, fight.turn) != (self.round, self.turn):
            fight.resume(game)
        elif waiting := blocking(game, fight.id):
            after(game, waiting, self)
        elif not end_if_decided(game, fight):
            next_turn(game, fight)


class Reassess(Action):
    """Someone has fallen or left, outside the usual run of a turn."""

    do = "reassess"
    tidying = True

    fight: Id

    def run(self, game: Game) -> None:
        fight = game.get(Fight, self.fight)
        if not (fight.over or blocking(game, fight.id) or end_if_decided(game, fight)):
            fighter = game.lookup(Character, fight.turn)
            if not (fighter and fighter.able):
                next_turn(game, fight)


@rule("epsilon.initiative")
def next_turn(game: Game, fight: Fight) -> None:
    advanced = turns.advance(game, fight)
    if advanced.round > fight.round:
        game.say(fight.audience(game), "epsilon.line.round", round=advanced.round)
    game.then(BeginTurn(fight=fight.id))


class BeginTurn(Action):
    do = "begin_turn"
    tidying = True

    fight: Id

    def run(self, game: Game) -> None:
        fight = game.get(Fight, self.fight)
        if fight.over or end_if_decided(game, fight):
            return
        fighter = game.get(Character, fight.turn)
        if fighter.able and fighter.dodge == "owed":
            game.update(fighter, dodge="paid")
            game.say(PUBLIC, "epsilon.line.pays-dodge", rule="epsilon.dodge", who=fighter)
            next_turn(game, fight)
            return
        stop_dodging(game, fighter)
        if fighter.able:
            _announce_turn(game, fight, fighter)
            return
        game.cite("epsilon.riposte")
        if fighter.conscious:
            game.say(PUBLIC, "epsilon.line.stunned-turn", rule="epsilon.riposte", who=fighter)
        next_turn(game, fight)


@rule("epsilon.initiative")
def _announce_turn(game: Game, fight: Fight, fighter: Character) -> None:
    unseen = game.line(fight.audience(game), "epsilon.line.gm-turn")
    game.tell(reduced(game.line(PUBLIC, "epsilon.line.turn", who=fighter), unseen))


@rule("epsilon.dodge")
def stop_dodging(game: Game, character: Character) -> None:
    if character.dodge:
        game.update(character, dodge="")
        if character.able:
            game.say(PUBLIC, "epsilon.line.stops-dodging", who=character)


def end_if_decided(game: Game, fight: Fight) -> bool:
    standing = [fighter for id in fight.order if (fighter := game.get(Character, id)).conscious]
    if len({side_of(fighter, fight.free_for_all) for fighter in standing}) > 1:
        return False
    end_fight(game, game.update(fight, winners=tuple(fighter.id for fighter in standing)))
    return True


@rule("epsilon.initiative")
def end_fight(game: Game, fight: Fight) -> None:
    seen = [winner for id in fight.winners if not (winner := game.get(Character, id)).hidden]
    game.say(fight.audience(game), "epsilon.line.fight-won" if seen else "epsilon.line.fight-over", who=seen)
    turns.end(game, fight)
    for id in fight.order:
        stop_dodging(game, game.get(Character, id))
