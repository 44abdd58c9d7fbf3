"""The two ways of helping with another's test."""

from collections.abc import Iterable
from typing import Annotated

from paravent.engine.combat.sides import on_one_side
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import FILLED, CharacterId, Sentence
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.game import rule
from paravent.systems.gumshoe.core.able_to_act import require_in_play
from paravent.systems.gumshoe.core.commands import ActorCommand
from paravent.systems.gumshoe.core.conditions import disabling, state_of
from paravent.systems.gumshoe.core.make_test import pay_with_surcharge, require_general, surcharge
from paravent.systems.gumshoe.core.pending_bonuses import Edge, give_edge
from paravent.systems.gumshoe.core.pools import available, title
from paravent.systems.gumshoe.house import AbilityKey, Game, Points
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal, Value, message


def _require_help(game: Game, helper: Character, leader: Character, ability: str) -> None:
    require_general(game, ability)
    require_in_play(game, helper)
    if helper.id == leader.id:
        raise Refusal("gumshoe.refused.oneself")
    if leader.hidden and not helper.hidden:
        raise Refusal("gumshoe.refused.hidden-leader", who=leader.named)
    if absorbed := state_of(game, helper.id, "absorbed"):
        raise Refusal("gumshoe.refused.state", who=helper.named, state=absorbed.title)


def _spendable(game: Game, helper: Character, ability: str) -> int:
    return available(game, helper, ability) - surcharge(game, helper, ability)


def _openly(helper: Character) -> Value:
    return message("gumshoe.term.unseen-ally") if helper.hidden else helper.named


class Piggyback(ActorCommand):
    do = "piggyback"

    leader: CharacterId
    ability: AbilityKey

    def carry_out(self, game: Game, follower: Character) -> None:
        follow(game, follower, game.get(Character, self.leader), self.ability)


@rule("gumshoe.piggyback")
def follow(game: Game, follower: Character, leader: Character, ability: str) -> None:
    _require_help(game, follower, leader, ability)
    if leader.npc and not on_one_side((leader, follower)) and not game.seat.is_gm:
        raise Refusal("gumshoe.refused.other-side", who=leader.named).about("leader")
    group = (edge for edge in game.find(Edge, f"on:{leader.id}") if edge.rule == game.rule)
    if any(edge.giver == follower.id and ability in edge.abilities for edge in group):
        raise Refusal("gumshoe.refused.already-following", who=follower.named)
    game.say(PUBLIC, "gumshoe.line.follows", who=follower, other=leader, ability=title(game, ability))
    if _spendable(game, follower, ability) > 0 and not disabling(game, follower.id):
        pay_with_surcharge(game, follower, ability, 1)
        if not follower.hidden:  # the leader would learn of them
            reason = message("gumshoe.term.followed", who=follower.named)
            game.add(Edge, subject=leader.id, giver=follower.id, reason=reason, rule=game.rule, abilities=(ability,))
    else:
        reason = message("gumshoe.term.carried", who=_openly(follower))
        give_edge(game, leader, follower, reason, harder=2, abilities=(ability,))


class Cooperate(ActorCommand):
    do = "cooperate"
    explained_by = "gumshoe.cooperation"

    leader: CharacterId
    ability: AbilityKey
    spend: Points  # on top of the point that helping costs
    narration: Annotated[Sentence, FILLED]

    @rule("gumshoe.cooperation")
    def carry_out(self, game: Game, assistant: Character) -> None:
        leader = game.get(Character, self.leader)
        _require_help(game, assistant, leader, self.ability)
        game.say(PUBLIC, "gumshoe.line.cooperates", who=assistant, other=leader, narration=self.narration)
        pay_with_surcharge(game, assistant, self.ability, 1 + self.spend)
        reason = message("gumshoe.term.help", who=_openly(assistant))
        give_edge(game, leader, assistant, reason, bonus=self.spend, abilities=(self.ability,))

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        if self.ability:
            yield Choices("spend", among=range(_spendable(game, actor, self.ability)))
