"""What the narrator hands out: rewards, damage and Conditions, and relief from them."""

from typing import Annotated

from annotated_types import MaxLen

from paravent.engine.model.fields import Characters, Count
from paravent.engine.model.seats import GM_ONLY, Id, only
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import rule
from paravent.systems.extranet.conditions import afflict, harm_in_words, relieve
from paravent.systems.extranet.house import ConditionKey, Credits, Game, Gear, Ores, Programs
from paravent.systems.extranet.network.bank import move
from paravent.systems.extranet.network.inventory import gain, goods_of, listed
from paravent.systems.extranet.scenes.narration import Scene, SceneId, add_passage, open_scene_of
from paravent.systems.extranet.sheets import Character
from paravent.text.message import Listing, Refusal, Value, message

Conditions = Annotated[tuple[ConditionKey, ...], MaxLen(20)]


class _Outcome(Action):
    by = By.GM

    targets: Characters
    scene: SceneId = ""

    def run(self, game: Game) -> None:
        hand_out(game, self)

    def in_words(self, game: Game) -> Listing:
        raise NotImplementedError

    def land(self, game: Game, character: Id) -> None:
        raise NotImplementedError


@rule("extranet.scene-danger")
def hand_out(game: Game, outcome: _Outcome) -> None:
    """Each target gets the whole of it, and reads it in the thread as an aside."""
    scene = open_scene_of(game, outcome.scene, *outcome.targets) if outcome.scene else None
    if not (what := outcome.in_words(game)).items:
        raise Refusal("extranet.refused.nothing-chosen")
    game.cite(game.rule)
    for id in dict.fromkeys(outcome.targets):
        outcome.land(game, id)
        if scene:
            _add_to_thread(game, scene, game.get(Character, id), outcome.do, what)


def _add_to_thread(game: Game, scene: Scene, character: Character, do: str, what: Value) -> None:
    words = message(f"extranet.outcome.{do}", who=character.named, what=what)
    add_passage(game, scene, words, aside=character.id)


class Reward(_Outcome):
    do = "reward"

    credits: Credits = 0
    ores: Ores
    gear: Gear
    programs: Programs

    def in_words(self, game: Game) -> Listing:
        return listed(game, goods_of(self), self.credits)

    def land(self, game: Game, character: Id) -> None:
        move(game, "", character, self.credits, "scene")
        gain(game, character, goods_of(self))


class Afflict(_Outcome):
    do = "afflict"

    damage: Count = 0
    conditions: Conditions = ()

    def in_words(self, game: Game) -> Listing:
        return harm_in_words(game, self.damage, self.conditions)

    def land(self, game: Game, character: Id) -> None:
        afflict(game, GM_ONLY, character, self.damage, self.conditions)


class Treat(Afflict):
    do = "treat"

    def land(self, game: Game, character: Id) -> None:
        if not relieve(game, character, self.damage, self.conditions):
            game.say(only(character), "extranet.line.treated", who=game.get(Character, character))
