"""The picture under the map. Only its pixels are kept, so nothing else in the file reaches a player."""

from django.http import Http404, HttpResponse

from paravent.engine.maps.names import MAP_ID
from paravent.engine.maps.preparing import SetPlan
from paravent.store.database.locks import writing
from paravent.store.files import uploads
from paravent.systems.cyber.views import MapView
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.forms.submission import send
from paravent.web.rendering.files import file_response
from paravent.web.rendering.responses import words


@gm_only
def upload(visit: Visit) -> HttpResponse:
    file = visit.request.FILES.get("picture")
    if file is None:
        return visit.render("cyber/upload.html")
    try:
        if (plan := uploads.checked(file)).media != "picture":
            raise Refusal("cyber.refused.not-a-picture")
        with writing(visit.campaign):
            return send(visit, SetPlan(plan=uploads.keep(visit.seat, plan)), visit.url("table"))
    except Refusal as refusal:
        return visit.render("cyber/upload.html", 422, cause=words(refusal.message))


@seated
def picture(visit: Visit, id: str) -> HttpResponse:
    ground = visit.view.get(MapView, MAP_ID)
    if not (ground and id == ground.plan):
        raise Http404
    return file_response(visit.request, visit.campaign, id)
