"""The one way of making a test. Whatever bears on it is gathered here, each part with its reason."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from paravent.dice.chance import Tray
from paravent.dice.notation import parse
from paravent.engine.model.base import Model
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Audience, Id, only
from paravent.engine.play.game import implements, reduced
from paravent.engine.play.journal import Line
from paravent.systems.gumshoe.core.able_to_act import is_hurt, is_shaken
from paravent.systems.gumshoe.core.assets import draw_on, put_in_doubt
from paravent.systems.gumshoe.core.conditions import states_of, stop_strangling
from paravent.systems.gumshoe.core.pending_bonuses import Edge
from paravent.systems.gumshoe.core.pools import pay, title
from paravent.systems.gumshoe.core.team_heat import fail_heat_test, team
from paravent.systems.gumshoe.core.trust_ties import betrays, expose, traitor_among
from paravent.systems.gumshoe.house import Ability, Game
from paravent.systems.gumshoe.sheet import BODY, Character, attend
from paravent.text.message import Message, Refusal, Sum, Term, Value, message

D6 = parse("1d6")


class Test(Model):
    __test__: ClassVar[bool] = False

    actor: Id
    ability: str
    difficulty: int
    rule: str = "gumshoe.test"
    # Empty for an ordinary test; else its kind, such as "attack", "consciousness", "chase" or "heat".
    aim: str = ""
    bonuses: tuple[Term, ...] = ()
    hardships: tuple[Term, ...] = ()
    against: Id = ""
    hidden: bool = False  # the difficulty, and what the situation adds to it
    purpose: Value = ""
    name: Value = ""  # said in place of the ability, where no pool is drawn on
    through: Id = ""  # the contact or the cover identity whose pool pays


def set_test(game: Game, actor: Character, ability: str, *, at: int, rule: str = "", **details: Any) -> Test:
    """A test `at` a difficulty, by default under the rule that is being applied."""
    return Test(actor=actor.id, ability=ability, difficulty=at, rule=rule or game.rule, **details)


class Result(NamedTuple):
    die: int
    total: int
    difficulty: int
    passed: bool
    disaster: bool = False

    @property
    def margin(self) -> int:
        return self.total - self.difficulty


class Thrown(Model):
    """A test's die, thrown before the test is made."""

    die: Term
    edges: tuple[Id, ...]  # those that were waiting: no help can be added once the face is known


def stated(test: Test) -> int:
    """Its difficulty in this situation, whatever the state of whoever makes it."""
    return test.difficulty + sum(each.amount for each in test.hardships)


@implements("gumshoe.disaster")
def _is_disaster(die: int, *, trained: bool) -> bool:
    return die <= 2 and not trained


def main_opponent(game: Game, actor: Character, opponents: list[Character]) -> Id:
    """Whom a test counts as being against."""
    ids = [each.id for each in opponents]
    return ids[0] if len(ids) == 1 else traitor_among(game, ids, actor.id)


def is_trained(actor: Character, ability: str) -> bool:
    return actor.rating(ability) > 0


def judged(die: int, bonus: int, difficulty: int, *, trained: bool) -> Result:
    disaster = _is_disaster(die, trained=trained)
    return Result(die, die + bonus, difficulty, die + bonus >= difficulty and not disaster, disaster)


@lru_cache(maxsize=4_096, typed=True)
def term(amount: int, reason: str, rule: str) -> Term:
    return Term(amount, Message(f"gumshoe.term.{reason}"), f"gumshoe.{rule}")


def require_general(game: Game, ability: str) -> None:
    if not game.house.abilities[ability].general:
        raise Refusal("gumshoe.refused.not-general", ability=title(game, ability)).about("ability")
    if ability == "obsession":
        raise Refusal("gumshoe.refused.obsession-untested").about("ability")


def hardships_of(game: Game, test: Test, actor: Character) -> Iterator[Term]:
    states, ability = states_of(game, actor.id), game.house.abilities[test.ability]
    if ability.general and test.aim != "consciousness" and is_hurt(game, actor):
        cause = "hurt" if actor.health <= 0 else "temperature" if "exposure" in states else "toxin"
        yield term(1, "hurt", cause)
    if test.ability == "stability":
        yield term(max(actor.shatterings - 2, 0), "breakdowns", "breakdowns")
    elif ability.general and is_shaken(game, actor):
        yield term(1, "shaken", "shaken")
    yield _encumbrance(actor, ability)
    yield _murderous_look(actor, test.ability)
    if test.ability not in BODY:
        for state in states.values():
            yield Term(state.hindrance(test.ability), state.title, state.rule)


@implements("gumshoe.vest")
def _encumbrance(actor: Character, ability: Ability) -> Term:
    return term(actor.encumbrance if ability.combat or ability.stealth else 0, "vest", "vest")


@implements("gumshoe.homicidal")
def _murderous_look(actor: Character, ability: str) -> Term:
    hindered = "homicidal" in actor.ailments and ability in ("surveillance", "infiltration")
    return term(1 if hindered else 0, "homicidal", "homicidal")


def fitting_edges(game: Game, test: Test) -> list[Edge]:
    def fits(edge: Edge) -> bool:
        ability = test.ability in edge.abilities if edge.abilities else game.house.abilities[test.ability].general
        # What makes an action harder does not wait for a blow to be withstood.
        ability = ability and not (edge.harder and not edge.abilities and test.ability in BODY)
        return ability and edge.against in ("", test.against) and edge.aim in ("", test.aim)

    return [edge for edge in game.find(Edge, f"on:{test.actor}") if fits(edge)]


