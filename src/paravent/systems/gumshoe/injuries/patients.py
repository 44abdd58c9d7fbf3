"""What all care has in common: who can be treated, and what the carer pays and learns."""

from paravent.engine.model.seats import PUBLIC, only
from paravent.systems.gumshoe.core.retries import is_a_players
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character, pool_readers
from paravent.text.message import Refusal


def knows_pools(game: Game, carer: Character, patient: Character) -> bool:
    """If not, care is given and paid for as announced: a refusal or a lower price would read the sheet out."""
    return carer.id == patient.id or pool_readers(patient) == PUBLIC or not is_a_players(game)


def tell_care_is_needless(game: Game, patient: Character) -> None:
    game.say(only(patient.id), "gumshoe.line.needless-care", who=patient)


def living(game: Game, id: str) -> Character:
    character = game.get(Character, id)
    if character.condition == "dead":
        raise Refusal("gumshoe.refused.dead", who=character.named)
    return character
