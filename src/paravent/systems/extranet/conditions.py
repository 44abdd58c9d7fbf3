"""Damage and Conditions, which stay on the sheet."""

from collections.abc import Iterable

from paravent.engine.combat.conditions import Condition, ConditionRules, Conditions
from paravent.engine.model.seats import Audience, Id, only
from paravent.engine.play.actions import Action
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import MOST_DAMAGE, Character
from paravent.text.message import Listing, Refusal, Value, message


def _row(game: Game, key: str) -> Condition[str, Value]:
    """Its modifiers are its own name, which a roll gives as the cause of its advantage or disadvantage."""
    row = game.house.conditions[key]
    modifiers = {effect: row.title(key) for effect in ("hinders", "quickens") if getattr(row, effect)}
    return Condition("", modifiers, forbids=("act",) if row.disables else (), seconds=lambda house: 60 * row.minutes)


def _table(game: Game, keys: Iterable[str]) -> Conditions[str, Value]:
    return Conditions({key: _row(game, key) for key in keys})


def _begin(game: Game, id: Id, key: str, seconds: int) -> None:
    if key not in (character := game.get(Character, id)).conditions:
        game.update(character, conditions=(*character.conditions, key))


def _end(game: Game, id: Id, key: str) -> None:
    character = game.get(Character, id)
    game.update(character, conditions=tuple(other for other in character.conditions if other != key))


# They begin and end without a word, since one line tells both damage and Conditions.
CONDITIONS = ConditionRules(
    table=lambda game: _table(game, game.house.conditions),
    held=lambda game, id: game.get(Character, id).conditions,
    begin=_begin,
    end=_end,
    expiry=lambda id, key: WearOff(character=id, condition=key),
)


def conditions_that(game: Game, character: Character | None, effect: str) -> list[Value]:
    held = character.conditions if character else ()
    return _table(game, held).modifiers(held, effect) if held else []


def _disabling(game: Game, character: Character | None) -> list[str]:
    held = character.conditions if character else ()
    return _table(game, held).forbidding(held, "act") if held else []


def is_disabled(game: Game, character: Id) -> bool:
    return bool(_disabling(game, game.lookup(Character, character)))


def require_able(game: Game, character: Character | None) -> None:
    if character and (causes := _disabling(game, character)):
        raise Refusal("extranet.refused.disabled", who=character.named, causes=harm_in_words(game, 0, causes))


def harm_in_words(game: Game, damage: int, conditions: Iterable[str]) -> Listing:
    points = [message("extranet.part.damage", count=damage)] if damage else []
    return Listing((*points, *(game.house.title("conditions", key) for key in conditions)))


def afflict(game: Game, audience: Audience, victim: Id, damage: int, conditions: tuple[str, ...]) -> None:
    character = game.get(Character, victim)
    game.update(character, damage=min(character.damage + damage, MOST_DAMAGE))
    for key in conditions:
        CONDITIONS.inflict(game, victim, key)
    game.say((*audience, victim), "extranet.line.suffers", who=character, harm=harm_in_words(game, damage, conditions))


def relieve(game: Game, patient: Id, damage: int, conditions: tuple[str, ...]) -> bool:
    """Returns whether there was anything to relieve."""
    character = game.get(Character, patient)
    damage, lifted = min(damage, character.damage), CONDITIONS.lift(game, patient, *conditions)
    game.update(character, damage=character.damage - damage)
    if damage or lifted:
        game.say(only(patient), "extranet.line.recovers", who=character, harm=harm_in_words(game, damage, lifted))
    return bool(damage or lifted)


def take_effect(game: Game, user: Id, gear: Iterable[str]) -> None:
    """What using these items does to their user, as a dose of Amphetamine does."""
    if given := tuple(dict.fromkeys(filter(None, (game.house.gear[key].gives for key in gear)))):
        afflict(game, only(user), user, 0, given)


class WearOff(Action):
    do = "wear_off"

    character: Id
    condition: str

    @property
    def state(self) -> str:
        return self.condition

    def run(self, game: Game) -> None:
        relieve(game, self.character, 0, (self.condition,))
