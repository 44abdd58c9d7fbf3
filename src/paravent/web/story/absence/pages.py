"""What `owed.js` asks for, the page of its settings, and the way back to a permanent link."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.text import Truncator

from paravent.engine.play.timers import UNITS, duration
from paravent.engine.secrets.owed import Owing
from paravent.story.absence.delay import DELAY_ID, DelayView, SetAnswerDelay
from paravent.web.auth.logins import forget_destination, log_in_first, seat_in
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import words

_MOST_LISTED = 20
_LONGEST = 200  # characters


def owed_state(visit: Visit) -> dict[str, Any]:
    """The latest come last, and are the ones that a long list keeps."""
    owed = sorted(visit.owed.items(), key=lambda item: item[1].since)
    return {
        "digest": visit.owed_digest,
        "title": f"({len(owed)}) {_label(visit, owed[0][1])}" if owed else "",
        "items": [
            {"key": owing.key, "mark": mark, "text": _notification(visit, owing)}
            for mark, owing in owed[-_MOST_LISTED:]
        ],
    }


def _notification(visit: Visit, owing: Owing) -> str:
    """At a live-action event others stand by the screen, and a question may name a hacker."""
    return _label(visit, owing) if visit.system.live_action else Truncator(words(owing.text)).chars(_LONGEST)


def _label(visit: Visit, owing: Owing) -> str:
    return words(visit.system.actions[owing.prompt.question].title() if owing.prompt else owing.text).removesuffix(".")


@seated
def owed(visit: Visit) -> HttpResponse:
    return JsonResponse(owed_state(visit))


@seated
def alerts(visit: Visit) -> HttpResponse:
    delay = visit.view.get(DelayView, DELAY_ID)
    days, minutes = divmod(delay.seconds // 60 if delay else 0, UNITS["days"] // 60)
    form = visit.url(
        "do", SetAnswerDelay.do, days=days, hours=minutes // 60, minutes=minutes % 60, next=visit.request.path
    )
    return visit.render("story/absence/alerts.html", delay=delay and duration(delay.seconds), delay_form=form)


def back_to_link(request: HttpRequest, campaign: str, entry: str) -> HttpResponse:
    """Whoever has no seat yet comes back here once they have one."""
    if seat_in(request, campaign) is None:
        return log_in_first(request, "link")
    return forget_destination(redirect("permalink", entry))
