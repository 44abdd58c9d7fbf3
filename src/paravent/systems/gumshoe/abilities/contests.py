"""Open contests: each side tests in turn, and the first to fail loses."""

from typing import Annotated

from annotated_types import Ge

from paravent.engine.model.fields import CharacterId, Count, Sentence
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.actions import By, Question
from paravent.engine.play.game import rule
from paravent.systems.gumshoe.abilities.checks import DemandedTest
from paravent.systems.gumshoe.core.able_to_act import able, is_out_of_action
from paravent.systems.gumshoe.core.called_tests import AbilityRoll, call_for
from paravent.systems.gumshoe.core.commands import ActorCommand
from paravent.systems.gumshoe.core.conditions import disabling, inflict
from paravent.systems.gumshoe.core.equipment import take_weapon
from paravent.systems.gumshoe.core.make_test import Result, Test, require_general
from paravent.systems.gumshoe.core.pools import title
from paravent.systems.gumshoe.house import AbilityKey, Game
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.turn_order import count_as_drawn, fight_aim
from paravent.text.message import Refusal


class StartContest(ActorCommand):
    do = "contest"
    by = By.GM

    ability: AbilityKey
    target: CharacterId
    target_ability: AbilityKey = ""
    difficulty: Annotated[Count, Ge(2)] = 4
    reason: Sentence = ""

    def run(self, game: Game) -> None:
        if self.actor == self.target:
            raise Refusal("gumshoe.refused.oneself").about("target")
        sides = [(able(game, self.actor), self.ability), (able(game, self.target), self.target_ability or self.ability)]
        for _, ability in sides:
            require_general(game, ability)
        open_contest(game, sides, self.difficulty, self.reason)


@rule("gumshoe.contest")
def open_contest(
    game: Game, sides: list[tuple[Character, str]], difficulty: int, reason: str, holder: str = ""
) -> None:
    """The lower rating tests first; on a tie, the NPC."""
    (first, own), (second, theirs) = sorted(sides, key=lambda side: (side[0].rating(side[1]), not side[0].npc))
    game.say(PUBLIC, "gumshoe.line.contest", who=first, other=second, ability=title(game, own))
    test, reply = (
        Test(
            actor=one.id,
            ability=ability,
            difficulty=difficulty,
            rule=rule_against(other, game.rule),
            against=other.id,
            aim="contest" if holder else fight_aim(game, one),
            purpose=reason,
        )
        for one, ability, other in ((first, own, second), (second, theirs, first))
    )
    call_for(game, ContestRoll(actor=first.id, test=test, rival=second.id, rivals_test=reply, holder=holder))


def struggle_for_weapon(game: Game, attacker: Character, holder: Character) -> None:
    if not holder.in_play:
        return
    if is_out_of_action(game, holder):
        _win_weapon(game, attacker, holder, holder.id)
    else:
        open_contest(game, [(attacker, "hand_to_hand"), (holder, "hand_to_hand")], 4, "", holder.id)


def _win_weapon(game: Game, winner: Character, loser: Character, holder: str) -> None:
    if holder == loser.id and loser.gear:
        winner, name = take_weapon(game, winner, loser), game.house.title("weapons", loser.wielded)
        game.say(PUBLIC, "gumshoe.line.takes-weapon", rule="gumshoe.disarm", who=winner, weapon=name)
        count_as_drawn(game, winner.id)
    if game.house.weapons[winner.wielded].firearm:
        inflict(game, winner.id, "gun_won", other=loser.id, text=winner.wielded)


def rule_against(opponent: Character, rule: str) -> str:
    """The one that the test's lines cite."""
    return "gumshoe.test" if opponent.hidden else rule


class OpposedRoll(AbilityRoll):
    """To its player, a test against someone hidden looks like any test that the game master asks for."""

    def shown_as(self, game: Game) -> Question:
        opponent = game.lookup(Character, self.test.against)
        if opponent and not opponent.hidden:
            return self
        return DemandedTest(actor=self.actor, test=self.test.changed({"against": "", "aim": ""}), under_heat=False)


class ContestRoll(OpposedRoll):
    do = "contest_roll"
    asks_gm = True

    rival: CharacterId
    rivals_test: Test
    holder: str  # of the weapon that they fight over, if they do

    def run(self, game: Game) -> None:
        """Whoever can no longer resist has lost, with no die and no spend."""
        if self._is_out(game, self.actor):
            self._settle(game, self.rival, self.actor)
        elif self._is_out(game, self.rival):
            self._settle(game, self.actor, self.rival)
        else:
            super().run(game)

    def _is_out(self, game: Game, id: str) -> bool:
        """The seriously wounded cannot fight over a weapon, but may hold out in another contest."""
        side = game.lookup(Character, id)
        return bool(side and (is_out_of_action(game, side) if self.holder else disabling(game, id)))

    def conclude(self, game: Game, result: Result) -> None:
        if result.passed:
            swapped = {"actor": self.rival, "test": self.rivals_test, "rival": self.actor, "rivals_test": self.test}
            call_for(game, ContestRoll.read(swapped | {"holder": self.holder}))
        else:
            self._settle(game, self.rival, self.actor)

    def _settle(self, game: Game, winner_id: str, loser_id: str) -> None:
        winner, loser = game.get(Character, winner_id), game.get(Character, loser_id)
        game.say(PUBLIC, "gumshoe.line.wins-contest", rule="gumshoe.contest", who=winner, other=loser)
        if self.holder and not is_out_of_action(game, winner):
            _win_weapon(game, winner, loser, self.holder)

    def applies(self, game: Game) -> bool:
        return (
            super().applies(game)
            and game.get(Character, self.rival).in_play
            and self.rivals_test.ability in game.house.abilities
        )
