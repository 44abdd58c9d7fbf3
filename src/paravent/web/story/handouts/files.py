"""A file on its way in, and on its way out to those who may open it."""

from django.http import HttpResponse, JsonResponse

from paravent.store.files import uploads
from paravent.story.attachments import AttachmentView
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.files import file_response
from paravent.web.rendering.responses import or_404, words


@seated
def upload(visit: Visit) -> HttpResponse:
    """The `title` that it answers may go in any text. The `name` is for the sender alone."""
    sent = visit.request.FILES.get("file")
    try:
        id = uploads.keep(visit.seat, uploads.checked(sent))
    except Refusal as refusal:
        return JsonResponse({"error": words(refusal.message)}, status=422)
    kept = or_404(visit.view.get(AttachmentView, id))
    return JsonResponse({"id": id, "title": kept.public_title, "name": kept.title, "media": kept.media})


@seated
def file(visit: Visit, id: str) -> HttpResponse:
    return file_response(visit.request, visit.campaign, id, or_404(visit.view.get(AttachmentView, id)).title)
