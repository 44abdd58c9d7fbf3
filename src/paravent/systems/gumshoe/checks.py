"""Tests that stand on their own, and the ways in which others help with one."""

from typing import Annotated

from paravent.engine.actions import Action, By
from paravent.engine.fields import FILLED, CharacterId, Characters, Count, Flag, Mark, Sentence
from paravent.engine.game import rule
from paravent.engine.seats import PUBLIC
from paravent.systems.gumshoe.cell import fail_heat_test, team
from paravent.systems.gumshoe.effects import Edge, give_edge, state_of
from paravent.systems.gumshoe.house import AbilityKey, Game, Points
from paravent.systems.gumshoe.pools import available, pay, title
from paravent.systems.gumshoe.sheet import Character, characters
from paravent.systems.gumshoe.testing import Result, Roll, Test, able, call_for, gives_away, make_test, term
from paravent.text.matching import fold
from paravent.text.message import Refusal, Term, Value, message


def require_general(game: Game, ability: str) -> None:
    if not game.house.abilities[ability].general:
        raise Refusal("gumshoe.refused.not-general", ability=title(game, ability)).about("ability")
    if ability == "obsession":
        raise Refusal("gumshoe.refused.obsession-untested").about("ability")


class _Trial(Action):
    ability: AbilityKey
    difficulty: Count = 4
    hidden_difficulty: Annotated[Flag, Mark.GM] = False
    reason: Sentence = ""
    opposition: Annotated[Characters, Mark.RARE] = ()
    under_heat: Annotated[Flag, Mark.RARE] = False  # the same roll is also a Heat test

    def test_of(self, game: Game, actor: Character) -> Test:
        require_general(game, self.ability)
        rivals = characters(game, self.opposition)
        hardships = tuple(_opposed_by(self.ability, rivals))
        return Test(
            actor=actor.id,
            ability=self.ability,
            difficulty=self.difficulty,
            hardships=hardships,
            against=rivals[0].id if len(rivals) == 1 else "",
            hidden=self.hidden_difficulty or bool(hardships),
            purpose=self.reason,
        )


def _opposed_by(ability: str, rivals: list[Character]) -> list[Term]:
    if rivals and ability == "infiltration":
        return [term(max(rival.alertness for rival in rivals), "alertness", "alertness")]
    if rivals and ability in ("surveillance", "sense_trouble"):
        return [term(max(rival.stealth for rival in rivals), "stealth", "stealth")]
    return []


def _task(test: Test) -> str:
    """What tells one attempt from another: its purpose and its opponent. Empty where no purpose is stated."""
    return f"{fold(str(test.purpose))} {test.against}" if test.purpose else ""


def _conclude(game: Game, test: Test, spend: int, result: Result, *, under_heat: bool) -> None:
    actor = game.get(Character, test.actor)
    others = {ability: attempt for ability, attempt in actor.failed.items() if ability != test.ability}
    failed = others if result.passed else others | {test.ability: (spend, test.difficulty)}
    tasks = actor.tasks | {test.ability: _task(test)}
    game.update(actor, failed=failed, tasks={ability: task for ability, task in tasks.items() if ability in failed})
    if under_heat and not actor.npc and (result.passed or not gives_away(game, test)):
        _compare_with_heat(game, test, result)


@rule("gumshoe.heat-and-tests")
def _compare_with_heat(game: Game, test: Test, result: Result) -> None:
    """What hampers the agent counts here too, but not what the opposition adds."""
    hampered = result.difficulty - test.difficulty - sum(each.amount for each in test.hardships)
    needed, actor = team(game).heat + hampered, game.get(Character, test.actor)
    key = "gumshoe.line.heat-drawn" if result.total < needed else "gumshoe.line.heat-eluded"
    game.say(actor.numbers_known_to, key, needed=needed)
    if result.total < needed:
        fail_heat_test(game, game.rule)


class Check(_Trial):
    do = "test"
    by = By.ACTOR

    actor: CharacterId
    spend: Points = 0
    retry: Annotated[Flag, Mark.RARE] = False
    followers: Annotated[Characters, Mark.GM, Mark.RARE] = ()

    def run(self, game: Game) -> None:
        actor = able(game, self.actor)
        test = self.test_of(game, actor)
        if self.retry or (_task(test) and _task(test) == actor.tasks.get(self.ability)):
            _require_retry(game, self, actor)
        for follower in characters(game, self.followers):
            follow(game, follower, actor, self.ability)
        _conclude(game, test, self.spend, make_test(game, test, self.spend), under_heat=self.under_heat)


