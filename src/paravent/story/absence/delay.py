"""The delay after which an absent player's default answer is played, and each prompt's deadline."""

from collections.abc import Iterable
from typing import Annotated, Any

from annotated_types import Ge, Le

from paravent.engine.model.entities import Character, Entity
from paravent.engine.model.fields import Mark, Number
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.model.views import View
from paravent.engine.model.visibility import Seen, Unseen
from paravent.engine.play.actions import By
from paravent.engine.play.game import Game
from paravent.engine.play.prompts import GM, Prompt
from paravent.engine.play.timers import UNITS, duration
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.story.authorship import Writing
from paravent.text.message import Refusal

DELAY_ID = "answer-delay"
MOST_DAYS = 30

Amount = Annotated[Number, Ge(0), Le(999)]


class AnswerDelay(Entity):
    """A campaign that waits for as long as it takes has none."""

    kind = "answer_delay"
    public = True

    seconds: Seen[int]
    since: Seen[Annotated[int, Mark.SINCE]]  # what was asked earlier is counted from then


class DelayView(View, of=AnswerDelay):
    seconds: int


class Postponement(Entity):
    """Apart from its prompt, and written only by permanent entries, so that it stands in the way of no undo."""

    kind = "postponement"

    prompt: Unseen[Id]
    since: Unseen[Annotated[int, Mark.SINCE]]  # the delay is counted from then
    for_good: Unseen[bool] = False  # the rules refused its default answer


class SetAnswerDelay(Writing):
    do = "set_answer_delay"
    by = By.GM
    housekeeping = False

    days: Amount = 0
    hours: Amount = 0
    minutes: Amount = 0

    def run(self, game: Game[Any]) -> None:
        seconds = self.days * UNITS["days"] + self.hours * UNITS["hours"] + self.minutes * UNITS["minutes"]
        former = game.lookup(AnswerDelay, DELAY_ID)
        if seconds > MOST_DAYS * UNITS["days"]:
            raise Refusal("absence.refused.too-long", days=MOST_DAYS)
        if seconds == (former.seconds if former else 0):
            raise Refusal("absence.refused.same-delay" if former else "absence.refused.no-delay")
        game.remove(*game.find(Postponement))
        if seconds:
            game.put(AnswerDelay(id=DELAY_ID, seconds=seconds, since=game.occasion.wall))
            game.say(PUBLIC, "absence.line.delay-set", delay=duration(seconds))
        elif former:
            game.remove(former)
            game.say(PUBLIC, "absence.line.delay-lifted")


def deadline(game: Game[Any], prompt: Prompt) -> int:
    """When its default answer is to be played, if a player's seat has its character; or 0 for never."""
    if prompt.owner == GM or not prompt.question.has_default or not (delay := game.lookup(AnswerDelay, DELAY_ID)):
        return 0
    postponed = game.lookup(Postponement, _id_for(prompt))
    if (postponed and postponed.for_good) or not game.lookup(Character, prompt.owner):
        return 0
    return max(prompt.since, delay.since, postponed.since if postponed else 0) + delay.seconds


def deadline_seen(view: Viewpoint, id: Id) -> int:
    """Only those who may answer are told, since not every kind of question has one."""
    game = unfiltered(view)
    prompt = game.lookup(Prompt, id)
    return deadline(game, prompt) if prompt and view.seat.plays(prompt.owner) else 0


def postpone(game: Game[Any], prompts: Iterable[Prompt], since: int, *, for_good: bool = False) -> None:
    game.remove(*(each for each in game.find(Postponement) if not game.lookup(Prompt, each.prompt)))
    for prompt in prompts:
        game.put(Postponement(id=_id_for(prompt), prompt=prompt.id, since=since, for_good=for_good))


def restart_reopened(game: Game[Any]) -> None:
    """A prompt that an undo brings back has its whole delay again, or its default would be played at once."""
    reopened = [each for id, each in game.changes.items() if isinstance(each, Prompt) and not game.ledger.get(id)]
    if timed := [prompt for prompt in reopened if deadline(game, prompt)]:
        postpone(game, timed, game.occasion.wall)


def _id_for(prompt: Prompt) -> Id:
    return f"postponed-{prompt.id}"
