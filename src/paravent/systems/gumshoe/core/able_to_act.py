"""Who is hurt or shaken, and who can still act."""

from paravent.engine.model.seats import Id
from paravent.engine.play.game import implements, part_of
from paravent.systems.gumshoe.core.conditions import disabling, is_forbidden, states_of
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character, is_alive, is_grave
from paravent.text.message import Refusal


@implements("gumshoe.hurt")
def is_hurt(game: Game, character: Character) -> bool:
    return character.condition != "ok" or not states_of(game, character.id).keys().isdisjoint(("exposure", "poisoned"))


def is_shaken(game: Game, character: Character) -> bool:
    states = states_of(game, character.id)
    return (character.stability <= 0 or "shaken" in states or "withdrawal" in states) and "lucid" not in states


def is_out_of_action(game: Game, character: Character) -> bool:
    return is_grave(character.health) or bool(disabling(game, character.id))


def is_fit(game: Game, character: Character) -> bool:
    """To fight or to run. Unlike being out of action, it takes in madness, which a closed sheet does not show."""
    return character.in_play and not is_out_of_action(game, character)


@part_of("gumshoe.consciousness")
def require_in_play(game: Game, character: Character) -> None:
    if not character.in_play:
        raise Refusal("gumshoe.refused.mad" if is_alive(character) else "gumshoe.refused.dead", who=character.named)


def seems_in_play(game: Game, character: Character) -> bool:
    """Death is in plain sight, but madness does not show on a closed sheet."""
    return character.in_play if game.seat.reads(character.numbers_known_to) else is_alive(character)


def require_seemingly_in_play(game: Game, character: Character) -> None:
    if not seems_in_play(game, character):
        require_in_play(game, character)


def require_able(game: Game, character: Character) -> None:
    require_in_play(game, character)
    if state := disabling(game, character.id):
        raise Refusal("gumshoe.refused.state", who=character.named, state=state.title).under(state.rule)


def require_free_to_run(game: Game, character: Character) -> None:
    """To flee, or to give chase."""
    require_able(game, character)
    if is_forbidden(game, character.id, "flee"):
        raise Refusal("gumshoe.refused.held-by-throat", who=character.named).under("gumshoe.drowning")


def able(game: Game, id: Id) -> Character:
    character = game.get(Character, id)
    require_able(game, character)
    return character
