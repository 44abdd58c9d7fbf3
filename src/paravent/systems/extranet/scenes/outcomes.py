"""What the narrator hands out: rewards, damage and Conditions, and relief from them."""

from collections.abc import Iterable
from typing import Annotated

from annotated_types import MaxLen

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Characters, Count
from paravent.engine.model.seats import GM_ONLY, Id, only
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import part_of
from paravent.systems.extranet.conditions import afflict, harm_in_words, relieve
from paravent.systems.extranet.house import ConditionKey, Credits, Game, Gear, Ores, Programs
from paravent.systems.extranet.network.bank import move
from paravent.systems.extranet.network.inventory import SHELVES, gain, goods_of, listed
from paravent.systems.extranet.scenes.narration import SceneId, add_passage, among_cast, open_scene_of
from paravent.systems.extranet.sheets import Character
from paravent.text.message import Listing, Refusal, message

Conditions = Annotated[tuple[ConditionKey, ...], MaxLen(20)]


class _Outcome(GmAction):
    targets: Characters
    scene: SceneId = ""

    @part_of("extranet.scene-danger")
    def run(self, game: Game) -> None:
        """Each target gets the whole of it, and reads it in the thread as an aside."""
        scene = open_scene_of(game, self.scene, *self.targets) if self.scene else None
        if not (what := self.in_words(game)).items:
            raise Refusal("extranet.refused.nothing-chosen")
        game.cite(game.rule)
        for id in dict.fromkeys(self.targets):
            self.land(game, id)
            if scene:
                words = message(f"extranet.outcome.{self.do}", who=game.get(Character, id).named, what=what)
                add_passage(game, scene, words, aside=id)

    def choices(self, game: Game) -> Iterable[Choices]:
        return among_cast(game, self.scene, "targets")

    def in_words(self, game: Game) -> Listing:
        raise NotImplementedError

    def land(self, game: Game, character: Id) -> None:
        raise NotImplementedError


class Reward(_Outcome):
    do = "reward"

    credits: Credits = 0
    ores: Ores
    gear: Gear
    programs: Programs

    def choices(self, game: Game) -> Iterable[Choices]:
        return [*super().choices(game), Choices(SHELVES, folded=True)]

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
