"""A narrator describes and the participants answer, in a thread."""

from collections.abc import Iterable
from typing import Annotated, Literal

from paravent.engine.builtin.edit_conflicts import Unchanged
from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Entity, reader_key
from paravent.engine.model.fields import FILLED, Characters, Key, Label, Prose, Refers
from paravent.engine.model.seats import Audience, Id, Seat, only
from paravent.engine.model.visibility import Knowledge, Seen, reading
from paravent.engine.play.actions import ActorAction, GmAction
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.timers import now
from paravent.systems.extranet.downtime.orders import Order, OrderId
from paravent.systems.extranet.downtime.reports import crew_of
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character, names_in, names_of
from paravent.text.message import Message, Refusal, Value, message

SceneId = Annotated[Key, Refers("scene")]
Origin = Literal["mission", "operation", "virtual_reality"]
PILOTING = "piloting"


class Scene(Entity):
    kind = "scene"
    addressed = True
    bears_on_odds = True

    name: Seen[str]
    origin: Seen[Origin]
    participants: Seen[tuple[Id, ...]]
    over: Seen[bool] = False

    def keys(self) -> Iterable[str]:
        yield from map(reader_key, self.participants)
        yield from ("closed",) if self.over else ("open", *(f"open:{id}" for id in self.participants))

    @property
    def audience(self) -> Audience:
        return only(*self.participants)

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        return Knowledge.SIGHT if seat.reads(self.audience) else Knowledge.NOTHING

    @reading(Knowledge.SIGHT)
    def cast(self, game: Game) -> list[str]:
        return names_in(game, self.participants)

    def called(self, seat: Seat, game: Game) -> Value:
        return self.name


class Passage(Entity):
    """One thing said or done in a scene."""

    kind = "passage"

    scene: Id
    at: Seen[int]
    author: Seen[str] = ""  # a participant's name; empty for the narrator and for the rules
    spoken: Seen[bool] = False
    words: Seen[Value]
    aside: Seen[Id] = ""  # between the narrator and this participant alone
    veils: Id = ""  # what the others read in place of this participant's aside

    def keys(self) -> Iterable[str]:
        return (f"scene:{self.scene}",)

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        if (self.aside and not seat.plays(self.aside)) or (self.veils and seat.plays(self.veils)):
            return Knowledge.NOTHING
        return game.get(Scene, self.scene).knowledge(seat, game)


def among_cast(game: Game, id: Id, field: str) -> Iterable[Choices]:
    """For a field that names several participants. One who is alone need not be asked for."""
    if scene := game.lookup(Scene, id):
        yield Choices(field, among=scene.participants, likely=None if scene.participants[1:] else scene.participants)


def open_scene_of(game: Game, id: Id, *participants: Id) -> Scene:
    scene = game.get(Scene, id)
    if scene.over:
        raise Refusal("extranet.refused.scene-over")
    for outsider in (each for each in participants if each not in scene.participants):
        raise Refusal("extranet.refused.not-in-scene", who=game.get(Character, outsider).named)
    return scene


def add_passage(game: Game, scene: Scene, words: Message, aside: Id = "", veils: Id = "") -> None:
    game.add(Passage, scene=scene.id, at=now(game), words=words, aside=aside, veils=veils)


def record(game: Game, scene: Scene, words: Message, aside: Id = "") -> None:
    """In the thread and in the journal."""
    add_passage(game, scene, words, aside)
    game.repeat(only(aside) if aside else scene.audience, words)


class OpenScene(GmAction):
    do = "open_scene"

    name: Annotated[Label, FILLED]
    origin: Origin = "mission"
    participants: Characters = ()
    order: OrderId = ""  # an Operation, whose active participants take part
    text: Prose = ""

    @rule("extranet.scene")
    def run(self, game: Game) -> None:
        cast = tuple(dict.fromkeys((*self.participants, *_crew_of_operation(game, self.order))))
        if not cast:
            raise self.fault("participants", message("input.missing"))
        if self._needs_pilot(game) and not any(game.get(Character, id).has(PILOTING) for id in cast):
            raise Refusal("extranet.refused.no-pilot-in-mission").about("participants")
        scene = game.add(Scene, name=self.name, origin="operation" if self.order else self.origin, participants=cast)
        record(game, scene, message("extranet.line.scene-opens", scene=scene.name, who=names_of(game, cast)))
        if self.text:
            speak(game, scene, None, self.text)

    def _needs_pilot(self, game: Game) -> bool:
        # Staff may have deleted the skill.
        return self.origin == "mission" and not self.order and PILOTING in game.house.skills

    def choices(self, game: Game) -> Iterable[Choices]:
        if order := game.lookup(Order, self.order):
            # Not the whole summary: the Influence that was staked is sealed.
            yield Choices("name", likely=order.summary.values.get("order"))
            yield Choices("origin", useful=False)
            yield Choices("participants", folded=True, advice=message("extranet.advice.operation-scene"))
        elif not game.ledger.count(Character.kind, ""):
            yield Choices("participants", advice=message("extranet.advice.no-participants"))
        elif self._needs_pilot(game):
            skill = game.house.title("skills", PILOTING)
            advice = message("extranet.advice.pilot", skill=skill)
            yield Choices("participants", note=lambda each: skill if each.has(PILOTING) else "", advice=advice)


def _crew_of_operation(game: Game, id: Id) -> list[Id]:
    if not id:
        return []
    lead = game.get(Order, id)
    if lead.what != "operation":
        raise Refusal("extranet.refused.not-an-operation")
    return [order.owner for order in crew_of(lead, game.find(Order, f"side:{lead.side}"))]


@part_of("extranet.scene")
def speak(game: Game, scene: Scene, speaker: Character | None, text: str) -> None:
    game.add(Passage, scene=scene.id, at=now(game), author=speaker.name if speaker else "", spoken=True, words=text)
    who = speaker or message("extranet.part.narrator")
    game.say(scene.audience, "extranet.line.speaks", who=who, scene=scene.name)


class Narrate(GmAction):
    do = "narrate"

    scene: SceneId
    text: Annotated[Prose, FILLED]

    def run(self, game: Game) -> None:
        speak(game, open_scene_of(game, self.scene), None, self.text)


class Speak(ActorAction):
    do = "speak"

    scene: SceneId
    text: Annotated[Prose, FILLED]

    def run(self, game: Game) -> None:
        speak(game, open_scene_of(game, self.scene, self.actor), game.get(Character, self.actor), self.text)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("scene", among=[scene.id for scene in game.find(Scene, f"open:{self.actor}")])


class Recast(GmAction):
    do = "recast"

    scene: SceneId
    participants: Characters

    def run(self, game: Game) -> None:
        recast(game, open_scene_of(game, self.scene), tuple(dict.fromkeys(self.participants)))

    def choices(self, game: Game) -> Iterable[Choices]:
        if scene := game.lookup(Scene, self.scene):
            yield Choices("participants", likely=scene.participants, rank=lambda c: c.id not in scene.participants)


@part_of("extranet.scene")
def recast(game: Game, scene: Scene, cast: tuple[Id, ...]) -> None:
    if set(cast) == set(scene.participants):
        raise Unchanged
    if gone := [id for id in scene.participants if id not in cast]:
        record(game, scene, message("extranet.line.leaves-scene", scene=scene.name, who=names_of(game, gone)))
    joining = [id for id in cast if id not in scene.participants]
    scene = game.update(scene, participants=cast)
    if joining:
        record(game, scene, message("extranet.line.joins-scene", scene=scene.name, who=names_of(game, joining)))
