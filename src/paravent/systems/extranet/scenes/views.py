"""What the screens read of scenes."""

from paravent.engine.model.seats import Id
from paravent.engine.model.views import View
from paravent.systems.extranet.scenes.dangers import Danger
from paravent.systems.extranet.scenes.narration import Passage, Scene


class SceneView(View, of=Scene):
    participants: tuple[Id, ...]


class PassageView(View, of=Passage):
    at: int


class DangerView(View, of=Danger):
    exposed: tuple[Id, ...]
