"""Being shattered, and the ailments that it leaves."""

from collections.abc import Iterable
from typing import Annotated, get_args

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Label, Mark
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Id, only
from paravent.engine.play.actions import Action, Narration, Question
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.prompts import GM, ask, owed_by
from paravent.systems.gumshoe.core.conditions import release_holds
from paravent.systems.gumshoe.core.trust_ties import narrow_trust
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.injuries.wounds import reassess
from paravent.systems.gumshoe.sheet import GRAVE, LAST, Character, Disorder, Illness, Obsession
from paravent.systems.gumshoe.stability.disorders_and_illnesses import is_treated, named
from paravent.systems.gumshoe.stability.dissociation import first_alter
from paravent.systems.gumshoe.stability.obsessions import OBSESSION_RANKS, MoveRanks
from paravent.text.message import Refusal


class SettleMind(Action):
    """Stability has passed from one band to another, by whatever means."""

    do = "settle_mind"

    subject: Id
    was: int
    now: int

    def run(self, game: Game) -> None:
        agent = game.get(Character, self.subject)
        band = agent.model_copy(update={"pools": agent.pools | {"stability": self.now}}).mind
        rule = "gumshoe.shaken" if band in ("ok", "shaken") else "gumshoe.shattered"
        game.say(agent.numbers_known_to, f"gumshoe.line.mind-{band}", rule=rule, who=agent)
        if self.now < LAST <= self.was:
            release_holds(game, agent.id)
            line = game.line(PUBLIC, "gumshoe.line.last-act", rule=rule, who=agent)
            ask(game, agent.id, LastAct(actor=agent.id), line)
            reassess(game, agent.id)
        elif LAST <= self.now <= GRAVE < self.was:
            shatter(game, agent)


class LastAct(Narration):
    do = "last_act"

    def tell(self, game: Game) -> None:
        agent = game.get(Character, self.actor)
        game.say(PUBLIC, "gumshoe.line.attempts", rule="gumshoe.shattered", who=agent, reason=self.text)


@rule("gumshoe.shattered")
def shatter(game: Game, agent: Character) -> None:
    rating = max(agent.rating("stability") - 1, 0)
    agent = game.update(agent, ratings=agent.ratings | {"stability": rating}, shatterings=agent.shatterings + 1)
    game.say(only(agent.id), "gumshoe.line.rating-falls", who=agent, new=rating)
    _break_down(game, agent)


@rule("gumshoe.breakdowns")
def _break_down(game: Game, agent: Character) -> None:
    game.cite(game.rule)
    if is_treated(agent):
        cured = [each for each in agent.dormant if each in get_args(Disorder)]
        disorder = next((each for each in cured if not _bar(agent, each)), cured[0])
        contract(game, agent, disorder, "")
    elif agent.shatterings == 1:
        question = ChooseDisorder(agent=agent.id, disorder=_usual_disorder(agent))
        ask(game, GM, question, game.line(GM_ONLY, "gumshoe.line.choose-disorder", who=agent))
    elif any(not _bar(agent, illness) for illness in get_args(Illness)):
        ask(game, GM, ChooseIllness(agent=agent.id), game.line(GM_ONLY, "gumshoe.line.choose-illness", who=agent))


def _bar(agent: Character, ailment: str) -> str:
    """Why the agent cannot have it, if they cannot."""
    held = {*agent.ailments, ailment}
    if ailment in agent.ailments or len(held & set(get_args(Obsession))) > 1:
        return "already-ailing"
    if ailment == "amnesia" and ailment in agent.dormant:
        return "amnesia-cured"
    return "homicidal" if "homicidal" in held and held - {"homicidal", "addiction"} else ""


def _usual_disorder(agent: Character) -> Disorder:
    return "addiction" if "homicidal" in agent.ailments else "ptsd"


class ChooseDisorder(Question):
    do = "choose_disorder"
    explained_by = "gumshoe.breakdowns"

    agent: CharacterId
    disorder: Annotated[Disorder, Mark.REPLY] = "ptsd"
    fixation: Annotated[Label, Mark.REPLY] = ""

    def run(self, game: Game) -> None:
        self._require_possible(game, self.disorder)
        contract(game, game.get(Character, self.agent), self.disorder, self.fixation)

    def choices(self, game: Game) -> Iterable[Choices]:
        usual = _usual_disorder(game.get(Character, self.agent))
        yield Choices("disorder", require=self._require_possible, likely=usual)

    def _require_possible(self, game: Game, disorder: str) -> None:
        agent = game.get(Character, self.agent)
        if "homicidal" in agent.ailments and disorder != "addiction":
            raise Refusal("gumshoe.refused.homicidal", who=agent.named).about("disorder").under("gumshoe.homicidal")


class ChooseIllness(Question):
    do = "choose_illness"
    explained_by = "gumshoe.breakdowns"
    has_default = False

    agent: CharacterId
    illness: Annotated[Illness, Mark.REPLY] = "paranoia"
    fixation: Annotated[Label, Mark.REPLY] = ""

    def run(self, game: Game) -> None:
        self._require_possible(game, self.illness)
        contract(game, game.get(Character, self.agent), self.illness, self.fixation)

    def choices(self, game: Game) -> Iterable[Choices]:
        possible = (each for each in get_args(Illness) if not _bar(game.get(Character, self.agent), each))
        yield Choices("illness", require=self._require_possible, likely=next(possible, None))

    def _require_possible(self, game: Game, illness: str) -> None:
        agent = game.get(Character, self.agent)
        if cause := _bar(agent, illness):
            cited = {"homicidal": "homicidal", "amnesia-cured": "amnesia"}.get(cause, "breakdowns")
            raise Refusal(f"gumshoe.refused.{cause}", who=agent.named).about("illness").under(f"gumshoe.{cited}")


@part_of("gumshoe.breakdowns")
def contract(game: Game, agent: Character, ailment: str, fixation: str) -> None:
    key = "gumshoe.line.relapses" if ailment in agent.dormant else "gumshoe.line.contracts"
    game.say(only(agent.id), key, who=agent, ailment=named(ailment))
    ailments = tuple(dict.fromkeys((*agent.ailments, ailment)))
    dormant = tuple(each for each in agent.dormant if each != ailment)
    therapy = {name: record for name, record in agent.therapy.items() if name != ailment}
    agent = game.update(agent, ailments=ailments, dormant=dormant, therapy=therapy, fixation=fixation or agent.fixation)
    take_hold(game, agent, ailment)


def take_hold(game: Game, agent: Character, ailment: str) -> None:
    """What an ailment changes on the sheet from its first day."""
    if ailment == "paranoia":
        narrow_trust(game, agent)
    elif ailment == "dissociation":
        first_alter(game, agent)
    elif ailment in get_args(Obsession) and not (agent.rating("obsession") or _owes_ranks(game, agent)):
        line = game.line(
            only(agent.id), "gumshoe.line.move-ranks", rule="gumshoe.obsession", who=agent, count=OBSESSION_RANKS
        )
        ask(game, agent.id, MoveRanks.read({"actor": agent.id}), line)


def _owes_ranks(game: Game, agent: Character) -> bool:
    return any(isinstance(prompt.question, MoveRanks) for prompt in owed_by(game, agent.id))
