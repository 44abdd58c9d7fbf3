"""Starting and ending a fight, and changing who is in it or whose turn it is."""

from paravent.engine import turns
from paravent.engine.actions import Action, By
from paravent.engine.fields import CharacterId, Characters, Label
from paravent.engine.fights import FightId, running
from paravent.engine.game import reduced, rule
from paravent.engine.prompts import blocking, drop
from paravent.engine.rounds import BeginTurn, finish_turn, side_of, withdraw
from paravent.engine.seats import GM_ONLY, PUBLIC, Id
from paravent.engine.timers import move_timers
from paravent.systems.epsilon.fight import (
    Fight,
    end_fight,
    fight_of,
    require_turn,
    stop_dodging,
)
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.initiative import initiative, precedence
from paravent.systems.epsilon.rolls import require_able
from paravent.systems.epsilon.sheet import Character
from paravent.text.message import Refusal

MOST_FIGHTERS = 100


class Initiative(Action):
    """Who is first in any race between contrary actions, with no fight to follow."""

    do = "initiative"
    by = By.GM
    has_stakes = False

    rivals: Characters
    ambush: Characters = ()

    def run(self, game: Game) -> None:
        settle_race(game, self)


@rule("epsilon.initiative")
def settle_race(game: Game, race: Initiative) -> None:
    rivals = [game.get(Character, id) for id in dict.fromkeys((*race.rivals, *race.ambush))]
    if len(rivals) < 2:
        raise Refusal("epsilon.refused.too-few-rivals").about("rivals")
    for rival in rivals:
        require_able(game, rival)
    _tell_order(game, "epsilon.line.race", rivals, race.ambush, _one_side(rivals))


def _one_side(characters: list[Character]) -> bool:
    """Then each is for themselves."""
    return len({side_of(character, False) for character in characters}) == 1


def _tell_order(
    game: Game, key: str, characters: list[Character], ambush: tuple[Id, ...], free_for_all: bool
) -> list[Character]:
    _tell_in_part(game, "epsilon.line.ambush", [each for each in characters if each.id in ambush])
    order = initiative(game, characters, ambush, lambda each: side_of(each, free_for_all))
    _tell_in_part(game, key, order)
    return order


class StartFight(Action):
    do = "start_fight"
    by = By.GM
    has_stakes = False

    name: Label = ""
    fighters: Characters = ()  # by default, everyone conscious who is not already fighting
    ambush: Characters = ()

    def run(self, game: Game) -> None:
        start_fight(game, self)


@rule("epsilon.initiative")
def start_fight(game: Game, start: StartFight) -> None:
    if start.fighters:
        fighters = [game.get(Character, id) for id in dict.fromkeys((*start.fighters, *start.ambush))]
    else:
        everyone = game.find(Character)
        fighters = [
            each for each in everyone if each.id in start.ambush or (each.conscious and not fight_of(game, each))
        ]
    for fighter in fighters:
        _require_free(game, fighter)
    if len(fighters) > MOST_FIGHTERS:
        raise Refusal("epsilon.refused.too-many-fighters", limit=MOST_FIGHTERS).about("fighters")
    standing = [fighter for fighter in fighters if fighter.conscious]
    if len(standing) < 2:
        raise Refusal("epsilon.refused.too-few-fighters").about("fighters")
    free_for_all = _one_side(standing)
    seen = [fighter for fighter in fighters if not fighter.hidden]
    audience = PUBLIC if seen else GM_ONLY
    game.say(audience, "epsilon.line.fight-named" if start.name else "epsilon.line.fight-starts", name=start.name)
    order = _tell_order(game, "epsilon.line.order", fighters, start.ambush, free_for_all)
    ids = tuple(fighter.id for fighter in order)
    fight = game.add(Fight, name=start.name, order=ids, turn=ids[0], ambush=start.ambush, free_for_all=free_for_all)
    for fighter in order:
        move_timers(game, fighter.id, fight)
        _enter_dodging(game, fighter)
    turns.give_turn(game, fight, ids[0])
    game.then(BeginTurn(fight=fight.id))


def _tell_in_part(game: Game, key: str, characters: list[Character]) -> None:
    seen = [character for character in characters if not character.hidden]
    audiences = [(GM_ONLY, characters), (PUBLIC, seen)]
    if characters:
        game.tell(reduced(*(game.line(audience, key, who=who) for audience, who in audiences if who)))


