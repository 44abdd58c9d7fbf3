"""The odds shown beside a button."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpResponse

from paravent.engine.model.base import label
from paravent.engine.model.fields import describe
from paravent.engine.model.views import CharacterView
from paravent.engine.play.actions import Action
from paravent.odds.counting.outcomes import Odds
from paravent.odds.preview import quick_preview, subject_of
from paravent.odds.worker.jobs import Job
from paravent.text.message import Refusal
from paravent.web.auth.seat_context import SeatContext
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import words
from paravent.web.screens import Stakes
from paravent.web.table.odds_jobs import QUICK, job_of, submit


@dataclass(frozen=True)
class Chances:
    stakes: Sequence[tuple[float, str]] = ()
    risks: Sequence[tuple[float, str]] = ()
    estimated: bool = False  # stand-ins took the place of secrets
    margin: float = 0  # above zero when simulated
    awaited: str = ""  # while another process works them out, where to ask again


def chances(visit: SeatContext, action: Action) -> Chances | None:
    """None where there is nothing to say, or nothing that this seat may know."""
    subject = subject_of(visit.view, action)
    try:
        odds = quick_preview(visit.view, action)
        if isinstance(odds, Odds):
            return _worded(visit, subject, odds)
        return _of_job(visit, submit(visit, QUICK, odds, subject))
    except Refusal:
        return None


@seated
def awaited_chances(visit: Visit, id: str) -> HttpResponse:
    return visit.render("chances.html", chances=_of_job(visit, job_of(visit, QUICK, id)))


def _of_job(visit: SeatContext, job: Job) -> Chances | None:
    if not job.done:
        return Chances(awaited=visit.url("chances", job.id))
    return _worded(visit, job.notes, job.latest) if isinstance(job.latest, Odds) else None


def _worded(visit: SeatContext, subject: Action, odds: Odds) -> Chances | None:
    declared = visit.screens.stakes.get(subject.do, Stakes(sorted(odds.outcomes)))

    def chance(stake: str) -> tuple[float, str]:
        wording = label(type(subject), "stake", stake, declared.worded_as or subject.do)
        return float(odds.outcomes.get(stake, 0)), words(wording)

    victims = (visit.view.get(CharacterView, getattr(subject, name, "")) for name in declared.victim)
    shown = declared.if_down if declared.if_down and any(each and each.down for each in victims) else declared.shown
    risks = [chance(stake) for stake in declared.risks if odds.outcomes.get(stake)]
    return Chances([*map(chance, shown)], risks, is_estimate(visit, subject), odds.margin) if odds.outcomes else None


def is_estimate(visit: SeatContext, action: Action) -> bool:
    """Whether stand-ins may have taken the place of someone's figures. It must not depend on what those are."""
    view, action = visit.view, subject_of(visit.view, action)
    specs = (spec for spec in describe(type(action)).values() if spec.shape == "entity")
    named = [id for spec in specs for id in spec.items(getattr(action, spec.name))]
    declared = visit.screens.stakes.get(action.do, Stakes())
    named += declared.rivals(view, getattr(action, "actor", "")) if declared.rivals else ()
    others = [sheet for id in named if not view.seat.plays(id) and (sheet := view.get(CharacterView, id))]
    return any(declared.rests_on not in sheet for sheet in others)
