"""Writing a scene's clues."""

from collections.abc import Iterable
from typing import Annotated

from annotated_types import Ge, Le

from paravent.engine.builtin.edit_conflicts import Unchanged
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Count, Flag, Mark, Number, Prose
from paravent.engine.model.seats import GM_ONLY
from paravent.engine.play.game import part_of
from paravent.story.scenes.clue import ClueId
from paravent.story.scenes.edits import Preparation, Revision
from paravent.story.scenes.preparing import Title
from paravent.story.scenes.scene import Scene, SceneId
from paravent.systems.gumshoe.clues.clue import Clue, clues_of
from paravent.systems.gumshoe.core.pools import title
from paravent.systems.gumshoe.house import Abilities, Game
from paravent.text.message import Refusal, message

MOST_CLUES = 50  # in one scene

Cost = Annotated[Number, Ge(0), Le(2)]


class PrepareClue(Preparation):
    do = "prepare_clue"

    scene: SceneId
    name: Title
    text: Prose = ""
    abilities: Abilities
    cost: Cost = 0
    restricted: Flag = False
    after: Annotated[ClueId, Mark.RARE] = ""
    delay_hours: Annotated[Count, Mark.RARE] = 0
    delay_minutes: Annotated[Count, Mark.RARE] = 0

    @part_of("gumshoe.clue")
    def run(self, game: Game) -> None:
        _require_room(game, self.scene)
        clue = game.add(Clue, **dict(self))
        _require_findable(game, clue)
        game.say(GM_ONLY, "gumshoe.clue.prepared", clue=clue.named)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("abilities", where=lambda key: not game.house.abilities[key].general)
        others = [clue.id for clue in game.find(Clue) if not clue.binned]
        yield Choices(
            "after",
            among=others,
            useful=bool(others),
            note=lambda clue: game.get(Scene, clue.scene).named,
            rank=lambda clue: game.get(Scene, clue.scene).rank,
        )


class EditClue(Revision):
    """Those who have found it read its new words, and keep it whatever it now takes to find."""

    do = "edit_clue"

    clue: ClueId
    name: Title | None = None
    text: Prose | None = None
    abilities: Abilities | None = None
    cost: Cost | None = None
    restricted: Flag | None = None
    after: ClueId | None = None
    delay_hours: Count | None = None
    delay_minutes: Count | None = None

    @part_of("gumshoe.clue")
    def run(self, game: Game) -> None:
        before = game.get(Clue, self.clue)
        clue = game.put(self.revised(before))
        _require_findable(game, clue)
        reworded = (clue.name, clue.open_text) != (before.name, before.open_text)
        game.say(clue.audience(game) if reworded else GM_ONLY, "gumshoe.clue.edited", clue=clue.named)

    @classmethod
    def label_scope(cls) -> str:
        return PrepareClue.do


class BinClue(Preparation):
    do = "bin_clue"

    clue: ClueId

    @part_of("gumshoe.clue")
    def run(self, game: Game) -> None:
        clue = game.get(Clue, self.clue)
        if clue.binned:
            raise Unchanged
        if clue.found(game):
            raise Refusal("gumshoe.clue.already-found", clue=clue.named)
        for other in game.find(Clue, f"after:{clue.id}"):
            if not other.binned:
                raise Refusal("gumshoe.clue.awaited", clue=clue.named, other=other.named)
        game.update(clue, binned=True)
        game.say(GM_ONLY, "gumshoe.clue.binned", clue=clue.named)


class RestoreClue(Preparation):
    do = "restore_clue"

    clue: ClueId

    @part_of("gumshoe.clue")
    def run(self, game: Game) -> None:
        clue = game.get(Clue, self.clue)
        if not clue.binned:
            raise Unchanged
        _require_room(game, clue.scene)
        _require_lever(game, game.update(clue, binned=False))
        game.say(GM_ONLY, "gumshoe.clue.restored", clue=clue.named)


def _require_room(game: Game, scene: str) -> None:
    if len(clues_of(game, scene)) >= MOST_CLUES:
        raise Refusal("gumshoe.clue.too-many", limit=MOST_CLUES)


def _require_findable(game: Game, clue: Clue) -> None:
    if not clue.abilities:
        raise clue.fault("abilities", message("input.missing"))
    for key in clue.abilities:
        if key in game.house.abilities and game.house.abilities[key].general:
            raise Refusal("gumshoe.refused.not-investigative", ability=title(game, key)).about("abilities")
    _require_lever(game, clue)


def _require_lever(game: Game, clue: Clue) -> None:
    """What it waits for can be found, and does not in turn wait for it."""
    lever = game.lookup(Clue, clue.after)
    if lever and lever.binned:
        raise Refusal("gumshoe.clue.in-bin", clue=lever.named).about("after")
    while lever:
        if lever.id == clue.id:
            raise Refusal("gumshoe.clue.circle").about("after")
        lever = game.lookup(Clue, lever.after)
