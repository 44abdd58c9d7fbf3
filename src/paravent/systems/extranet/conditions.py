"""Damage and Conditions, which stay on the sheet."""

from collections.abc import Iterable

from paravent.engine.combat.conditions import start_timing, stop_timing
from paravent.engine.model.seats import Audience, Id, only
from paravent.engine.play.actions import Action
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import MOST_DAMAGE, Character
from paravent.text.message import Listing, Refusal, Value, message


def conditions_that(game: Game, character: Character | None, effect: str) -> list[Value]:
    rows = ((key, game.house.conditions[key]) for key in (character.conditions if character else ()))
    return [row.title(key) for key, row in rows if getattr(row, effect)]


def is_disabled(game: Game, character: Id) -> bool:
    return bool(conditions_that(game, game.lookup(Character, character), "disables"))


def require_able(game: Game, character: Character | None) -> None:
    if character and (causes := conditions_that(game, character, "disables")):
        raise Refusal("extranet.refused.disabled", who=character.named, causes=Listing(tuple(causes)))


def harm_in_words(game: Game, damage: int, conditions: Iterable[str]) -> Listing:
    points = [message("extranet.part.damage", count=damage)] if damage else []
    return Listing((*points, *(game.house.title("conditions", key) for key in conditions)))


def afflict(game: Game, audience: Audience, victim: Id, damage: int, conditions: tuple[str, ...]) -> None:
    character = game.get(Character, victim)
    held = tuple(dict.fromkeys((*character.conditions, *conditions)))
    game.update(character, damage=min(character.damage + damage, MOST_DAMAGE), conditions=held)
    for key in conditions:
        start_wearing_off(game, victim, key)
    game.say((*audience, victim), "extranet.line.suffers", who=character, harm=harm_in_words(game, damage, conditions))


def relieve(game: Game, patient: Id, damage: int, conditions: tuple[str, ...]) -> bool:
    """Returns whether there was anything to relieve."""
    character = game.get(Character, patient)
    damage, lifted = min(damage, character.damage), [key for key in character.conditions if key in conditions]
    kept = tuple(key for key in character.conditions if key not in lifted)
    game.update(character, damage=character.damage - damage, conditions=kept)
    for key in lifted:
        stop_timing(game, patient, key)
    if damage or lifted:
        game.say(only(patient), "extranet.line.recovers", who=character, harm=harm_in_words(game, damage, lifted))
    return bool(damage or lifted)


def take_effect(game: Game, user: Id, gear: Iterable[str]) -> None:
    """What using these items does to their user, as a dose of Amphetamine does."""
    if given := tuple(dict.fromkeys(filter(None, (game.house.gear[key].gives for key in gear)))):
        afflict(game, only(user), user, 0, given)


def start_wearing_off(game: Game, character: Id, condition: str) -> None:
    seconds = 60 * game.house.conditions[condition].minutes
    start_timing(game, character, condition, WearOff(character=character, condition=condition), seconds)


class WearOff(Action):
    do = "wear_off"

    character: Id
    condition: str

    @property
    def state(self) -> str:
        return self.condition

    def run(self, game: Game) -> None:
        relieve(game, self.character, 0, (self.condition,))
