"""Tells a browser that had no reply whether its request went through."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from paravent.store.ledger import writing
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import key_of


@require_POST
@seated
def settle(visit: Visit) -> HttpResponse:
    result = writing.settle(visit.seat, key_of(visit.request))
    return visit.render(
        "settled.html",
        done=result is not None,
        post=result and visit.notice_of(result),
        label=visit.request.POST.get("label", ""),
    )
