"""Starting and ending a space fight, ships that come and go, and the end of a turn."""

from collections.abc import Iterable
from typing import Annotated

from paravent.engine.combat import lineup, rounds
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters, Flag, Label, Mark
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action, By, GmAction
from paravent.engine.play.fights import FightId, running
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.scenes.narration import Scene, SceneId, add_passage, open_scene_of
from paravent.systems.extranet.sheets import Character
from paravent.systems.extranet.space.crew import require_turn_to_steer, ship_of
from paravent.systems.extranet.space.geometry import arrivals, is_free
from paravent.systems.extranet.space.initiative import ask_for_computing, call_for_initiative, computing_choices
from paravent.systems.extranet.space.ships import (
    Ship,
    ShipId,
    Ships,
    SpaceFight,
    all_take_part,
    poses_around,
    reassess_ship,
    require_flying,
)
from paravent.systems.extranet.space.turns import close_turn, play_turn
from paravent.text.message import Refusal, message


class StartFight(GmAction):
    do = "start_fight"
    has_stakes = False

    ships: Ships = ()  # by default, all that can fly and are in no other fight
    miniatures: Flag = False  # on a real floor: there is no map, and the narrator names the surfaces
    name: Label = ""
    scene: SceneId = ""
    computing: Annotated[Characters, Mark.RARE] = ()

    def run(self, game: Game) -> None:
        scene = open_scene_of(game, self.scene) if self.scene else None
        ids = self.ships or tuple(ship.id for ship in _free_ships(game))
        name = self.name or (scene.name if scene and all_take_part(game, scene, ids) else "")
        fight = game.add(SpaceFight, name=name, order=(), on_map=not self.miniatures, scene=self.scene)
        fight, ships = _enter(game, fight, ids)
        if len({ship.camp for ship in ships}) < 2:
            raise Refusal("extranet.refused.one-side").about("ships")
        if scene:
            add_passage(game, scene, message("extranet.line.scene-fight", scene=scene.name))
        fight.announce(game, "space-fight", ships=ships)
        call_for_initiative(game, fight, self.computing)

    def choices(self, game: Game) -> Iterable[Choices]:
        free, scene = _free_ships(game), game.lookup(Scene, self.scene)
        cast = set(scene.participants if scene else ())
        likely = [ship.id for ship in free if len(free) == 2 or cast.intersection(ship.people)]
        advice = message("extranet.advice.two-ships") if len(free) < 2 else None
        # With none ticked, the rule takes every free ship, and would show their crews to strangers.
        yield Choices("ships", require=_require_free, likely=likely, needed=True, advice=advice)
        yield computing_choices(game, free)


def _free_ships(game: Game) -> list[Ship]:
    return [ship for ship in game.find(Ship) if not (ship.destroyed or SpaceFight.of(game, ship.id))]


def _require_free(game: Game, ship: Ship) -> None:
    require_flying(game, ship)
    if SpaceFight.of(game, ship.id):
        raise Refusal("extranet.refused.already-fighting", ship=ship.named)


def _enter(game: Game, fight: SpaceFight, ids: Iterable[Id]) -> tuple[SpaceFight, list[Ship]]:
    ships = game.get_each(Ship, ids)
    for ship in ships:
        _require_free(game, ship)
        fight = game.update(fight, order=(*fight.order, ship.id))
        require_one_ship_each(game, ship)
    camps = list(dict.fromkeys(ship.camp for ship in fight.ships(game)))
    for ship in ships if fight.on_map else ():
        taken = poses_around(game, ship)
        game.update(ship, pose=next(at for at in arrivals(camps.index(ship.camp), len(camps)) if is_free(at, taken)))
    return fight, ships


def require_one_ship_each(game: Game, ship: Ship) -> None:
    for id in ship.aboard:
        for other in game.find(Ship, f"aboard:{id}"):
            if other.id != ship.id and not other.destroyed and SpaceFight.of(game, other.id):
                raise Refusal("extranet.refused.aboard-another", who=game.get(Character, id).named, ship=other.named)


class JoinFight(GmAction):
    """Newcomers play last, unless an initiative is still to be rolled."""

    do = "join_fight"

    ships: Ships
    fight: FightId = ""

    def run(self, game: Game) -> None:
        fight, ships = _enter(game, running(game, SpaceFight, self.fight), self.ships)
        fight.announce(game, "ships-join", ships=ships)
        if fight.initiative_due and not fight.decided:
            ask_for_computing(game, fight, ships)
        for ship in ships:
            resume_or_reassess(game, ship)

    def choices(self, game: Game) -> Iterable[Choices]:
        advice = None if _free_ships(game) else message("extranet.advice.no-free-ship")
        yield Choices("ships", require=_require_free, advice=advice)


def resume_or_reassess(game: Game, ship: Ship) -> None:
    """It has come in, or staff have edited it. A decided fight goes on if that gives it a second side."""
    fight = SpaceFight.of(game, ship.id)
    if fight and fight.decided and not rounds.end_if_decided(game, fight):
        fight = game.update(fight, decided=False)
        close_turn(game, fight)
        if fight.initiative_due:
            call_for_initiative(game, fight, ())
        else:
            rounds.next_turn(game, game.update(fight, round=fight.round + 1))
    reassess_ship(game, ship)


class LeaveFight(GmAction):
    do = "leave_fight"

    ship: ShipId

    def run(self, game: Game) -> None:
        ship = game.get(Ship, self.ship)
        if not SpaceFight.of(game, ship.id):
            raise Refusal("extranet.refused.not-fighting", ship=ship.named)
        withdraw(game, ship)


def withdraw(game: Game, ship: Ship) -> None:
    if fight := SpaceFight.of(game, ship.id):
        fight.announce(game, "ship-leaves", ship=ship)
        rounds.withdraw(game, ship)


class EndFight(lineup.EndFight):
    """Only the narrator ends a space fight, even once it is decided."""


class EndTurn(Action):
    do = "end_turn"
    by = By.ANYONE

    ship: ShipId = ""
    actor: Annotated[CharacterId, Mark.RARE] = ""

    def run(self, game: Game) -> None:
        ship = ship_of(game, self.actor, self.ship)
        if (fight := require_turn_to_steer(game, ship)) is None:
            raise Refusal("extranet.refused.not-fighting", ship=ship.named)
        play_turn(game, ship.id)
        close_turn(game, fight)
        rounds.next_turn(game, fight)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("ship", require=require_turn_to_steer)
