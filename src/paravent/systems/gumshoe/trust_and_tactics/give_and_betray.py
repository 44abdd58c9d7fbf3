"""Placing trust, spending it, and betraying it."""

from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.model.fields import CharacterId, Flag, Number
from paravent.engine.model.seats import only
from paravent.engine.play.game import part_of, rule
from paravent.systems.gumshoe.core.able_to_act import require_seemingly_in_play
from paravent.systems.gumshoe.core.commands import ActorCommand
from paravent.systems.gumshoe.core.pending_bonuses import give_edge
from paravent.systems.gumshoe.core.trust_ties import Tie, betrays, tie, trust_left
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal, message

Some = Annotated[Number, Ge(1), Le(10)]
BETRAYAL_POINTS = 3


class _Between(ActorCommand):
    takes_able_actor = False

    teammate: CharacterId
    points: Some = 1

    def pair(self, game: Game) -> tuple[Character, Character]:
        if self.actor == self.teammate:
            raise Refusal("gumshoe.refused.oneself").about("teammate")
        actor, teammate = game.get(Character, self.actor), game.get(Character, self.teammate)
        if actor.hidden or teammate.hidden:
            raise Refusal("gumshoe.refused.unseen")
        for each in (actor, teammate):
            require_seemingly_in_play(game, each)
        return actor, teammate


class GiveTrust(_Between):
    do = "give_trust"
    explained_by = "gumshoe.trust"

    @part_of("gumshoe.trust")
    def run(self, game: Game) -> None:
        giver, holder = self.pair(game)
        if "paranoia" in giver.ailments:
            _require_sole_confidant(game, giver, holder)
        if self.points > (left := trust_left(game, giver.id)):
            raise Refusal("gumshoe.refused.trust-left", who=giver.named, count=left).about("points")
        placed = tie(game, giver.id, holder.id)
        if placed.trust + self.points > 10:
            raise Refusal("input.too-large", limit=10 - placed.trust).about("points")
        # With no rank of its own, a tie would move in a list when written, and so give a betrayal away.
        born = placed.born or game.birth(Tie)["born"]
        game.update(placed, points=placed.points + self.points, given=placed.given + self.points, born=born)
        game.say(only(giver.id, holder.id), "gumshoe.line.trusts", who=giver, other=holder, count=self.points)


@part_of("gumshoe.paranoia")
def _require_sole_confidant(game: Game, giver: Character, holder: Character) -> None:
    if any(each.trust and each.holder != holder.id for each in game.find(Tie, f"giver:{giver.id}")):
        raise Refusal("gumshoe.refused.one-confidant", who=giver.named)


def _held(game: Game, holder: Character, giver: Character, points: int) -> Tie:
    held = tie(game, giver.id, holder.id)
    if held.points < points:
        raise Refusal("gumshoe.refused.trust", other=giver.named, count=held.points)
    return held


class UseTrust(_Between):
    """For the teammate who gave it: on their next test, or on one's own, made for their sake."""

    do = "use_trust"
    explained_by = "gumshoe.trust"

    own_test: Flag = False

    @rule("gumshoe.trust")
    def run(self, game: Game) -> None:
        holder, giver = self.pair(game)
        if betrays(game, giver.id, holder.id):
            raise Refusal("gumshoe.refused.traitor", other=giver.named).under("gumshoe.betrayal")
        held = _held(game, holder, giver, self.points)
        game.update(held, points=held.points - self.points)
        game.say(only(giver.id, holder.id), "gumshoe.line.spends-trust", who=holder, other=giver, count=self.points)
        give_edge(game, holder if self.own_test else giver, holder, message("gumshoe.term.trust"), bonus=self.points)


class Betray(_Between):
    do = "betray"
    explained_by = "gumshoe.betrayal"

    @rule("gumshoe.betrayal")
    def run(self, game: Game) -> None:
        traitor, victim = self.pair(game)
        held, gained = _held(game, traitor, victim, self.points), BETRAYAL_POINTS * self.points
        # Once it is known, the victim sees their trust for what it is.
        turned = 0 if held.exposed else held.turned + self.points
        game.update(held, points=held.points - self.points, turned=turned, betrayal=held.betrayal + gained)
        audience = only(traitor.id, victim.id) if held.exposed else only(traitor.id)
        game.say(audience, "gumshoe.line.turns-trust", who=traitor, other=victim, count=gained)


class UseBetrayal(_Between):
    """It lies in wait, unseen, for the next test that it fits."""

    do = "use_betrayal"
    explained_by = "gumshoe.betrayal"

    way: Literal["hinder", "strike"] = "hinder"

    @part_of("gumshoe.betrayal")
    def run(self, game: Game) -> None:
        traitor, victim = self.pair(game)
        held, reason = tie(game, victim.id, traitor.id), message("gumshoe.term.betrayal")
        if held.betrayal < self.points:
            raise Refusal("gumshoe.refused.betrayal", count=held.betrayal)
        game.update(held, betrayal=held.betrayal - self.points)
        if self.way == "hinder":
            give_edge(game, victim, traitor, reason, bonus=-3 * self.points, secret=True)
        else:
            give_edge(game, traitor, traitor, reason, bonus=2 * self.points, against=victim.id, secret=True)
