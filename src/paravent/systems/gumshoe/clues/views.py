"""What the screens read of clues."""

from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.model.views import Derived
from paravent.engine.model.visibility import Knowledge
from paravent.story.scenes.clue import ClueView
from paravent.story.scenes.scene import Scene, scene_of
from paravent.systems.gumshoe.clues.clue import Clue
from paravent.systems.gumshoe.clues.looking import awaited_by
from paravent.systems.gumshoe.core.conditions import disabling
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character, agents


def _who_could_find(game: Game, clue: Clue) -> list[Id]:
    """Of those who are in its scene and can act, or of the whole team while the scene is not open."""
    if game.get(Scene, clue.scene).status(game) == "open":
        there = (each for each in game.find(Character) if scene_of(game, each) == clue.scene)
        present = [each for each in there if each.in_play and not disabling(game, each.id)]
    else:
        present = agents(game)
    return [each.id for each in present if any(map(each.rating, clue.abilities))]


def _who_awaits(game: Game, clue: Clue) -> list[Id]:
    return [each.id for each in agents(game) if clue.delay and clue.id in awaited_by(game, each)]


def _is_lost(game: Game, clue: Clue) -> bool:
    """It was found, but no agent who knew it is still in play."""
    private = clue.found(game) and clue.audience(game) != PUBLIC
    return private and not any(clue.is_known_to(game, each) for each in agents(game))


class PreparedClueView(ClueView, of=Clue):
    """For the game master."""

    abilities: tuple[str, ...]
    cost: int
    after: Id
    restricted: bool
    binned: bool
    found: bool
    lost: Derived[bool] = Derived(_is_lost, Knowledge.GM)
    delay: Derived[int] = Derived(lambda game, clue: clue.delay, Knowledge.GM)
    able: Derived[list[Id]] = Derived(_who_could_find, Knowledge.GM)
    awaited_by: Derived[list[Id]] = Derived(_who_awaits, Knowledge.GM)
