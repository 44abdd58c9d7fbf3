"""Starting and ending a fight, and changing who is in it or whose turn it is."""

from collections.abc import Iterable

from paravent.engine.combat import lineup, turns
from paravent.engine.combat.rounds import BeginTurn, begin_turns, finish_turn, on_one_side, side_of, withdraw
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters, Label
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Id
from paravent.engine.play.actions import Action, By
from paravent.engine.play.fights import fight_with, require_free, running
from paravent.engine.play.game import rule
from paravent.engine.play.prompts import blocking, drop
from paravent.engine.secrets.hiding import tell_in_part
from paravent.systems.epsilon.fight import Fight, fight_of, require_turn, stop_dodging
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

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices(("rivals", "ambush"), require=require_able)


@rule("epsilon.initiative")
def settle_race(game: Game, race: Initiative) -> None:
    rivals = [game.get(Character, id) for id in dict.fromkeys((*race.rivals, *race.ambush))]
    if len(rivals) < 2:
        raise Refusal("epsilon.refused.too-few-rivals").about("rivals")
    for rival in rivals:
        require_able(game, rival)
    # A hidden rival must not spare the others their roll-off.
    seen = [rival for rival in rivals if not rival.hidden]
    _tell_order(game, "epsilon.line.race", rivals, race.ambush, on_one_side(seen if len(seen) > 1 else rivals))


def _tell_order(
    game: Game, key: str, characters: list[Character], ambush: tuple[Id, ...], free_for_all: bool
) -> list[Character]:
    def tell(key: str, who: list[Character]) -> None:
        """An order of one name would tell players that there is a second."""
        if sum(not each.hidden for each in characters) > 1:
            tell_in_part(game, key, who)
        elif who:
            game.say(GM_ONLY, key, who=who)

    tell("epsilon.line.ambush", [each for each in characters if each.id in ambush])
    order = initiative(game, characters, ambush, lambda each: side_of(each, free_for_all))
    tell(key, order)
    return order


class StartFight(Action):
    do = "start_fight"
    by = By.GM
    has_stakes = False

    name: Label = ""
    fighters: Characters = ()  # by default, the `usual_fighters`
    ambush: Characters = ()

    def run(self, game: Game) -> None:
        start_fight(game, self)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices(("fighters", "ambush"), require=require_free, where=lambda each: not each.is_dead(game.house))
        yield Choices("fighters", likely=usual_fighters(game), needed=True)
        yield Choices("ambush", where=lambda each: each.able)


def usual_fighters(game: Game) -> list[Id]:
    """Those who bleed are in, since the campaign's clock stands still during a fight."""
    alive = (each for each in game.find(Character) if not each.is_dead(game.house))
    return [
        each.id for each in alive if (each.conscious or each.bleeding) and not (each.hidden or fight_of(game, each))
    ]


@rule("epsilon.initiative")
def start_fight(game: Game, start: StartFight) -> None:
    if start.fighters:
        fighters = [game.get(Character, id) for id in dict.fromkeys((*start.fighters, *start.ambush))]
    else:
        taken = {*usual_fighters(game), *start.ambush}
        fighters = [each for each in game.find(Character) if each.id in taken]
    for fighter in fighters:
        require_free(game, fighter)
    if len(fighters) > MOST_FIGHTERS:
        raise Refusal("epsilon.refused.too-many-fighters", limit=MOST_FIGHTERS).about("fighters")
    standing = [fighter for fighter in fighters if fighter.conscious]
    if len(standing) < 2:
        raise Refusal("epsilon.refused.too-few-fighters").about("fighters")
    ids, free_for_all = tuple(fighter.id for fighter in fighters), on_one_side(standing)
    fight = game.add(Fight, name=start.name, order=ids, ambush=start.ambush, free_for_all=free_for_all)
    fight.announce_start(game)
    order = _tell_order(game, "epsilon.line.order", fighters, start.ambush, free_for_all)
    for fighter in order:
        _enter_dodging(game, fighter)
    begin_turns(game, game.update(fight, order=tuple(fighter.id for fighter in order)))


