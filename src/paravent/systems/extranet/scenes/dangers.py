"""Each dangerous situation of a scene is resolved on its own, to a level of success."""

from collections.abc import Iterable
from typing import Annotated, Literal

from paravent.dice.chance import Tray
from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import FILLED, CharacterId, Characters, Flag, Key, Label, Mark, Refers
from paravent.engine.model.seats import Id, Seat
from paravent.engine.model.visibility import Knowledge, Seen, reading
from paravent.engine.play.actions import GmAction, Question
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.prompts import Prompt, ask, drop
from paravent.systems.extranet.conditions import conditions_that, is_disabled
from paravent.systems.extranet.d10 import Edge, Level, roll_level, succeeds
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.scenes.narration import Scene, SceneId, among_cast, open_scene_of, record
from paravent.systems.extranet.sheets import Character, names_in, names_of
from paravent.text.message import Message, Refusal, message

DangerId = Annotated[Key, Refers("danger")]


class Danger(Entity):
    kind = "danger"
    bears_on_odds = True

    scene: Seen[Id]
    name: Seen[str]
    exposed: Seen[tuple[Id, ...]]
    helpers: Seen[tuple[Id, ...]] = ()  # those who declared an asset against it
    level: Seen[Level | None] = None

    def keys(self) -> Iterable[str]:
        return (f"scene:{self.scene}", *(() if self.level else (f"pending:{self.scene}",)))

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        return game.get(Scene, self.scene).knowledge(seat, game)

    @reading(Knowledge.SIGHT)
    def cast(self, game: Game) -> list[str]:
        return names_in(game, self.exposed)


@part_of("extranet.scene-danger")
def pending(game: Game, id: Id) -> Danger:
    danger = game.get(Danger, id)
    if danger.level:
        raise Refusal("extranet.refused.danger-resolved")
    return danger


class RaiseDanger(GmAction):
    do = "raise_danger"

    scene: SceneId
    name: Annotated[Label, FILLED]
    exposed: Characters = ()  # by default, everybody
    each: Flag = False  # one danger each, rather than one for the group

    @part_of("extranet.scene-danger")
    def run(self, game: Game) -> None:
        scene = open_scene_of(game, self.scene, *self.exposed)
        exposed = tuple(dict.fromkeys(self.exposed)) or scene.participants
        if not exposed:
            raise self.fault("exposed", message("input.missing"))
        for group in [(id,) for id in exposed] if self.each else [exposed]:
            game.add(Danger, scene=scene.id, name=self.name, exposed=group)
        record(game, scene, message("extranet.line.danger", danger=self.name, who=names_of(game, exposed)))

    def choices(self, game: Game) -> Iterable[Choices]:
        return among_cast(game, self.scene, "exposed")


class ResolveDanger(GmAction):
    """With no level, it calls for the d10."""

    do = "resolve_danger"

    danger: DangerId
    level: Literal["", Level] = ""
    edge: Edge = ""
    roller: Annotated[CharacterId, Mark.RARE] = ""

    @rule("extranet.scene-danger")
    def run(self, game: Game) -> None:
        danger = pending(game, self.danger)
        scene = open_scene_of(game, danger.scene, *filter(None, [self.roller]))
        if self.level:
            _settle(game, danger, self.level, Message(f"extranet.level.{self.level}"))
        else:
            _call_for_roll(game, self, scene, danger)

    def choices(self, game: Game) -> Iterable[Choices]:
        if danger := game.lookup(Danger, self.danger):
            yield Choices("roller", among=game.get(Scene, danger.scene).participants)


def _call_for_roll(game: Game, asked: ResolveDanger, scene: Scene, danger: Danger) -> None:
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
    holds_secrets = False

    danger: DangerId
    scene: SceneId
    roller: CharacterId
    edge: Edge

    def applies(self, game: Game) -> bool:
        return not game.get(Danger, self.danger).level and self.roller in game.get(Scene, self.scene).participants

    @part_of("extranet.scene-danger")
    def run(self, game: Game) -> None:
        """An asset counts only against the danger for which it was declared."""
        danger, roller = game.get(Danger, self.danger), game.get(Character, self.roller)
        helps = [message("extranet.part.declared-asset")] if danger.helpers else []
        if helps:
            game.cite("extranet.scene-assets")
        hinders = conditions_that(game, roller, "hinders")
        tray = Tray(message("extranet.part.danger-roll"), owner=roller.id, subject=danger.id)
        _settle(game, danger, *roll_level(game, tray, helps, hinders, self.edge))


def _settle(game: Game, danger: Danger, level: Level, result: Message) -> None:
    game.update(danger, level=level)
    if succeeds(level):
        game.note("success")
    who = names_of(game, danger.exposed)
    words = message("extranet.line.danger-resolved", danger=danger.name, who=who, result=result)
    record(game, game.get(Scene, danger.scene), words)


class CloseScene(GmAction):
    do = "close_scene"

    scene: SceneId

    @part_of("extranet.scene")
    def run(self, game: Game) -> None:
        scene = open_scene_of(game, self.scene)
        if left := game.find(Danger, f"pending:{scene.id}"):
            raise Refusal("extranet.refused.danger-pending", danger=left[0].name)
        record(game, game.update(scene, over=True), message("extranet.line.scene-closes", scene=scene.name))
