"""Where no rule reads the map, each player moves their own token, and works the doors beside it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar

from paravent.engine.maps.actions import map_rules, refusal, say
from paravent.engine.maps.door import Door, DoorId, layout_of, set_state
from paravent.engine.maps.doorways import doors_within
from paravent.engine.maps.drawing import door_at
from paravent.engine.maps.finding import map_of
from paravent.engine.maps.fog.knowing import as_seen
from paravent.engine.maps.fog.memory import explore_along
from paravent.engine.maps.names import Spot, SquareName
from paravent.engine.maps.placing import require_room, told_of_place
from paravent.engine.maps.token import Token
from paravent.engine.model.choices import Choices, Outlook
from paravent.engine.model.fields import FILLED, Mark
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import ActorAction
from paravent.engine.play.game import Game, reduced
from paravent.maps.routes import Ground
from paravent.maps.squares import MOST_SQUARES, Square
from paravent.text.message import Refusal

_ANY_DISTANCE = 2 * MOST_SQUARES**2


def _placed(game: Game[Any], id: Id) -> Token:
    token = game.get(Token, id)
    if not (token.at and game.seat.reads(map_of(game, token).known_to(game))):
        raise refusal(game, "map.refused.not-on-map", who=token.named)
    return token


class _TokenAction(ActorAction):
    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("actor", require=lambda game, actor: _placed(game, actor.id))


class MoveToken(_TokenAction):
    """Under the fog, it follows a way that its player knows of, as far as the real walls allow."""

    do = "move_token"
    housekeeping = True

    to: Annotated[SquareName, FILLED]

    def _planned(self, game: Game[Any], token: Token) -> Sequence[Square] | None:
        """None where it is simply put there: with the fog off, or by a game master who takes it through a wall."""
        if token.at == self.to:
            raise refusal(game, "map.refused.already-there", who=token.named, square=self.to).about("to")
        known = as_seen(game)
        try:
            require_room(known, token.changed({"at": self.to}))
        except Refusal as no_room:
            raise no_room.about("to") from None
        if map_of(game, token).fog == "off":
            return None
        ground = Ground(layout_of(known, map_of(known, token)), side=token.span)
        ends = Square.named(token.at), Square.named(self.to)
        dry = ground._replace(avoided=ground.within(map_of(known, token).sunken) - {*ends})
        route = dry.route(*ends, _ANY_DISTANCE) or ground.route(*ends, _ANY_DISTANCE)
        if not (route or game.seat.is_gm):
            raise refusal(game, "map.refused.no-way", square=self.to).about("to")
        return route.squares if route else None

    def outlook(self, game: Game[Any]) -> Outlook:
        token = _placed(game, self.actor)
        planned = self._planned(game, token)
        return Outlook(squares=[each.name for each in planned] if planned else [token.at, self.to])

    def run(self, game: Game[Any]) -> None:
        token = _placed(game, self.actor)
        battle_map, reached = map_of(game, token), self.to
        if planned := self._planned(game, token):
            walked = Ground(layout_of(game, battle_map), side=token.span).walked(planned).squares
            explore_along(game, token, walked)
            reached = walked[-1].name
        token = game.update(token, at=reached)
        key = "map.line.moves" if reached == self.to else "map.line.stopped"
        say(game, told_of_place(battle_map, token), key, who=token, square=reached)


class _WorkDoor(_TokenAction):
    opens: ClassVar[bool]

    # Either of them, where several are beside the token.
    door: DoorId = ""
    spot: Annotated[Spot, Mark.RARE] = ""

    def _workable(self, game: Game[Any], token: Token) -> list[Door]:
        return [door for door in doors_within(game, token) if door.shut == self.opens]

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield from super().choices(game)
        doors = self._workable(game, token) if (token := game.lookup(Token, self.actor)) else []
        yield Choices("door", among=[door.id for door in doors], needed=len(doors) > 1, useful=len(doors) > 1)
        yield Choices("spot", useful=False)

    def _chosen(self, game: Game[Any], token: Token) -> Door:
        doors = [door for door in self._workable(game, token) if self.door in ("", door.id)]
        if not doors:
            raise refusal(
                game, "map.refused.no-shut-door" if self.opens else "map.refused.no-open-door", who=token.named
            )
        if self.spot:
            return door_at(game, doors, self.spot)
        if len(doors) > 1:
            raise refusal(game, "map.refused.which-door").about("door")
        return doors[0]

    def run(self, game: Game[Any]) -> None:
        """A door may not be as it is remembered, which only the line tells."""
        token = _placed(game, self.actor)
        door, battle_map = game.lookup(Door, self._chosen(game, token).id), map_of(game, token)
        barred = ("locked",) if game.seat.is_gm else ("locked", "secret")
        if door and self.opens and door.state in barred:
            if not (token.hidden or (token.npc and game.seat.is_gm)):
                game.update(door, tried=door.state == "locked")
            key = "map.line.locked"
        else:
            if door and door.shut == self.opens:
                set_state(game, door, "open" if self.opens else "closed")
            key = "map.line.opens" if self.opens else "map.line.closes"
        rule, audience = map_rules(game).rule, told_of_place(battle_map, token)
        changed = door and game.get(Door, door.id) != door
        unnamed = [game.line(battle_map.audience, "map.line.changed", rule=rule)] if changed else []
        game.tell(reduced(game.line(audience, key, rule=rule, who=token), *unnamed))


class OpenDoor(_WorkDoor):
    do = "open_door"
    opens = True


class CloseDoor(_WorkDoor):
    do = "close_door"
    opens = False
