"""What each spend is worth in a chase, from what the seat knows."""

from functools import partial

from django.http import Http404, HttpResponse

from paravent.odds.counting.best_choice import advice
from paravent.systems.gumshoe.chases.chase_odds import spending
from paravent.systems.gumshoe.house import House
from paravent.systems.gumshoe.views import ChaseView, FighterView
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import words
from paravent.web.table.odds_jobs import QUICK, submit

_RIVAL_SPENDS = (0, 2)


@seated
def chase_advice(visit: Visit, chase: str, actor: str) -> HttpResponse:
    view = visit.view.get(ChaseView, chase)
    if not (view and not view.outcome and actor in (view.runner, view.pursuer) and visit.view.seat.plays(actor)):
        raise Http404
    rival = visit.view.get(FighterView, view.pursuer if actor == view.runner else view.runner)
    rival_known = rival is not None and "pools" in rival
    try:
        dilemmas = [spending(visit.view, chase, actor, spend, rival_known=rival_known) for spend in _RIVAL_SPENDS]
        job = submit(visit, QUICK, partial(advice, dilemmas))
    except Refusal as refusal:
        return visit.render("gumshoe/advice.html", cause=words(refusal.message))
    waiting = not job.done  # read first: a page that stops asking must hold the result
    columns = job.latest or []
    rows = [
        (spend, [(column[spend], column[spend] == max(column.values())) for column in columns])
        for spend in (columns[0] if columns else ())
    ]
    return visit.render(
        "gumshoe/advice.html",
        waiting=waiting,
        cause=job.failure and words(job.failure),
        rows=rows,
        rival=rival,
        rival_spends=_RIVAL_SPENDS,
        flees=actor == view.runner,
        assumed=None if rival_known else visit.view.house(House).assumed_athletics,
    )
