"""The tactical advantages that investigation buys, and those that the game master grants."""

from collections.abc import Iterable
from typing import Annotated, Literal

from annotated_types import Ge

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters, Flag
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.actions import By
from paravent.engine.play.game import part_of, rule
from paravent.systems.gumshoe.abilities.investigation import investigate
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.conditions import inflict, release_holds
from paravent.systems.gumshoe.core.pending_bonuses import give_edge
from paravent.systems.gumshoe.core.pools import TeamPool, shift, title
from paravent.systems.gumshoe.core.trust_ties import Tie, tie
from paravent.systems.gumshoe.house import Abilities, AbilityKey, Game, Points, Small
from paravent.systems.gumshoe.injuries.wounds import reassess
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.turn_order import Fight, seconds_for_turns
from paravent.text.message import Listing, Refusal, message


class FactFinding(ActorCommand):
    do = "fact_finding"
    by = By.GM
    listed_abilities = "investigative"
    may_target_actor = True
    liftable = ("pool", "hurt")

    ability: AbilityKey
    advantage: Literal["refresh", "team_pool", "threshold", "drain", "surprise"]
    amount: Small = 2  # points, rounds, or the change of threshold
    abilities: Abilities = ()
    targets: Characters = ()
    core_clue: Flag = False

    @rule("gumshoe.fact-finding")
    def carry_out(self, game: Game, actor: Character) -> None:
        needs = {"refresh": ("targets", "abilities"), "team_pool": ("abilities",), "drain": ("targets", "abilities")}
        for field in needs.get(self.advantage, ("targets",)):
            self.require_filled(field)
        if self.amount < 1 and not (self.advantage == "threshold" and self.amount):
            raise self.fault("amount", message("input.too-small", limit=1))
        investigate(game, actor, self.ability, 0 if self.core_clue else 1)
        if self.advantage == "team_pool":
            game.add(TeamPool, abilities=self.abilities, points=self.amount)
            names = Listing(tuple(title(game, ability) for ability in self.abilities))
            game.say(PUBLIC, "gumshoe.line.team-pool", count=self.amount, abilities=names)
            return
        for target in [each for each in game.get_each(Character, self.targets) if each.in_play]:
            self._bear_on(game, target)

    def _bear_on(self, game: Game, target: Character) -> None:
        if self.advantage == "threshold":
            inflict(game, target.id, "outmanoeuvred", amount=self.amount)
        elif self.advantage == "surprise":
            inflict(game, target.id, "caught_out", seconds=seconds_for_turns(game, target.id, self.amount))
            give_edge(game, target, None, message("gumshoe.term.caught-out"), harder=2)
            if (fight := Fight.of(game, target.id)) and fight.turn == target.id:
                release_holds(game, target.id)  # a turn that is lost later does so as it opens
            reassess(game, target.id)
        else:
            drains = self.advantage == "drain"
            game.say(PUBLIC, "gumshoe.line.drained" if drains else "gumshoe.line.refreshes", who=target)
            for ability in self.abilities:
                shift(game, target.id, ability, -self.amount if drains else self.amount)


class TacticalHelp(ActorCommand):
    do = "tactical_help"
    listed_abilities = "investigative"

    teammate: CharacterId
    ability: AbilityKey

    @rule("gumshoe.tactical-help")
    def carry_out(self, game: Game, helper: Character) -> None:
        teammate = game.get(Character, self.teammate)
        trust = tie(game, helper.id, teammate.id).trust
        if not trust:
            raise Refusal("gumshoe.refused.no-trust-in", who=helper.named, other=teammate.named)
        investigate(game, helper, self.ability, 1)
        give_edge(game, teammate, helper, message("gumshoe.term.help", who=helper.named), bonus=1 + trust)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("teammate", among=[each.holder for each in game.find(Tie, f"giver:{actor.id}") if each.trust])


class Progress(Command):
    do = "progress"
    listed_abilities = "all"

    targets: Characters
    ability: AbilityKey

    @rule("gumshoe.progress")
    def run(self, game: Game) -> None:
        for agent in [each for each in game.get_each(Character, self.targets) if each.in_play]:
            game.say(PUBLIC, "gumshoe.line.progress", who=agent, ability=title(game, self.ability))
            shift(game, agent.id, self.ability, 2)


class Flashback(Command):
    do = "flashback"
    explained_by = "gumshoe.progress"

    target: CharacterId
    points: Annotated[Points, Ge(1)] = 2

    @part_of("gumshoe.progress")
    def run(self, game: Game) -> None:
        agent = game.get(Character, self.target)
        give_edge(game, agent, None, message("gumshoe.term.flashback"), bonus=self.points)