def _enter_dodging(game: Game, fighter: Character) -> None:
    """A dodge begun before the fight costs none of its turns."""
    if fighter.dodge:
        game.update(fighter, dodge="paid")


class JoinFight(lineup.Joining):
    def join(self, game: Game, fight: Fight, newcomer: Character) -> None:
        if len(fight.order) >= MOST_FIGHTERS:
            raise Refusal("epsilon.refused.too-many-fighters", limit=MOST_FIGHTERS)
        rank = precedence(newcomer, ())
        slower = (id for id in fight.order if precedence(game.get(Character, id), fight.ambush) > rank)
        turns.seat_at(game, fight, newcomer.id, next(map(fight.place, slower), len(fight.order)))
        _enter_dodging(game, newcomer)
        game.say(PUBLIC, "epsilon.line.joins", rule="epsilon.initiative", who=newcomer)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices("actor", where=lambda each: not each.is_dead(game.house))


class LeaveFight(lineup.Leaving):
    def leave(self, game: Game, fighter: Character) -> None:
        leave_fight(game, fighter)


@rule("epsilon.initiative")
def leave_fight(game: Game, fighter: Character) -> None:
    if fight := fight_of(game, fighter):
        turns.require_no_wait(game, fight)
        game.say(PUBLIC, "epsilon.line.leaves", who=fighter)
        stop_dodging(game, fighter)
        withdraw(game, fight, fighter.id)


def _fight_on_turn_of(game: Game, fighter: Character) -> Fight:
    return require_turn(game, fighter) or fight_with(game, Fight, fighter)


class EndTurn(Action):
    do = "end_turn"
    by = By.ACTOR

    actor: CharacterId

    def run(self, game: Game) -> None:
        fighter = game.get(Character, self.actor)
        fight = _fight_on_turn_of(game, fighter)
        game.say(PUBLIC, "epsilon.line.passes", rule="epsilon.initiative", who=fighter)
        finish_turn(game, fight)


class Delay(Action):
    do = "delay"
    by = By.ACTOR

    actor: CharacterId
    after: CharacterId

    def run(self, game: Game) -> None:
        fighter, other = game.get(Character, self.actor), game.get(Character, self.after)
        fight = _fight_on_turn_of(game, fighter)
        turns.require_later(fight, fighter, other)
        game.say(PUBLIC, "epsilon.line.delays", rule="epsilon.initiative", who=fighter, other=other)
        following = fight.order[fight.place(fighter.id) + 1]
        turns.give_turn(game, turns.seat_at(game, fight, fighter.id, fight.place(other.id) + 1), following)
        game.then(BeginTurn(fight=fight.id))

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("actor", require=_fight_on_turn_of)
        yield Choices("after", where=lambda each: not each.is_dead(game.house))
        if (fighter := game.lookup(Character, self.actor)) and (fight := fight_of(game, fighter)):
            yield Choices("after", require=lambda game, other: turns.require_later(fight, fighter, other))


class SeizeTurn(Action):
    """The situation decides: the game master has someone act at once, and they keep that place."""

    do = "seize_turn"
    by = By.GM

    actor: CharacterId

    def run(self, game: Game) -> None:
        fighter = game.get(Character, self.actor)
        fight = fight_with(game, Fight, fighter)
        require_able(game, fighter)
        turns.require_no_wait(game, fight)
        if fight.turn == fighter.id:
            raise Refusal("epsilon.refused.already-their-turn", who=fighter.named)
        game.say(PUBLIC, "epsilon.line.seizes", rule="epsilon.initiative", who=fighter)
        turns.give_turn(game, turns.seat_at(game, fight, fighter.id, fight.place(fight.turn)), fighter.id)
        game.then(BeginTurn(fight=fight.id))


class EndFight(lineup.EndFight):
    """An exchange under way is called off."""

    def run(self, game: Game) -> None:
        for prompt in blocking(game, running(game, Fight, self.fight).id):
            drop(game, prompt, "prompt.lapses")
        super().run(game)
