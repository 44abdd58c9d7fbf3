"""The picture under the map. Only its pixels are kept, so nothing else in the file reaches a player."""

import secrets

from django.http import Http404, HttpResponse

from paravent.store.database.locks import writing
from paravent.store.models import Picture
from paravent.systems.cyber.battle_map.terrain import SetPlan
from paravent.systems.cyber.square_names import MAP_ID
from paravent.systems.cyber.views import MapView
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.forms.submission import send
from paravent.web.games.cyber.battle_map.resizing import MOST_MEGABYTES, redrawn
from paravent.web.rendering.responses import words


@gm_only
def upload(visit: Visit) -> HttpResponse:
    file = visit.request.FILES.get("picture")
    if file is None:
        return visit.render("cyber/upload.html", megabytes=MOST_MEGABYTES)
    try:
        kept = Picture(id=secrets.token_hex(12), campaign=visit.campaign, data=redrawn(file.read()))
        with writing(visit.campaign):
            kept.save(force_insert=True)
            return send(visit, SetPlan(plan=kept.id), visit.url("table"))
    except Refusal as refusal:
        return visit.render("cyber/upload.html", 422, megabytes=MOST_MEGABYTES, cause=words(refusal.message))


@seated
def picture(visit: Visit, id: str) -> HttpResponse:
    shown = Picture.objects.filter(campaign=visit.campaign, id=id).first()
    ground = visit.view.get(MapView, MAP_ID)
    if not (shown and ground and id == ground.plan):
        raise Http404
    return HttpResponse(
        bytes(shown.data), content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"}
    )
