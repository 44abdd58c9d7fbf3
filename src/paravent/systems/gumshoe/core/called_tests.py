"""A test that a rule or the game master calls for, and that waits for its player's spend."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from paravent.engine.combat.rounds import Reassess
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Mark
from paravent.engine.model.seats import PUBLIC, Id, Seat
from paravent.engine.play.actions import Question
from paravent.engine.play.fights import Fight
from paravent.engine.play.prompts import Prompt, after, ask, drop, owed_by
from paravent.systems.gumshoe.core.assets import Asset, AssetId, through_choices
from paravent.systems.gumshoe.core.conditions import disabling
from paravent.systems.gumshoe.core.make_test import Result, Test, make_test, surcharge, what_is_tested
from paravent.systems.gumshoe.core.pools import available
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.sheet import Character, is_alive


class Roll(Question):
    """A test that waits for its player's spend. Each kind says what follows from it."""

    asks_gm: ClassVar[bool] = False  # for an NPC, whose spend matters
    is_reaction: ClassVar[bool] = False  # it fails with no die and no spend, if its actor can no longer act

    actor: CharacterId
    test: Test
    spend: Annotated[Points, Mark.REPLY] = 0

    def run(self, game: Game) -> None:
        actor = game.get(Character, self.actor)
        if self.is_reaction and (not actor.in_play or disabling(game, actor.id)):
            game.say(PUBLIC, "gumshoe.line.cannot-react", rule=self.test.rule, who=actor)
            self.conclude(game, Result(die=0, total=0, difficulty=self.test.difficulty, passed=False))
            return
        roll = self
        if self.actor in game.occasion.spends:
            # A step's `spends` serves each of its prompts, for as long as the pool lasts.
            roll = self.model_copy(update={"spend": min(self.spend, self._most_spent(game))})
        roll.conclude(game, make_test(game, self.test, roll.spend, prepaid=not roll.spend))

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("spend", among=range(self._most_spent(game) + 1))

    def _most_spent(self, game: Game) -> int:
        actor = game.get(Character, self.actor)
        left = available(game, actor, self.test.ability, into_the_red=self.test.aim == "consciousness")
        return max(left - surcharge(game, actor, self.test.ability), 0)

    def conclude(self, game: Game, result: Result) -> None:
        raise NotImplementedError

    def applies(self, game: Game) -> bool:
        actor = game.get(Character, self.actor)
        concerned = is_alive(actor) if self.is_reaction else actor.in_play
        return concerned and self.test.ability in game.house.abilities

    def as_known_by(self, seat: Seat, game: Game) -> Self | None:
        return self if seat.is_gm or not self.test.hidden else None


class AbilityRoll(Roll):
    """It may be of any ability, so its player may make it through a contact or a cover identity."""

    through: Annotated[AssetId, Mark.REPLY] = ""

    def run(self, game: Game) -> None:
        Roll.run(self.model_copy(update={"test": self.test.changed({"through": self.through})}), game)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield from through_choices(game, self.actor, self.test.ability)

    def _most_spent(self, game: Game) -> int:
        return game.get(Asset, self.through).pool if self.through else super()._most_spent(game)


def drop_earlier(game: Game, owner: Id, kind: type[Question]) -> None:
    """For a question that replaces those of its kind that still wait."""
    for earlier in owed_by(game, owner):
        if isinstance(earlier.question, kind):
            drop(game, earlier, "prompt.lapses")


def call_for(game: Game, roll: Roll, *, blocks: bool = True, ask_gm: bool = False) -> list[Prompt]:
    """An ordinary NPC rolls at once, so that the game master is not asked about each guard."""
    actor, test = game.get(Character, roll.actor), roll.test
    if actor.npc and not (ask_gm or roll.asks_gm or actor.chooses_spends or game.occasion.at_once):
        game.then(roll)
        return []
    what = what_is_tested(game, test)
    key = "gumshoe.line.must-test" if test.hidden else "gumshoe.line.must-test-at"
    line = game.line(
        PUBLIC, key, rule=test.rule, who=actor, what=what, difficulty="?" if test.hidden else test.difficulty
    )
    fight = Fight.of(game, actor.id) if blocks else None
    prompts = ask(game, actor.id, roll, line, blocks=fight.id if fight else "")
    if fight and prompts:
        after(game, prompts, Reassess(fight=fight.id))
    return prompts
