"""What an Epsilon fight makes of each turn."""

from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play import fights
from paravent.engine.play.game import part_of
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.sheet import Character


class Fight(fights.Fight):
    initiative_rule = "epsilon.initiative"

    ambush: tuple[Id, ...] = ()

    def standing(self, game: Game) -> list[Character]:
        return [fighter for id in self.order if (fighter := game.get(Character, id)).conscious]

    def can_act(self, game: Game, fighter: Id) -> bool:
        character = game.lookup(Character, fighter)
        return bool(character and character.able)

    def open_turn(self, game: Game) -> bool:
        fighter = game.get(Character, self.turn)
        if fighter.able and fighter.dodge == "owed":
            game.update(fighter, dodge="paid")
            game.say(PUBLIC, "epsilon.line.pays-dodge", rule="epsilon.dodge", who=fighter)
            return False
        stop_dodging(game, fighter)
        if fighter.able:
            return True
        game.cite("epsilon.riposte")
        if fighter.conscious:
            game.say(PUBLIC, "epsilon.line.stunned-turn", rule="epsilon.riposte", who=fighter)
        return False

    def skip_turn(self, game: Game) -> None:
        """A dodge made in reply during one's own turn costs that turn, and not the next one too."""
        fighter = game.get(Character, self.turn)
        if fighter.dodge == "owed":
            game.update(fighter, dodge="paid")

    def wait_out(self, game: Game, rounds: int) -> None:
        """Each round holds a turn of everyone's: one pays for a dodge, and the next ends it."""
        for fighter in game.get_each(Character, self.order):
            if fighter.dodge == "owed" and rounds == 1:
                game.update(fighter, dodge="paid")
            else:
                stop_dodging(game, fighter)

    def step_out(self, game: Game, fighter: Id) -> None:
        stop_dodging(game, game.get(Character, fighter))


@part_of("epsilon.dodge")
def stop_dodging(game: Game, character: Character) -> None:
    if character.dodge:
        game.update(character, dodge="")
        if character.able:
            game.say(PUBLIC, "epsilon.line.stops-dodging", who=character)
