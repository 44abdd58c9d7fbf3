"""What is used up or runs dry, and what is thrown, dropped, taken or broken."""

from paravent.engine.model.seats import PUBLIC, Id, only
from paravent.systems.gumshoe.core.conditions import State, inflict, lift, state_id, state_of
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import MOST_GEAR, Character, is_alive
from paravent.text.message import Refusal


def require_device(game: Game, holder: Character, device: str) -> None:
    """The game master may supply one that the sheet does not count."""
    supplied = device not in holder.devices and game.seat.is_gm
    if not (supplied or holder.devices.get(device)):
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
    leave_dropped(game, holder)
    game.update(holder, gear=holder.gear[1:])
    inflict(game, holder.id, "disarmed", text=holder.wielded)


def leave_dropped(game: Game, owner: Character) -> None:
    """For the end of the scene. The state is the weapon's only record, so call it before that is lifted or replaced."""
    if dropped := state_of(game, owner.id, "disarmed"):
        game.update(owner, thrown=(*owner.thrown, dropped.text))


def recover_dropped(game: Game, dropped: State) -> None:
    if dropped.text in game.house.weapons:
        stow(game, game.get(Character, dropped.subject), dropped.text)


def gather_thrown(game: Game, owner: Character) -> None:
    found = [key for key in owner.thrown if key in game.house.weapons]
    game.update(stow(game, owner, *found), thrown=())
    for key in dict.fromkeys(found if is_alive(owner) else ()):
        game.say(PUBLIC, "gumshoe.line.picks-up", who=owner, weapon=game.house.title("weapons", key))


def lies_on_the_ground(game: Game, owner: Character, weapon: str) -> bool:
    latest = state_of(game, owner.id, "disarmed")
    return weapon in owner.thrown or (latest is not None and latest.text == weapon)


def break_dropped(game: Game, owner: Character, weapon: str) -> None:
    if weapon in owner.thrown:
        game.update(owner, thrown=without_one(owner.thrown, weapon))
    else:
        lift(game, owner.id, "disarmed")
    if empty_guns(game, owner.id).count(weapon) > owner.gear.count(weapon):
        forget_empty(game, owner, weapon)


def without_one(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    place = keys.index(key)
    return (*keys[:place], *keys[place + 1 :])


def empty_guns(game: Game, holder: Id) -> tuple[str, ...]:
    """In the order in which they ran dry."""
    empty = state_of(game, holder, "empty")
    return (*empty.earlier, empty.text) if empty else ()


def is_empty(game: Game, holder: Character, weapon: str, *, needed: int = 1) -> bool:
    """Of two guns of one kind, the loaded one is used."""
    dry = empty_guns(game, holder.id).count(weapon)
    return dry > 0 and holder.gear.count(weapon) - dry < needed


def mark_empty(game: Game, holder: Character, gun: str) -> None:
    earlier = empty_guns(game, holder.id)
    if is_empty(game, holder, gun):
        earlier = without_one(earlier, gun)
    inflict(game, holder.id, "empty", text=gun, earlier=earlier)


def forget_empty(game: Game, holder: Character, gun: str) -> None:
    """It is loaded again, or no longer theirs."""
    if rest := without_one(empty_guns(game, holder.id), gun):
        game.update(game.get(State, state_id(holder.id, "empty")), text=rest[-1], earlier=rest[:-1])
    else:
        lift(game, holder.id, "empty")


def take_weapon(game: Game, taker: Character, holder: Character) -> Character:
    """An empty gun is still empty in another hand."""
    weapon = holder.wielded
    if is_empty(game, holder, weapon):
        forget_empty(game, holder, weapon)
        inflict(game, taker.id, "empty", text=weapon, earlier=empty_guns(game, taker.id))
    game.update(holder, gear=holder.gear[1:])
    return grasp(game, taker, weapon)


def grasp(game: Game, bearer: Character, weapon: str) -> Character:
    return game.update(bearer, gear=(weapon, *bearer.gear)[:MOST_GEAR])


def stow(game: Game, bearer: Character, *weapons: str) -> Character:
    return game.update(bearer, gear=(*bearer.gear, *weapons)[:MOST_GEAR])