def _enter_dodging(game: Game, fighter: Character) -> None:
    """A dodge begun before the fight costs none of its turns."""
    if fighter.dodge:
        game.update(fighter, dodge="paid")


def _require_free(game: Game, character: Character) -> None:
    if fight_of(game, character):
        raise Refusal("epsilon.refused.already-fighting", who=character.named)


def _fight_with(game: Game, fighter: Character) -> Fight:
    if fight := fight_of(game, fighter):
        return fight
    raise Refusal("epsilon.refused.not-fighting", who=fighter.named)


class JoinFight(Action):
    do = "join_fight"
    by = By.GM

    actor: CharacterId
    fight: FightId = ""

    def run(self, game: Game) -> None:
        newcomer, fight = game.get(Character, self.actor), running(game, Fight, self.fight)
        _require_free(game, newcomer)
        if len(fight.order) >= MOST_FIGHTERS:
            raise Refusal("epsilon.refused.too-many-fighters", limit=MOST_FIGHTERS)
        rank = precedence(newcomer, ())
        slower = (id for id in fight.order if precedence(game.get(Character, id), fight.ambush) > rank)
        turns.seat_at(game, fight, newcomer.id, next(map(fight.place, slower), len(fight.order)))
        _enter_dodging(game, newcomer)
        game.say(PUBLIC, "epsilon.line.joins", rule="epsilon.initiative", who=newcomer)


class LeaveFight(Action):
    do = "leave_fight"
    by = By.GM

    actor: CharacterId

    def run(self, game: Game) -> None:
        fighter = game.get(Character, self.actor)
        leave_fight(game, _fight_with(game, fighter), fighter)


@rule("epsilon.initiative")
def leave_fight(game: Game, fight: Fight, fighter: Character) -> None:
    turns.require_no_wait(game, fight)
    game.say(PUBLIC, "epsilon.line.leaves", who=fighter)
    stop_dodging(game, fighter)
    withdraw(game, fight, fighter.id)


def before_removal(game: Game, character: Character) -> None:
    if fight := fight_of(game, character):
        leave_fight(game, fight, character)


class EndTurn(Action):
    do = "end_turn"
    by = By.ACTOR

    actor: CharacterId

    def run(self, game: Game) -> None:
        fighter = game.get(Character, self.actor)
        _fight_with(game, fighter)
        fight = require_turn(game, fighter)
        game.say(PUBLIC, "epsilon.line.passes", rule="epsilon.initiative", who=fighter)
        finish_turn(game, fight)


class Delay(Action):
    do = "delay"
    by = By.ACTOR

    actor: CharacterId
    after: CharacterId

    def run(self, game: Game) -> None:
        fighter, other = game.get(Character, self.actor), game.get(Character, self.after)
        fight = _fight_with(game, fighter)
        require_turn(game, fighter)
        if fight.place(other.id) <= fight.place(fighter.id):
            raise Refusal("epsilon.refused.not-later", who=other.named).about("after")
        game.say(PUBLIC, "epsilon.line.delays", rule="epsilon.initiative", who=fighter, other=other)
        following = fight.order[fight.place(fighter.id) + 1]
        turns.give_turn(game, turns.seat_at(game, fight, fighter.id, fight.place(other.id) + 1), following)
        game.then(BeginTurn(fight=fight.id))


class SeizeTurn(Action):
    """The situation decides: the game master has someone act at once, and they keep that place."""

    do = "seize_turn"
    by = By.GM

    actor: CharacterId

    def run(self, game: Game) -> None:
        fighter = game.get(Character, self.actor)
        fight = _fight_with(game, fighter)
        require_able(game, fighter)
        turns.require_no_wait(game, fight)
        if fight.turn == fighter.id:
            raise Refusal("epsilon.refused.already-their-turn", who=fighter.named)
        game.say(PUBLIC, "epsilon.line.seizes", rule="epsilon.initiative", who=fighter)
        turns.give_turn(game, turns.seat_at(game, fight, fighter.id, fight.place(fight.turn)), fighter.id)
        game.then(BeginTurn(fight=fight.id))


class EndFight(Action):
    do = "end_fight"
    by = By.GM

    fight: FightId = ""

    def run(self, game: Game) -> None:
        fight = running(game, Fight, self.fight)
        for prompt in blocking(game, fight.id):
            drop(game, prompt, "prompt.lapses")
        end_fight(game, fight)
