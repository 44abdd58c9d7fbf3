"""A fight or a chase that has not started, from the form that would start it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import QueryDict

from paravent.engine.combat.rounds import Battle
from paravent.engine.forecast.encounters import Encounter
from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.seats import Id
from paravent.engine.play.game import Game
from paravent.engine.play.ledger import MemoryLedger
from paravent.odds.counting.sampling import Drawing
from paravent.odds.fights.questions import Question
from paravent.odds.fights.what_if import afresh
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit
from paravent.web.forms.controls import listing
from paravent.web.forms.declared import DeclaredForm

CAST_CHOSEN = "cast-chosen"  # sent by the page itself, where no tick then means nobody


def start_form(visit: Visit, question: Question) -> DeclaredForm:
    """Asked about nobody, it takes those whom the players can see, and the hidden if there is no other opposition."""
    kind, query = question.kind, visit.request.GET.copy()
    if kind.cast_field and not {kind.cast_field, CAST_CHOSEN} & query.keys():
        query.setlist(kind.cast_field, _usual_cast(question))
    return _fitted(visit, kind, query)


def _usual_cast(question: Question) -> list[Id]:
    seen = [each.id for each in _everybody(question) if not each.is_hidden]
    cast = with_opposition(question, seen)
    return cast if _has_two_sides(question, cast) else []


def with_opposition(question: Question, cast: list[Id]) -> list[Id]:
    """Nobody means the team to fight itself when its foes are only hidden."""
    if _has_two_sides(question, cast):
        return cast
    wider = list(dict.fromkeys((*cast, *(each.id for each in _everybody(question) if each.is_hidden))))
    return wider if _has_two_sides(question, wider) else cast


def _has_two_sides(question: Question, cast: list[Id]) -> bool:
    if not cast:
        return False
    with suppress(Refusal):
        asked = afresh(replace(question, subject=question.kind.start.read({question.kind.cast_field: cast})))
        return not is_brawl(*asked.begin(asked.draw(Drawing()), Drawing()))
    return False


def is_brawl(game: Game[Any], encounter: Encounter) -> bool:
    fight = game.lookup(Battle, encounter.id)
    return bool(fight and fight.free_for_all)


def _everybody(question: Question) -> list[Sheet]:
    """Those whom the game would put in a fight if nobody were hidden."""
    game = question.game({})
    in_sight = (
        each.changed({"hidden": False}) if isinstance(each, Character) else each for each in question.kind.world(game)
    )
    with suppress(Refusal):
        cast = afresh(replace(question, ledger=MemoryLedger(in_sight), subject=question.kind.start())).example().cast
        return [game.get(Sheet, each.id) for each in cast]
    return []


def _fitted(visit: Visit, kind: type[Encounter], query: QueryDict) -> DeclaredForm:
    form = DeclaredForm(visit, visit.offer(kind.start), query)
    form.specs = dict(sorted(form.specs.items(), key=lambda item: not item[1].required))
    visit.screens.fit_form(visit, kind.start.do, form)  # TEMPORARY
    # The real form leaves out whoever is already fighting, but they may be asked about.
    lists = [name for name, spec in form.specs.items() if spec.many and spec.target in visit.system.sheets]
    for name in lists:
        offered = form.offer.field(name)
        form.fields[name].widget.choices = listing(offered, [option.value for option in offered.options])
    form.drop("name")
    form.folded = [name for name in lists if name != kind.cast_field]
    return form


def is_filled(form: DeclaredForm, kind: type[Encounter]) -> bool:
    return all(form.data.get(name) for name, spec in form.specs.items() if spec.required or name == kind.cast_field)


def prepared(question: Question, form: DeclaredForm) -> Question:
    question = replace(question, subject=question.kind.start.read(form.values()))
    return afresh(question) if question.kind.cast_field else question
