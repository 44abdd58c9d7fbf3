"""Opening and closing scenes. A character is in one scene at a time."""

from collections.abc import Iterable
from typing import Any, TypeVar

from paravent.engine.model.choices import Choices, Outlook
from paravent.engine.model.entities import Character
from paravent.engine.model.fields import Characters
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import Game
from paravent.engine.secrets.hiding import reveal, reveal_once_placed
from paravent.story.markdown import plain_words
from paravent.story.passages import without_passages
from paravent.story.scenes.scene import OPEN, Opening, PostedText, Scene, SceneId, scene_key, scene_of
from paravent.text.message import Listing, Refusal, message

P = TypeVar("P", Opening, PostedText)


class OpenScene(GmAction):
    """For a scene that is open already, it only brings people to it."""

    do = "open_scene"
    has_stakes = False

    scene: SceneId
    party: Characters = ()  # with nobody named, everyone goes there

    def run(self, game: Game[Any]) -> None:
        scene, party = game.get(Scene, self.scene), game.get_each(Character, self.party)
        if opening := _opening_of(game, scene):
            _join(game, scene, opening, party)
        else:
            _open(game, scene, party)
        if party:
            game.say(PUBLIC, "story.scene.joined", who=[reveal(game, each) for each in party], scene=scene.named)
        for other in game.find(Opening, OPEN):
            if other.scene != scene.id:
                _leave(game, other, self.party)

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("party", where=lambda character: not character.npc)

    def outlook(self, game: Game[Any]) -> Outlook:
        scene = game.get(Scene, self.scene)
        cast = () if _opening_of(game, scene) else _still_there(game, scene.cast)
        hidden = tuple(each.named for each in cast if each.hidden and not each.needs_placing(game))
        return Outlook([message("story.scene.will-reveal", who=Listing(hidden))] if hidden else ())


def _open(game: Game[Any], scene: Scene, party: list[Character]) -> None:
    first_time = _first_time(game, Opening, scene)
    if scene.binned and not first_time:
        raise Refusal("story.scene.in-bin", scene=scene.named)
    key = "story.scene.opened" if scene.status(game) == "prepared" else "story.scene.reopened"
    cast = (first_time or scene).cast
    game.add(Opening, scene=scene.id, party=tuple(each.id for each in party), cast=cast)
    game.say(PUBLIC, key, scene=scene.named)
    for character in _still_there(game, cast):
        reveal_once_placed(game, character)


def _join(game: Game[Any], scene: Scene, opening: Opening, party: list[Character]) -> None:
    if party:
        if all(scene_of(game, each) == scene.id for each in party):
            raise Refusal("story.scene.already-there", scene=scene.named)
        if opening.party:
            game.update(opening, party=tuple(dict.fromkeys((*opening.party, *(each.id for each in party)))))
    elif opening.party or len(game.find(Opening, OPEN)) > 1:
        game.update(opening, party=())
        game.say(PUBLIC, "story.scene.all-joined", scene=scene.named)
    else:
        raise Refusal("story.scene.already-there", scene=scene.named)


def _leave(game: Game[Any], opening: Opening, leaving: tuple[Id, ...]) -> None:
    """With nobody named, everyone leaves."""
    staying = tuple(id for id in opening.party if id not in leaving)
    if not leaving or (opening.party and not staying):
        _close(game, opening)
    elif staying != opening.party:
        game.update(opening, party=staying)


class CloseScene(GmAction):
    do = "close_scene"
    has_stakes = False

    scene: SceneId

    def run(self, game: Game[Any]) -> None:
        _close(game, _require_open(game, game.get(Scene, self.scene)))


def close_scenes(game: Game[Any]) -> None:
    """For a game whose own rules say when a scene ends."""
    for opening in game.find(Opening, OPEN):
        _close(game, opening)


def _close(game: Game[Any], opening: Opening) -> None:
    game.update(opening, open=False)
    game.say(PUBLIC, "story.scene.closed", scene=game.get(Scene, opening.scene).named)


class PostSceneText(GmAction):
    """Gives the players the text to read out, as it now stands."""

    do = "post_scene_text"
    has_stakes = False

    scene: SceneId

    def run(self, game: Game[Any]) -> None:
        scene = game.get(Scene, self.scene)
        _require_open(game, scene)
        text = without_passages((_first_time(game, PostedText, scene) or scene).text)
        if text in ("", scene.posted(game)):
            raise Refusal("story.scene.nothing-to-post")
        game.remove(*game.find(PostedText, scene_key(scene.id)))
        game.add(PostedText, scene=scene.id, text=text)
        game.say(PUBLIC, "story.scene.text", text=plain_words(text))


def _opening_of(game: Game[Any], scene: Scene) -> Opening | None:
    return next((each for each in game.find(Opening, scene_key(scene.id)) if each.open), None)


def _require_open(game: Game[Any], scene: Scene) -> Opening:
    if opening := _opening_of(game, scene):
        return opening
    raise Refusal("story.scene.not-open", scene=scene.named)


def _still_there(game: Game[Any], cast: Iterable[Id]) -> list[Character]:
    return [character for id in cast if (character := game.lookup(Character, id))]


def _first_time(game: Game[Any], kind: type[P], scene: Scene) -> P | None:
    """A replay goes by what it made then, or it would show the players what has been written in the scene since."""
    made = game.replaying.made if game.replaying else ()
    return next((each for each in reversed(made) if isinstance(each, kind) and each.scene == scene.id), None)
