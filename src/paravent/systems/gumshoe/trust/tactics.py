"""The tactical advantages that investigation buys, and those that the game master grants."""

from typing import Annotated, Literal

from annotated_types import Ge

from paravent.engine.model.fields import CharacterId, Characters, Flag
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import rule
from paravent.systems.gumshoe.abilities.investigation import investigate
from paravent.systems.gumshoe.core.conditions import inflict
from paravent.systems.gumshoe.core.make_test import able
from paravent.systems.gumshoe.core.pending_bonuses import give_edge
from paravent.systems.gumshoe.core.pools import TeamPool, shift, title
from paravent.systems.gumshoe.core.trust_ties import tie
from paravent.systems.gumshoe.house import Abilities, AbilityKey, Game, Points, Small
from paravent.systems.gumshoe.injuries.wounds import reassess
from paravent.systems.gumshoe.sheet import Character, characters
from paravent.text.message import Listing, Refusal, message


class FactFinding(Action):
    do = "fact_finding"
    by = By.GM

    actor: CharacterId
    ability: AbilityKey
    advantage: Literal["refresh", "team_pool", "threshold", "drain", "surprise"]
    amount: Small = 2  # points, rounds, or the change of threshold
    abilities: Abilities = ()
    targets: Characters = ()
    core_clue: Flag = False

    def run(self, game: Game) -> None:
        gain_advantage(game, self)


@rule("gumshoe.fact-finding")
def gain_advantage(game: Game, found: FactFinding) -> None:
    needs = {"refresh": ("targets", "abilities"), "team_pool": ("abilities",), "drain": ("targets", "abilities")}
    for field in needs.get(found.advantage, ("targets",)):
        if not getattr(found, field):
            raise found.fault(field, message("input.missing"))
    if found.amount < 1 and not (found.advantage == "threshold" and found.amount):
        raise found.fault("amount", message("input.too-small", limit=1))
    investigate(game, able(game, found.actor), found.ability, 0 if found.core_clue else 1)
    if found.advantage == "team_pool":
        game.add(TeamPool, abilities=found.abilities, points=found.amount)
        names = Listing(tuple(title(game, ability) for ability in found.abilities))
        game.say(PUBLIC, "gumshoe.line.team-pool", count=found.amount, abilities=names)
        return
    for target in [each for each in characters(game, found.targets) if each.in_play]:
        if found.advantage == "threshold":
            inflict(game, target, "outmanoeuvred", amount=found.amount, until="scene")
        elif found.advantage == "surprise":
            inflict(game, target, "caught_out", rounds=found.amount)
            give_edge(game, target, None, message("gumshoe.term.caught-out"), harder=2)
            reassess(game, target.id)
        else:
            game.say(
                PUBLIC, "gumshoe.line.drained" if found.advantage == "drain" else "gumshoe.line.refreshes", who=target
            )
            for ability in found.abilities:
                shift(game, target.id, ability, found.amount if found.advantage == "refresh" else -found.amount)


class TacticalHelp(Action):
    do = "tactical_help"
    by = By.ACTOR

    actor: CharacterId
    teammate: CharacterId
    ability: AbilityKey

    def run(self, game: Game) -> None:
        help_tactically(game, able(game, self.actor), game.get(Character, self.teammate), self.ability)


@rule("gumshoe.tactical-help")
def help_tactically(game: Game, helper: Character, teammate: Character, ability: str) -> None:
    trust = tie(game, helper.id, teammate.id).trust
    if not trust:
        raise Refusal("gumshoe.refused.no-trust-in", who=helper.named, other=teammate.named)
    investigate(game, helper, ability, 1)
    give_edge(game, teammate, helper, message("gumshoe.term.help", who=helper.named), bonus=1 + trust)


class Progress(Action):
    do = "progress"
    by = By.GM

    targets: Characters
    ability: AbilityKey

    def run(self, game: Game) -> None:
        reward_progress(game, characters(game, self.targets), self.ability)


@rule("gumshoe.progress")
def reward_progress(game: Game, agents: list[Character], ability: str) -> None:
    for agent in [each for each in agents if each.in_play]:
        game.say(PUBLIC, "gumshoe.line.progress", who=agent, ability=title(game, ability))
        shift(game, agent.id, ability, 2)


class Flashback(Action):
    do = "flashback"
    by = By.GM

    target: CharacterId
    points: Annotated[Points, Ge(1)] = 2

    def run(self, game: Game) -> None:
        grant_flashback(game, game.get(Character, self.target), self.points)


@rule("gumshoe.progress")
def grant_flashback(game: Game, agent: Character, points: int) -> None:
    give_edge(game, agent, None, message("gumshoe.term.flashback"), bonus=points)
