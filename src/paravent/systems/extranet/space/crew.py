"""Who acts aboard a ship, and how they share its actions."""

from collections.abc import Iterable
from dataclasses import dataclass

from paravent.engine.model.seats import Id
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.prompts import Prompt, require_no_wait
from paravent.systems.extranet.conditions import is_disabled, require_able
from paravent.systems.extranet.house import Game, ShipAction
from paravent.systems.extranet.sheets import Character
from paravent.systems.extranet.space.damage_and_shields import CrewHarm
from paravent.systems.extranet.space.ships import Post, Ship, SpaceFight, require_flying, ships_carrying
from paravent.systems.extranet.space.turns import play_turn
from paravent.text.message import Message, Refusal, Value

_MAY_TAKE = {"pilot": ("pilot",), "cockpit": ("pilot", "copilot"), "anyone": ("pilot", "copilot", "passenger")}


@dataclass(frozen=True)
class Hand:
    """A character aboard, one of the crew with no sheet, or the autopilot."""

    id: str
    post: Post
    character: Character | None = None

    @property
    def name(self) -> Value:
        return self.character.named if self.character else Message(f"extranet.hand.{self.post}")

    @property
    def is_extra(self) -> bool:
        return not self.character and self.post != "autopilot"

    def may_take(self, action: ShipAction) -> bool:
        return action.effect == "manoeuvre" if self.post == "autopilot" else self.post in _MAY_TAKE[action.post]


AUTOPILOT = Hand("autopilot", "autopilot")


def hands_of(game: Game, ship: Ship) -> list[Hand]:
    named = [Hand(id, post, each) for post, id in ship.posts if (each := game.lookup(Character, id))]
    vacant: list[Post] = [post for post, id in ship.posts if not id]
    vacant += ["passenger"] * ship.extras
    extras = [Hand(f"extra-{rank}", post) for rank, post in enumerate(vacant[: ship.extras])]
    return [*named, *extras, *([AUTOPILOT] if ship.autopilot else [])]


def free_hands(game: Game, ship: Ship) -> list[Hand]:
    """Those who have not acted this turn."""
    return [hand for hand in hands_of(game, ship) if hand.id not in ship.acted]


def actions_in_hand(game: Game, ship: Ship) -> int:
    """Those that it has left, or will have on its turn. Each takes a hand of its own."""
    fight = SpaceFight.of(game, ship.id)
    may_turn = not (ship.moved or ship.cleared or "thrusters" in ship.hit)  # all that an autopilot can do
    hands = [hand for hand in free_hands(game, ship) if may_turn or hand != AUTOPILOT]
    return min(ship.actions_left if fight and fight.turn == ship.id else ship.next_actions(game), len(hands))


def ship_of(game: Game, actor: Id, named: Id) -> Ship:
    """The ship named, or else the one that the character is aboard."""
    if named:
        return game.get(Ship, named)
    if actor and not game.seat.plays(actor):
        raise Refusal("engine.not-yours")  # any later refusal would tell whether they are aboard a ship, and which
    ships = ships_carrying(game, actor)
    if len(ships) != 1:
        raise Refusal("extranet.refused.which-ship").about("ship")
    return ships[0]


def _masters(ship: Ship) -> tuple[Id, ...]:
    """Those whom the autopilot obeys."""
    return (ship.owner,) if ship.owner else ship.aboard


def instructs_autopilot(game: Game, ship: Ship) -> bool:
    return game.seat.is_gm or any(map(game.seat.plays, _masters(ship)))


def _require_one_able(game: Game, characters: Iterable[Id]) -> None:
    """Among those whom a player's seat plays."""
    own = [id for id in characters if id and game.seat.plays(id)]
    if own and not game.seat.is_gm and all(is_disabled(game, id) for id in own):
        require_able(game, game.get(Character, own[0]))


def require_helm(game: Game, ship: Ship) -> None:
    """The unconscious fly nothing, though their player may still end the turn."""
    _require_one_able(game, (ship.pilot, ship.copilot, *(_masters(ship) if ship.autopilot else ())))
    if all(hand.post == "passenger" or is_disabled(game, hand.id) for hand in hands_of(game, ship)):
        raise Refusal("extranet.refused.no-helm", ship=ship.named)


def steers(game: Game, ship: Ship) -> bool:
    in_cockpit = game.seat.plays(ship.pilot) or game.seat.plays(ship.copilot)
    return in_cockpit or (ship.autopilot and instructs_autopilot(game, ship))


@part_of("extranet.ship-actions")
def hand_for(game: Game, ship: Ship, action: ShipAction, actor: Id, *, autopilot: bool) -> Hand:
    """With nobody named: the last of the extras who can do it, which keeps their pilot free; or else the autopilot."""
    hands = hands_of(game, ship)
    if actor and not autopilot:
        if not game.seat.plays(actor):
            raise Refusal("engine.not-yours")
        if hand := next((hand for hand in hands if hand.id == actor), None):
            return hand
        raise Refusal("extranet.refused.not-aboard", who=game.get(Character, actor).named, ship=ship.named)
    extras = [hand for hand in hands if hand.is_extra and hand.may_take(action)]
    if extras and game.seat.is_gm and not autopilot:
        return next((hand for hand in reversed(extras) if hand.id not in ship.acted), extras[0])
    if not ship.autopilot:
        raise Refusal("extranet.refused.no-autopilot" if autopilot else "extranet.refused.no-hand", ship=ship.named)
    if not instructs_autopilot(game, ship):
        raise Refusal("extranet.refused.not-the-owner", ship=ship.named)
    _require_one_able(game, _masters(ship))
    return AUTOPILOT


def require_turn(game: Game, ship: Ship) -> SpaceFight | None:
    """Outside a fight there are no turns, and the narrator alone plays ships."""
    fight = SpaceFight.of(game, ship.id)
    require_flying(game, ship)
    if fight is None and not game.seat.is_gm:
        raise Refusal("extranet.refused.not-fighting", ship=ship.named)
    if fight:
        require_no_wait(game, fight)
        if fight.turn != ship.id:
            raise Refusal("fight.not-your-turn", who=ship.named)
        # A Condition picked after the crew has played would come too late.
        if any(isinstance(prompt.question, CrewHarm) for prompt in game.find(Prompt, f"about:{ship.id}")):
            raise Refusal("extranet.refused.harm-pending", ship=ship.named)
    return fight


def require_turn_to_steer(game: Game, ship: Ship) -> SpaceFight | None:
    if not steers(game, ship):
        raise Refusal("extranet.refused.not-at-the-helm", ship=ship.named)
    return require_turn(game, ship)


@rule("extranet.ship-actions")
def spend_action(game: Game, ship: Ship, hand: Hand) -> None:
    require_able(game, hand.character)
    if not require_turn(game, ship):
        game.update(ship, evading=False)  # with no turns, an evasion lasts until the ship's next action
        return
    if hand.id in ship.acted:
        raise Refusal("extranet.refused.acted", who=hand.name)
    if not ship.actions_left:
        raise Refusal("extranet.refused.no-ship-action", ship=ship.named)
    game.cite(game.rule)
    play_turn(game, ship.id)
    game.update(ship, acted=(*ship.acted, hand.id), actions_left=ship.actions_left - 1)
