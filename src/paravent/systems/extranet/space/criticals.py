"""A 1 or a 10 on an action: the narrator picks what comes of it."""

from collections.abc import Iterable
from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Mark, Number, Sentence
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Question
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.prompts import GM, ask
from paravent.systems.extranet.d10 import Level
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.space.crew import Hand
from paravent.systems.extranet.space.ships import Ship, ShipId, SpaceFight, audience_of
from paravent.text.message import Refusal, message


@rule("extranet.criticals")
def offer_critical(game: Game, level: Level, ship: Ship, hand: Hand, foe: Id) -> None:
    fight = SpaceFight.of(game, ship.id)
    if not level.startswith("critical") or (fight and fight.decided):
        return
    fight_id = fight.id if fight else ""
    question: Question = CriticalFailure(ship=ship.id, fight=fight_id)
    if level == "critical_success":
        question = CriticalSuccess(ship=ship.id, fight=fight_id, hand=hand.id, aimed_at=foe)
    line = game.line(audience_of(game, ship), "extranet.line.critical", ship=ship, level=question.title())
    ask(game, GM, question, line, blocks=fight_id)


class _Critical(Question):
    ship: ShipId
    fight: Id
    text: Annotated[Sentence, Mark.REPLY, Mark.RARE] = ""  # the narrator's own effect, or words to go with another

    def applies(self, game: Game) -> bool:
        fight = game.lookup(SpaceFight, self.fight)
        return not fight or fight.turn == self.ship

    @part_of("extranet.criticals")
    def run(self, game: Game) -> None:
        ship = game.get(Ship, self.ship)
        if not (self.take_effect(game, ship) or self.text):
            game.say(audience_of(game, ship), "extranet.line.no-added-effect")
        if self.text:
            game.say(audience_of(game, ship), "extranet.line.own-effect", ship=ship, text=self.text)

    def take_effect(self, game: Game, ship: Ship) -> bool:
        """Returns whether there was any."""
        raise NotImplementedError


def hinder(game: Game, ship: Ship) -> None:
    game.update(ship, hindered=True)
    game.say(audience_of(game, ship), "extranet.line.hindered", ship=ship)


class CriticalSuccess(_Critical):
    do = "critical_success"

    hand: str
    aimed_at: Id
    boon: Annotated[Literal["none", "free_action", "hinder_enemy"], Mark.REPLY] = "none"
    enemy: Annotated[ShipId, Mark.REPLY, Mark.RARE] = ""  # by default, the one aimed at, or else the first

    def take_effect(self, game: Game, ship: Ship) -> bool:
        if self.boon == "free_action":
            if self.fight:
                acted = tuple(id for id in ship.acted if id != self.hand)
                game.update(ship, acted=acted, actions_left=ship.actions_left + 1)
            game.say(audience_of(game, ship), "extranet.line.free-action", ship=ship)
        elif self.boon == "hinder_enemy":
            hinder(game, self._enemy(game, ship))
        return self.boon != "none"

    def choices(self, game: Game) -> Iterable[Choices]:
        ship = game.get(Ship, self.ship)
        if fight := SpaceFight.of(game, ship.id):
            yield Choices("enemy", among=[foe.id for foe in fight.foes_of(game, ship)])

    def _enemy(self, game: Game, ship: Ship) -> Ship:
        fight = SpaceFight.of(game, ship.id)
        foes = fight.foes_of(game, ship) if fight else []
        named = game.lookup(Ship, self.enemy)
        for enemy in (named, game.lookup(Ship, self.aimed_at), *foes):
            if enemy and not enemy.destroyed and enemy.id != ship.id and SpaceFight.of(game, enemy.id) == fight:
                return enemy
            if named:
                raise Refusal("extranet.refused.not-a-target", ship=named.named).about("enemy")
        raise self.fault("enemy", message("input.missing"))


class CriticalFailure(_Critical):
    do = "critical_failure"

    bane: Annotated[Literal["none", "hinder_self", "lose_actions"], Mark.REPLY] = "none"
    lost: Annotated[Number, Ge(1), Le(10), Mark.REPLY, Mark.RARE] = 1

    def take_effect(self, game: Game, ship: Ship) -> bool:
        if self.bane == "hinder_self":
            hinder(game, ship)
        elif self.bane == "lose_actions":
            # What this turn cannot pay comes off the next.
            at_once = min(self.lost, ship.actions_left)
            later = self.lost - at_once if self.fight else 0
            game.update(ship, actions_left=ship.actions_left - at_once, actions_lost=ship.actions_lost + later)
            game.say(audience_of(game, ship), "extranet.line.loses-actions", ship=ship, count=self.lost)
        return self.bane != "none"
