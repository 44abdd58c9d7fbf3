"""What each spend is worth in a chase, from what the seat knows."""

from functools import partial

from django.http import Http404, HttpResponse

from paravent.engine.play.game import Game as AnyGame
from paravent.engine.play.game import Occasion
from paravent.engine.secrets.known_world import KnownWorld
from paravent.odds.counting.best_choice import advice
from paravent.systems.gumshoe.chases.lead import Chase
from paravent.systems.gumshoe.chases.spend_advice import spending
from paravent.systems.gumshoe.house import Game
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import words
from paravent.web.table.odds_jobs import QUICK, submit

_RIVAL_SPENDS = (0, 2)


@seated
def chase_advice(visit: Visit, chase: str, actor: str) -> HttpResponse:
    view = visit.view
    known = AnyGame(visit.system, KnownWorld(view), Occasion(view.seat)).lookup(Chase, chase)
    if not (known and not known.outcome and actor in (known.runner, known.pursuer) and view.seat.plays(actor)):
        raise Http404
    rival = view.old_get(known.rival(actor)) or {}

    def scratch() -> Game:
        return AnyGame(visit.system, KnownWorld(view), Occasion(view.seat))

    try:
        dilemmas = [spending(scratch(), known, actor, spend, rival_known="pools" in rival) for spend in _RIVAL_SPENDS]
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
        flees=actor == known.runner,
        assumed=None if "pools" in rival else view.game.house.assumed_athletics,
    )
