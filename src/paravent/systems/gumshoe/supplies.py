"""What is used up, and what is thrown or dropped and picked up again."""

from paravent.engine.seats import PUBLIC, Id, only
from paravent.systems.gumshoe.effects import inflict, state_of
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal


def require_device(game: Game, holder: Character, device: str) -> None:
    """The game master may supply one that the sheet does not count."""
    if not holder.devices.get(device, game.seat.is_gm):
        name = game.house.title("devices", device)
        raise Refusal("gumshoe.refused.no-device", who=holder.named, device=name).about("device")


def use_device(game: Game, id: Id, device: str) -> None:
    holder = game.get(Character, id)
    if device in holder.devices:
        left, name = holder.devices[device] - 1, game.house.title("devices", device)
        game.update(holder, devices=holder.devices | {device: left})
        game.say(
            only(id), "gumshoe.line.devices-left", rule="gumshoe.throw-grenade", who=holder, device=name, left=left
        )


def throw_weapon(game: Game, id: Id, weapon: str) -> None:
    thrower = game.get(Character, id)
    if weapon in thrower.gear[:1]:
        game.update(thrower, gear=thrower.gear[1:], thrown=(*thrower.thrown, weapon))
        name = game.house.title("weapons", weapon)
        game.say(PUBLIC, "gumshoe.line.lets-fly", rule="gumshoe.range", who=thrower, weapon=name)


def drop_weapon(game: Game, holder: Character) -> None:
    """Only the latest can be picked up; one dropped before it waits for the end of the scene."""
    earlier = state_of(game, holder.id, "disarmed")
    thrown = (*holder.thrown, earlier.text) if earlier else holder.thrown
    disarmed = game.update(holder, gear=holder.gear[1:], thrown=thrown)
    inflict(game, disarmed, "disarmed", text=holder.wielded, until="scene")


def gather_thrown(game: Game, owner: Character) -> None:
    found = [key for key in owner.thrown if key in game.house.weapons]
    game.update(owner, gear=(*owner.gear, *found)[:50], thrown=())
    for key in dict.fromkeys(found):
        game.say(PUBLIC, "gumshoe.line.picks-up", who=owner, weapon=game.house.title("weapons", key))


def is_empty(game: Game, holder: Character, weapon: str) -> bool:
    empty = state_of(game, holder.id, "empty")
    return empty is not None and empty.text == weapon
