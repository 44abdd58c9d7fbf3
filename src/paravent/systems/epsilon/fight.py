"""What an Epsilon fight makes of each turn."""

from paravent.engine import fights, turns
from paravent.engine.game import reduced, rule
from paravent.engine.rounds import Battle
from paravent.engine.seats import PUBLIC, Id
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.sheet import Character


class Fight(Battle):
    ambush: tuple[Id, ...] = ()

    def standing(self, game: Game) -> list[Character]:
        return [fighter for id in self.order if (fighter := game.get(Character, id)).conscious]

    def can_act(self, game: Game, fighter: Id) -> bool:
        character = game.lookup(Character, fighter)
        return bool(character and character.able)

    def begin_turn(self, game: Game) -> bool:
        fighter = game.get(Character, self.turn)
        if fighter.able and fighter.dodge == "owed":
            game.update(fighter, dodge="paid")
            game.say(PUBLIC, "epsilon.line.pays-dodge", rule="epsilon.dodge", who=fighter)
            return False
        stop_dodging(game, fighter)
        if fighter.able:
            _announce_turn(game, self, fighter)
            return True
        game.cite("epsilon.riposte")
        if fighter.conscious:
            game.say(PUBLIC, "epsilon.line.stunned-turn", rule="epsilon.riposte", who=fighter)
        return False

    def announce_round(self, game: Game) -> None:
        game.say(self.audience(game), "epsilon.line.round", rule="epsilon.initiative", round=self.round)

    def close(self, game: Game) -> None:
        end_fight(game, self)


def fight_of(game: Game, fighter: Character) -> Fight | None:
    return fights.fight_of(game, Fight, fighter.id)


@rule("epsilon.initiative")
def require_turn(game: Game, fighter: Character) -> Fight | None:
    """Turn order binds only within a fight."""
    if fight := fight_of(game, fighter):
        turns.require_turn(game, fight, fighter)
    return fight


def reassess(game: Game, fighter: Character) -> None:
    if fight := fight_of(game, fighter):
        fight.resume(game)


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


@rule("epsilon.initiative")
def end_fight(game: Game, fight: Fight) -> None:
    seen = [winner for id in fight.winners if not (winner := game.get(Character, id)).hidden]
    game.say(fight.audience(game), "epsilon.line.fight-won" if seen else "epsilon.line.fight-over", who=seen)
    turns.end(game, fight)
    for id in fight.order:
        stop_dodging(game, game.get(Character, id))