@implements("gumshoe.schizophrenia")
def surcharge(game: Game, actor: Character, ability: str) -> int:
    focused = game.house.abilities[ability].focus and not actor.is_fighting(game)
    return 2 if focused and "schizophrenia" in actor.ailments else 0


def pay_with_surcharge(game: Game, actor: Character, ability: str, points: int, *, into_the_red: bool = False) -> None:
    """For a test, and for care, which takes as much concentration."""
    if extra := surcharge(game, actor, ability):
        game.say(only(actor.id), "gumshoe.line.surcharge", rule="gumshoe.schizophrenia", who=actor, count=extra)
    pay(game, actor.id, ability, points + extra, into_the_red=into_the_red)


def _throw(game: Game, test: Test, actor: Character) -> tuple[int, list[Term]]:
    """The face, and how the journal shows it."""
    purpose = message("gumshoe.die.of", who=actor.named, roll=test.name or title(game, test.ability))
    # One action may call for two tests of one ability, each under its own rule.
    tray = Tray(purpose, owner=actor.id, subject=test.rule)
    return game.dice.roll(D6, tray), tray.terms


def throw_ahead(game: Game, test: Test) -> Thrown:
    _face, (die,) = _throw(game, test, game.get(Character, test.actor))
    return Thrown(die=die, edges=tuple(edge.id for edge in fitting_edges(game, test)))


@implements("gumshoe.test")
def make_test(game: Game, test: Test, spend: int, *, prepaid: bool = False, thrown: Thrown | None = None) -> Result:
    """What the spend itself does to the actor, by emptying Health or Stability, counts only afterwards."""
    actor = game.get(Character, test.actor)
    attend(game, actor)
    if test.aim == "chase":  # it takes no turn, but nobody runs or drives with their hands on a throat
        stop_strangling(game, actor.id)
    hardships = tuple(hardships_of(game, test, actor))
    if test.through:
        draw_on(game, actor, test.through, test.ability, spend)
    elif not prepaid:
        pay_with_surcharge(game, actor, test.ability, spend, into_the_red=test.aim == "consciousness")
    edges = _use_edges(game, test, thrown)
    bonuses = (term(spend, "spend", "test"), *test.bonuses, *(Term(e.bonus, e.reason, e.rule) for e in edges))
    hardships += tuple(Term(edge.harder, edge.reason, edge.rule) for edge in edges)
    die, shown = (thrown.die.amount, [thrown.die]) if thrown else _throw(game, test, actor)
    difficulty = test.difficulty + sum(each.amount for each in (*test.hardships, *hardships))
    trained = is_trained(actor, test.ability) or test.aim == "heat"
    result = judged(die, sum(each.amount for each in bonuses), difficulty, trained=trained)
    if not game.occasion.counting:
        _tell(game, test, actor, Sum.of(*shown, *bonuses), hardships, result)
    if result.disaster:
        game.say(PUBLIC, "gumshoe.line.disaster", rule="gumshoe.disaster", who=actor)
    game.note({"attack": "hit", "consciousness": "awake"}.get(test.aim, "success"), happened=result.passed)
    if not result.passed and gives_away(game, test):
        fail_heat_test(game, "gumshoe.heat-and-tests")
    if not result.passed and test.through:
        put_in_doubt(game, actor, test.through)
    return result


def gives_away(game: Game, test: Test) -> bool:
    """Whether failing it is by itself a failed Heat test."""
    ordinary = test.aim == "" and test.ability not in BODY
    return ordinary and not game.get(Character, test.actor).npc and team(game).hot_city


def _use_edges(game: Game, test: Test, thrown: Thrown | None) -> list[Edge]:
    used = []
    for edge in fitting_edges(game, test):
        if thrown and edge.bonus > 0 and edge.id not in thrown.edges:
            continue
        if edge.reason.key == "gumshoe.term.speciality" and test.against and betrays(game, test.against, test.actor):
            game.cite("gumshoe.betrayal")
            continue
        game.remove(edge)
        used.append(edge)
        if edge.reason.key == "gumshoe.term.betrayal":
            expose(game, traitor=edge.giver, victim=edge.against or edge.subject)
    return used


def what_is_tested(game: Game, test: Test) -> Value:
    ability = test.name or title(game, test.ability)
    return message("gumshoe.part.for", ability=ability, purpose=test.purpose) if test.purpose else ability


def _tell(game: Game, test: Test, actor: Character, roll: Sum, hardships: tuple[Term, ...], result: Result) -> None:
    what = what_is_tested(game, test)
    known = actor.numbers_known_to

    def rolled(audience: Audience, arithmetic: Sum) -> Line:
        return game.line(audience, "gumshoe.line.roll", rule=test.rule, who=actor, what=what, roll=arithmetic)

    def verdict(audience: Audience, needed: Value) -> Line:
        key = "gumshoe.line.passes" if result.passed else "gumshoe.line.fails"
        return game.line(audience, key, rule=test.rule, who=actor, needed=needed)

    game.tell(reduced(rolled(known, roll), rolled(PUBLIC, roll.dice_only())))
    terms = tuple(each for each in (*test.hardships, *hardships) if each.amount)
    needed: Value = (
        Sum((Term(test.difficulty, working=(str(test.difficulty),)), *terms), result.difficulty)
        if terms
        else result.difficulty
    )
    own = Sum(tuple(each for each in hardships if each.amount), None)
    game.tell(reduced(verdict(GM_ONLY if test.hidden else known, needed), verdict(known, own), verdict(PUBLIC, "?")))
