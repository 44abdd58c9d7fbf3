"""The page on which a portrait is cropped, and its picture on the way in and out."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from paravent.store.files.pictures import redrawn
from paravent.store.files.portraits import keep_portrait
from paravent.store.files.uploads import content_of
from paravent.story.creation.draft import DraftView
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.files import file_response
from paravent.web.rendering.responses import or_404, say, way_back, words

# Long enough for live updates to ask nothing. The reply varies with the cookie, which changes with the seat.
_CACHED = "private, max-age=600"


def _subject(visit: Visit, id: str) -> str:
    """Whose portrait this seat may choose. A character in the making may be accepted while it is being cropped."""
    if (draft := visit.view.get(DraftView, id)) and draft.character:
        id = draft.character
    or_404(visit.portraits.name_of(id) or None)
    if not visit.portraits.may_choose(id):
        raise PermissionDenied(say("engine.not-yours"))
    return id


def _refused(refusal: Refusal) -> HttpResponse:
    """A PDF is no use here, so the words that offer one are not used."""
    is_unreadable = refusal.message.key == "file.refused.unreadable"
    cause = say("page.portraits.unreadable") if is_unreadable else words(refusal.message)
    return JsonResponse({"error": cause}, status=422)


@seated
def choose(visit: Visit, id: str) -> HttpResponse:
    id = _subject(visit, id)
    name, has_picture = visit.portraits.name_of(id), bool(visit.portraits.read_alone(id))
    back = way_back(visit.request, visit.url("sheet", id))
    return visit.render("story/portraits/choose.html", id=id, name=name, has_picture=has_picture, back=back)


@require_POST
@seated
def upload(visit: Visit, id: str) -> HttpResponse:
    id = _subject(visit, id)
    try:
        keep_portrait(visit.seat, id, content_of(visit.request.FILES.get("file")))
    except Refusal as refusal:
        return _refused(refusal)
    return HttpResponse(status=204)


@require_POST
@seated
def readable(visit: Visit, id: str) -> HttpResponse:
    """Redraws a photograph that the sender's browser cannot show, for them to crop. Nothing is kept."""
    _subject(visit, id)
    try:
        return HttpResponse(redrawn(content_of(visit.request.FILES.get("file"))).picture, "image/webp")
    except Refusal as refusal:
        return _refused(refusal)


@seated
def picture(visit: Visit, id: str, file: str) -> HttpResponse:
    """The address names the character, since a hidden one may share its file with a clone in plain sight."""
    if visit.portraits.read_alone(id) != file:
        raise Http404
    response = file_response(visit.request, visit.campaign, file)
    response["Cache-Control"] = _CACHED
    return response
