"""Each dangerous situation of a scene is resolved on its own, to a level of success."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from paravent.dice.chance import Tray
from paravent.engine.model.base import Data
from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import FILLED, CharacterId, Characters, Flag, Key, Label, Mark, Refers
from paravent.engine.model.seats import Id, Seat
from paravent.engine.play.actions import Action, By, Question
from paravent.engine.play.game import rule
from paravent.engine.play.prompts import Prompt, ask, drop
from paravent.systems.extranet.conditions import conditions_that, is_disabled
from paravent.systems.extranet.d10 import Edge, Level, roll_level, succeeds
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.scenes.narration import Scene, SceneId, names_of, open_scene_of, record
from paravent.systems.extranet.sheets import Character
from paravent.text.message import Message, Refusal, message

DangerId = Annotated[Key, Refers("danger")]


class Danger(Entity):
    kind = "danger"

    scene: Id
    name: str
    exposed: tuple[Id, ...]
    helpers: tuple[Id, ...] = ()  # those who declared an asset against it
    level: Level | None = None

    def keys(self) -> Iterable[str]:
        return (f"scene:{self.scene}", *(() if self.level else (f"pending:{self.scene}",)))

    def readings(self, game: Game) -> Data:
        return {"cast": [each.name for id in self.exposed if (each := game.lookup(Character, id))]}

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        shown = ("scene", "name", "exposed", "cast", "helpers", "level")
        return shown if seat.reads(game.get(Scene, self.scene).audience) else ()

    def as_known_by(self, seat: Seat, game: Game) -> Self | None:
        return self if self.view(seat, game) else None


@rule("extranet.scene-danger")
def pending(game: Game, id: Id) -> Danger:
    danger = game.get(Danger, id)
    if danger.level:
        raise Refusal("extranet.refused.danger-resolved")
    return danger


class RaiseDanger(Action):
    do = "raise_danger"
    by = By.GM

    scene: SceneId
    name: Annotated[Label, FILLED]
    exposed: Characters = ()  # by default, everybody
    each: Flag = False  # one danger each, rather than one for the group

    def run(self, game: Game) -> None:
        raise_danger(game, self)


@rule("extranet.scene-danger")
def raise_danger(game: Game, asked: RaiseDanger) -> None:
    scene = open_scene_of(game, asked.scene, *asked.exposed)
    exposed = tuple(dict.fromkeys(asked.exposed)) or scene.participants
    if not exposed:
        raise asked.fault("exposed", message("input.missing"))
    for group in [(id,) for id in exposed] if asked.each else [exposed]:
        game.add(Danger, scene=scene.id, name=asked.name, exposed=group)
    record(game, scene, message("extranet.line.danger", danger=asked.name, who=names_of(game, exposed)))


class ResolveDanger(Action):
    """With no level, it calls for the d10."""

    do = "resolve_danger"
    by = By.GM

    danger: DangerId
    level: Literal["", Level] = ""
    edge: Edge = ""
    roller: Annotated[CharacterId, Mark.RARE] = ""

    def run(self, game: Game) -> None:
        resolve_danger(game, self)


@rule("extranet.scene-danger")
def resolve_danger(game: Game, asked: ResolveDanger) -> None:
    danger = pending(game, asked.danger)
    scene = open_scene_of(game, danger.scene, *filter(None, [asked.roller]))
    if asked.level:
        _settle(game, danger, asked.level, Message(f"extranet.level.{asked.level}"))
        return
    first = [*(id for id in danger.helpers if id in danger.exposed), *danger.exposed]
    first.sort(key=lambda id: is_disabled(game, id))
    present = [id for id in (asked.roller, *first) if id in scene.participants]
    if not present:
        raise asked.fault("roller", message("input.missing"))
    for earlier in game.find(Prompt, f"about:{danger.id}"):
        drop(game, earlier, "prompt.cancelled")
    line = game.line(scene.audience, "extranet.line.must-roll", who=game.get(Character, present[0]), danger=danger.name)
    ask(game, present[0], FaceDanger(danger=danger.id, scene=scene.id, roller=present[0], edge=asked.edge), line)


class FaceDanger(Question):
    do = "face_danger"

    danger: DangerId
    scene: SceneId
    roller: CharacterId
    edge: Edge

    def applies(self, game: Game) -> bool:
        return not game.get(Danger, self.danger).level and self.roller in game.get(Scene, self.scene).participants

    def as_known_by(self, seat: Seat, game: Game) -> Self:
        return self

    def run(self, game: Game) -> None:
        face_danger(game, game.get(Danger, self.danger), game.get(Character, self.roller), self.edge)


@rule("extranet.scene-danger")
def face_danger(game: Game, danger: Danger, roller: Character, edge: Edge) -> None:
    """An asset counts only against the danger for which it was declared."""
    helps = [message("extranet.part.declared-asset")] if danger.helpers else []
    if helps:
        game.cite("extranet.scene-assets")
    hinders = conditions_that(game, roller, "hinders")
    tray = Tray(message("extranet.part.danger-roll"), owner=roller.id, subject=danger.id)
    _settle(game, danger, *roll_level(game, tray, helps, hinders, edge))


def _settle(game: Game, danger: Danger, level: Level, result: Message) -> None:
    game.update(danger, level=level)
    if succeeds(level):
        game.note("success")
    who = names_of(game, (id for id in danger.exposed if game.lookup(Character, id)))
    words = message("extranet.line.danger-resolved", danger=danger.name, who=who, result=result)
    record(game, game.get(Scene, danger.scene), words)


class CloseScene(Action):
    do = "close_scene"
    by = By.GM

    scene: SceneId

    def run(self, game: Game) -> None:
        close_scene(game, open_scene_of(game, self.scene))


@rule("extranet.scene")
def close_scene(game: Game, scene: Scene) -> None:
    if left := game.find(Danger, f"pending:{scene.id}"):
        raise Refusal("extranet.refused.danger-pending", danger=left[0].name)
    record(game, game.update(scene, over=True), message("extranet.line.scene-closes", scene=scene.name))
