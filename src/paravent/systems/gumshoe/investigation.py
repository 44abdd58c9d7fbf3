"""Using investigative abilities, and the tactical advantages that they buy."""

from typing import Annotated, Literal

from annotated_types import Ge, MaxLen

from paravent.engine.actions import Action, By
from paravent.engine.fields import FILLED, CharacterId, Characters, Flag, Label, Mark, Sentence
from paravent.engine.game import rule
from paravent.engine.seats import PUBLIC, only
from paravent.systems.gumshoe.effects import give_edge, inflict, states_of
from paravent.systems.gumshoe.house import AbilityKey, Game, Points, Small
from paravent.systems.gumshoe.pools import TeamPool, pay, require_points, shift, title
from paravent.systems.gumshoe.sheet import Character, characters
from paravent.systems.gumshoe.testing import Result, Test, able, is_hurt, is_shaken, make_test
from paravent.systems.gumshoe.ties import tie
from paravent.systems.gumshoe.wounds import reassess
from paravent.text.message import Listing, Refusal, Value, message

_SCHIZOPHRENIA = {"interpersonal": 2, "technical": 1}
Abilities = Annotated[tuple[AbilityKey, ...], MaxLen(30)]


def _refusal(rule: str, key: str, who: Character, **values: Value) -> Refusal:
    refusal = Refusal(key, who=who.named, **values)
    refusal.rule = rule
    return refusal


@rule("gumshoe.pools")
def investigate(game: Game, actor: Character, ability: str, points: int, *, steadying: int = 0, pool: str = "") -> None:
    """The one way of using an investigative ability. It may roll a die, so it comes after every other refusal."""
    row, states = game.house.abilities[ability], states_of(game, actor.id)
    if row.general or not actor.rating(ability):
        key = "gumshoe.refused.not-investigative" if row.general else "gumshoe.refused.no-rating"
        raise Refusal(key, who=actor.named, ability=title(game, ability)).about("ability")
    if points and is_hurt(game, actor):
        raise _refusal("gumshoe.hurt", "gumshoe.refused.hurt", actor)
    barring = ["delusional"] * ("lucid" not in states) + ["hostile"] * (row.category == "interpersonal")
    barring += ["craving"] * ("craving" in states and states["craving"].text == "no-investigation")
    for state in (states[name] for name in barring if name in states):
        raise _refusal(state.rule, "gumshoe.refused.state", actor, state=state.title)
    extra = _SCHIZOPHRENIA.get(row.category, 0) if points and "schizophrenia" in actor.ailments else 0
    shaken = is_shaken(game, actor)
    require_points(game, actor, {pool or ability: points + extra, "stability": steadying * shaken})
    if shaken:
        difficulty = -actor.stability if actor.stability <= 0 else 4
        test = Test(
            actor=actor.id,
            ability="stability",
            difficulty=difficulty,
            rule="gumshoe.shaken",
            purpose=title(game, ability),
        )
        if not make_test(game, test, steadying).passed:
            game.say(PUBLIC, "gumshoe.line.falters", rule="gumshoe.shaken", who=actor)
    game.say(PUBLIC, "gumshoe.line.investigates", who=actor, ability=title(game, ability))
    if extra:
        game.say(only(actor.id), "gumshoe.line.surcharge", rule="gumshoe.schizophrenia", who=actor, count=extra)
    pay(game, actor.id, pool or ability, points + extra)


def try_any_ability(game: Game, test: Test, spend: int) -> Result:
    """Where a rule has an investigative ability rolled, whatever bars its use still does."""
    general = game.house.abilities[test.ability].general
    if not general:
        investigate(game, game.get(Character, test.actor), test.ability, spend)
    return make_test(game, test, spend, prepaid=not general)


class Investigate(Action):
    do = "investigate"
    by = By.ACTOR

    actor: CharacterId
    ability: AbilityKey
    spend: Points = 0
    reason: Sentence = ""
    steadying: Annotated[Points, Mark.RARE] = 0  # Stability spent on the test that the shaken must first make
    feared: Annotated[Literal["", "endure", "give_in"], Mark.RARE] = ""  # facing the group that a phobia is of
    obsession: Annotated[Flag, Mark.RARE] = False  # paid from that pool

    def run(self, game: Game) -> None:
        actor = able(game, self.actor)
        if self.feared and not _face_fear(game, self, actor):
            return
        if self.obsession:
            _require_obsession(game, actor, self.ability)
        if self.reason:
            game.say(PUBLIC, "gumshoe.line.attempts", rule="gumshoe.pools", who=actor, reason=self.reason)
        pool = "obsession" * self.obsession
        investigate(game, game.get(Character, actor.id), self.ability, self.spend, steadying=self.steadying, pool=pool)


@rule("gumshoe.phobia")
def _face_fear(game: Game, use: Investigate, actor: Character) -> bool:
    """Returns whether the ability is used at all."""
    if "phobia" not in actor.ailments or game.house.abilities[use.ability].category != "interpersonal":
        raise Refusal("gumshoe.refused.no-fear")
    game.cite(game.rule)
    if use.feared == "endure":
        pay(game, actor.id, "stability", 1)
        return True
    game.say(PUBLIC, "gumshoe.line.gives-in", who=actor)
    inflict(game, actor, "hostile", until="scene", cause="phobia")
    return False


def _require_obsession(game: Game, actor: Character, ability: str) -> None:
    if "fascination" in actor.ailments:
        game.cite("gumshoe.fascination")
    elif "compulsion" in actor.ailments and ability == "notice":
        game.cite("gumshoe.compulsion")
    else:
        raise _refusal("gumshoe.obsession", "gumshoe.refused.no-obsession", actor)


class Recall(Action):
    """Brings in something from the agent's past."""

    do = "recall"
    by = By.ACTOR

    actor: CharacterId
    memory: Literal["contact", "language", "vehicle", "city"]
    name: Annotated[Label, FILLED]

    def run(self, game: Game) -> None:
        actor = able(game, self.actor)
        if "amnesia" in actor.ailments:
            raise _refusal("gumshoe.amnesia", "gumshoe.refused.amnesia", actor)
        memory = message(f"gumshoe.memory.{self.memory}")
        game.say(PUBLIC, "gumshoe.line.recalls", rule="gumshoe.amnesia", who=actor, memory=memory, name=self.name)
        background = f"{actor.background}\n{self.name}".strip()
        if len(background) > 4_000:
            raise self.fault("name", message("input.too-long", limit=4_000))
        game.update(actor, background=background)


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
    game.cite(game.rule)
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
