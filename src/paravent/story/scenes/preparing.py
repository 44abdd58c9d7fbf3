"""Writing scenes, putting them in order, and throwing them away."""

from collections.abc import Iterable
from typing import Annotated, Any

from annotated_types import MaxLen

from paravent.engine.builtin.edit_conflicts import Unchanged
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import FILLED, Characters, Label, Prose
from paravent.engine.model.seats import GM_ONLY, PUBLIC
from paravent.engine.play.game import Game
from paravent.story.attachments import Attachment, AttachmentId
from paravent.story.notes.note import Note, NoteId
from paravent.story.scenes.edits import Preparation, Revision
from paravent.story.scenes.scene import Scene, SceneId, scenes_in_order
from paravent.text.matching import alphabetical
from paravent.text.message import Refusal

MOST_SCENES = 1_000

Title = Annotated[Label, FILLED]
Notes = Annotated[tuple[NoteId, ...], MaxLen(50)]
Attachments = Annotated[tuple[AttachmentId, ...], MaxLen(50)]


class PrepareScene(Preparation):
    do = "prepare_scene"

    name: Title
    text: Prose = ""
    gm_notes: Prose = ""
    cast: Characters = ()
    notes: Notes = ()
    attachments: Attachments = ()

    def run(self, game: Game[Any]) -> None:
        scenes = game.find(Scene)
        if len(scenes) >= MOST_SCENES:
            raise Refusal("story.scene.too-many", limit=MOST_SCENES)
        scene = game.add(Scene, **dict(self), rank=1 + max((each.rank for each in scenes), default=0))
        game.say(GM_ONLY, "story.scene.prepared", scene=scene.named)

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("cast", rank=lambda character: not character.npc)
        notes = [note.id for note in game.find(Note) if not note.binned]
        files = [file.id for file in game.find(Attachment) if not file.binned]
        yield Choices("notes", among=notes, useful=bool(notes), rank=lambda note: alphabetical(note.title), folded=True)
        yield Choices("attachments", among=files, useful=bool(files), rank=lambda file: -file.born, folded=True)


class EditScene(Revision):
    do = "edit_scene"

    scene: SceneId
    name: Title | None = None
    text: Prose | None = None
    gm_notes: Prose | None = None
    cast: Characters | None = None
    notes: Notes | None = None
    attachments: Attachments | None = None

    def run(self, game: Game[Any]) -> None:
        before = game.get(Scene, self.scene)
        scene = game.put(self.revised(before))
        if scene.name != before.name and scene.status(game) != "prepared":
            game.say(PUBLIC, "story.scene.renamed", old=before.named, scene=scene.named)
        else:
            game.say(GM_ONLY, "story.scene.edited", scene=scene.named)

    @classmethod
    def label_scope(cls) -> str:
        return PrepareScene.do


class MoveScene(Preparation):
    do = "move_scene"

    scene: SceneId
    before: SceneId = ""  # with none, it goes last

    def run(self, game: Game[Any]) -> None:
        scenes, moved = scenes_in_order(game), game.get(Scene, self.scene)
        order = [each for each in scenes if each.id != moved.id]
        order.insert(next((place for place, each in enumerate(order) if each.id == self.before), len(order)), moved)
        if self.before == moved.id or order == scenes:
            raise Unchanged
        for rank, scene in enumerate(order, 1):
            if scene.rank != rank:
                game.update(scene, rank=rank)
        game.say(GM_ONLY, "story.scene.moved", scene=moved.named)


class BinScene(Preparation):
    """It leaves the game master's list, whole. Players keep what they know of it."""

    do = "bin_scene"

    scene: SceneId

    def run(self, game: Game[Any]) -> None:
        scene = game.get(Scene, self.scene)
        if scene.binned:
            raise Unchanged
        if scene.status(game) == "open":
            raise Refusal("story.scene.close-first", scene=scene.named)
        game.update(scene, binned=True)
        game.say(GM_ONLY, "story.scene.binned", scene=scene.named)


class RestoreScene(Preparation):
    do = "restore_scene"

    scene: SceneId

    def run(self, game: Game[Any]) -> None:
        scene = game.get(Scene, self.scene)
        if not scene.binned:
            raise Unchanged
        game.update(scene, binned=False)
        game.say(GM_ONLY, "story.scene.restored", scene=scene.named)