@rule("gumshoe.retry")
def _require_retry(game: Game, check: Check, actor: Character) -> None:
    game.cite(game.rule)
    if check.ability not in actor.failed:
        raise Refusal("gumshoe.refused.nothing-to-retry")
    if not check.reason:
        raise check.fault("reason", message("input.missing"))
    if check.spend <= (before := actor.failed[check.ability][0]):
        raise Refusal("gumshoe.refused.retry-spend", count=before).about("spend")


class DemandTest(_Trial):
    do = "demand_test"
    by = By.GM

    targets: Characters
    npcs_spend: Flag = False

    def run(self, game: Game) -> None:
        for actor in characters(game, self.targets):
            if not actor.in_play:
                able(game, actor.id)
            call_for(
                game,
                DemandedTest(actor=actor.id, test=self.test_of(game, actor), under_heat=self.under_heat),
                blocks=False,
                ask_gm=self.npcs_spend,
            )


class DemandedTest(Roll):
    do = "demanded_test"

    under_heat: bool

    def conclude(self, game: Game, result: Result) -> None:
        _conclude(game, self.test, self.spend, result, under_heat=self.under_heat)


def _helper(game: Game, helper: Character, leader: Character, ability: str) -> None:
    require_general(game, ability)
    if helper.id == leader.id:
        raise Refusal("gumshoe.refused.oneself")
    if leader.hidden and not helper.hidden:
        raise Refusal("gumshoe.refused.hidden-leader", who=leader.named)
    if absorbed := state_of(game, helper.id, "absorbed"):
        raise Refusal("gumshoe.refused.state", who=helper.named, state=absorbed.title)


def _openly(helper: Character) -> Value:
    return message("gumshoe.term.unseen-ally") if helper.hidden else helper.named


class Piggyback(Action):
    do = "piggyback"
    by = By.ACTOR

    actor: CharacterId
    leader: CharacterId
    ability: AbilityKey

    def run(self, game: Game) -> None:
        follow(game, able(game, self.actor), game.get(Character, self.leader), self.ability)


@rule("gumshoe.piggyback")
def follow(game: Game, follower: Character, leader: Character, ability: str) -> None:
    _helper(game, follower, leader, ability)
    burdens = (edge for edge in game.find(Edge, f"on:{leader.id}") if edge.harder and ability in edge.abilities)
    if any(edge.giver == follower.id for edge in burdens):
        raise Refusal("gumshoe.refused.already-following", who=follower.named)
    game.say(PUBLIC, "gumshoe.line.follows", who=follower, other=leader, ability=title(game, ability))
    if available(game, follower, ability):
        pay(game, follower.id, ability, 1)
    else:
        reason = message("gumshoe.term.carried", who=_openly(follower))
        give_edge(game, leader, follower, reason, harder=2, abilities=(ability,))


class Cooperate(Action):
    do = "cooperate"
    by = By.ACTOR

    actor: CharacterId
    leader: CharacterId
    ability: AbilityKey
    spend: Points  # on top of the point that helping costs
    narration: Annotated[Sentence, FILLED]

    def run(self, game: Game) -> None:
        cooperate(game, self, able(game, self.actor), game.get(Character, self.leader))


@rule("gumshoe.cooperation")
def cooperate(game: Game, help: Cooperate, assistant: Character, leader: Character) -> None:
    _helper(game, assistant, leader, help.ability)
    game.say(PUBLIC, "gumshoe.line.cooperates", who=assistant, other=leader, narration=help.narration)
    pay(game, assistant.id, help.ability, 1 + help.spend)
    reason = message("gumshoe.term.help", who=_openly(assistant))
    give_edge(game, leader, assistant, reason, bonus=help.spend, abilities=(help.ability,))


class UseSpeciality(Action):
    do = "use_speciality"
    by = By.ACTOR

    actor: CharacterId

    def run(self, game: Game) -> None:
        use_speciality(game, able(game, self.actor))


@rule("gumshoe.betrayal")
def use_speciality(game: Game, actor: Character) -> None:
    if not actor.speciality or actor.speciality_used:
        raise Refusal("gumshoe.refused.no-speciality")
    game.update(actor, speciality_used=True)
    reason = message("gumshoe.term.speciality")
    give_edge(game, actor, actor, reason, bonus=game.house.speciality_bonus, abilities=(actor.speciality,))
