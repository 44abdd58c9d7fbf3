"""The same question, with something changed."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from paravent.engine.builtin.house_edits import SetHouse
from paravent.engine.builtin.sheet_edits import CloneSheet, RemoveSheet
from paravent.engine.forecast.forecasters import Forecaster
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import describe
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Game
from paravent.engine.play.prompts import CancelPrompt
from paravent.engine.play.runner import run_to_the_end
from paravent.odds.counting.sampling import Drawing
from paravent.odds.fights.questions import Question
from paravent.text.message import Refusal

_MOST_PROMPTS = 100


@dataclass(frozen=True)
class WhatIf:
    more: Id = ""  # whose double joins in
    less: Id = ""
    armed: Id = ""
    arm: str = ""
    flip: str = ""  # a switch of the house rules


def varied(question: Question, forecaster: Forecaster, change: WhatIf) -> Question:
    """Raises the refusal of a change that the rules do not allow."""
    game, field = question.game(question.draw(Drawing()), Drawing()), forecaster.arms_field
    if change.flip:
        run_to_the_end(game, SetHouse(values={change.flip: not getattr(game.house, change.flip)}))
    if change.armed and change.arm:
        sheet = game.get(Sheet, change.armed)
        game.update(sheet, **{field: (change.arm, *(each for each in getattr(sheet, field) if each != change.arm))})
    added = (_double(game, forecaster, change.more),) if change.more else ()
    if change.less:
        if not isinstance(question.subject, Action):
            _stop_waiting(game, forecaster)
        run_to_the_end(game, RemoveSheet(target=change.less))
    question = replace(question, worlds=[(game.changes, 1.0)])
    if not (isinstance(question.subject, Action) and forecaster.cast_field):
        return replace(question, newcomers=added)
    named = {name: value for name, value in question.subject if name in describe(type(question.subject))}
    named[forecaster.cast_field] = (*(each.id for each in forecaster.cast), *added)
    kept = {name: _without(value, change.less) for name, value in named.items()}
    return replace(question, subject=question.subject.read(kept))


def _double(game: Game[Any], forecaster: Forecaster, id: Id) -> Id:
    run_to_the_end(game, CloneSheet(target=id))
    double = game.find(type(game.get(Sheet, id)))[-1].id
    forecaster.fit_double(game, id, double)
    return double


def _stop_waiting(game: Game[Any], forecaster: Forecaster) -> None:
    """Nobody may leave in the middle of an attack, so it is called off."""
    for _ in range(_MOST_PROMPTS):
        if prompts := forecaster.awaited(game):
            run_to_the_end(game, CancelPrompt(prompt=prompts[0].id))


def _without(value: Any, id: Id) -> Any:
    return tuple(each for each in value if each != id) if isinstance(value, tuple) else value


def afresh(question: Question) -> Question:
    """A fight that is only prepared may be about people who are busy in another: that one is taken to be over."""
    game, kind = question.game({}, Drawing()), question.kind
    wanted = set(getattr(question.subject, kind.cast_field))
    for fight in game.find(kind.kind, "running"):
        forecaster = kind(game, fight.id, question.tactics)
        if not wanted or wanted & {each.id for each in forecaster.cast}:
            with suppress(Refusal):
                _stop_waiting(game, forecaster)
                run_to_the_end(game, game.system.command("end_fight").read({"fight": fight.id}))
    return replace(question, worlds=[(game.changes, 1.0)])
