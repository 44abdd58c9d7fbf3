"""A clue that the game master hands over, or that its finder shares."""

from collections.abc import Iterable

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Characters, Flag
from paravent.engine.model.seats import PUBLIC, Audience, only
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import part_of, reduced
from paravent.story.scenes.clue import ClueId, clue_key
from paravent.systems.gumshoe.clues.clue import Clue, Finding, record_finding
from paravent.systems.gumshoe.core.commands import ActorCommand
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character, is_alive
from paravent.text.message import Refusal


class GiveClue(GmAction):
    """It is free, and waits for nothing."""

    do = "give_clue"
    has_stakes = False

    clue: ClueId
    to: Characters = ()
    everyone: Flag = False

    @part_of("gumshoe.clue")
    def run(self, game: Game) -> None:
        clue = game.get(Clue, self.clue)
        if clue.binned:
            raise Refusal("gumshoe.clue.in-bin", clue=clue.named)
        self.require_filled("to", "everyone")
        told = [each for each in game.get_each(Character, self.to) if not clue.is_known_to(game, each)]
        if clue.audience(game) == PUBLIC or not (told or self.everyone):
            raise Refusal("gumshoe.clue.already-known", clue=clue.named)
        if self.everyone:
            game.add(Finding, clue=clue.id, everyone=True)
            game.say(PUBLIC, "gumshoe.clue.given-to-all", clue=clue.named)
            return
        for agent in told:
            record_finding(game, clue, agent)
            game.say(only(agent.id), "gumshoe.clue.given", who=agent, clue=clue.named)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("to", where=_is_teammate)


class ShareClue(ActorCommand):
    """It goes by the actor's own finding, since they cannot know what others have learnt by other ways."""

    do = "share_clue"
    has_stakes = False

    clue: ClueId
    to: Characters = ()
    everyone: Flag = False

    @part_of("gumshoe.clue")
    def carry_out(self, game: Game, actor: Character) -> None:
        clue, finding = game.get(Clue, self.clue), self._finding(game, actor)
        if finding is None:
            raise Refusal("gumshoe.clue.not-finder", who=actor.named)
        self.require_filled("to", "everyone")
        told = [each for each in game.get_each(Character, self.to) if each.id not in finding.knowers]
        if finding.everyone or not (told or self.everyone):
            raise Refusal("gumshoe.clue.already-known", clue=clue.named)
        if self.everyone:
            game.update(finding, everyone=True)
            _tell_shared(game, PUBLIC, "gumshoe.clue.shared-with-all", clue, who=actor)
            return
        game.update(finding, to=(*finding.to, *(each.id for each in told)))
        for teammate in told:
            _tell_shared(game, only(actor.id, teammate.id), "gumshoe.clue.shared", clue, who=actor, teammate=teammate)

    def may_lift(self, refusal: Refusal) -> bool:
        """What those named know already may still be news to the others."""
        return super().may_lift(refusal) or (refusal.message.key == "gumshoe.clue.already-known" and not self.everyone)

    def _finding(self, game: Game, actor: Character) -> Finding | None:
        return next((each for each in game.find(Finding, clue_key(self.clue)) if each.finder == actor.id), None)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        knowers = finding.knowers if (finding := self._finding(game, actor)) else ()
        yield Choices("to", where=lambda each: _is_teammate(each) and each.id not in knowers)


def _tell_shared(game: Game, audience: Audience, key: str, clue: Clue, **people: Character) -> None:
    """Those from whom one of them is hidden still learn of the clue."""
    unnamed = game.line(audience, "gumshoe.clue.passed-on", clue=clue.named)
    game.tell(reduced(game.line(audience, key, rule="", clue=clue.named, **people), unnamed))


def _is_teammate(character: Character) -> bool:
    return not character.npc and is_alive(character)
