"""The reply that carries a stored file, once its view has checked that the seat may open it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header

from paravent.store.files.pdf import is_pdf
from paravent.store.models import Campaign, StoredFile

_HEADERS = {
    # The browser asks each time whether this seat may still have it, and never gives it to another login.
    "Cache-Control": "private, no-cache",
    "Vary": "Cookie",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_NO_SCRIPT = "default-src 'none'; frame-ancestors 'none'; sandbox"


def file_response(request: HttpRequest, campaign: Campaign, id: str, title: str = "") -> HttpResponse:
    """With `?small`, a picture's thumbnail."""
    column = "thumbnail" if "small" in request.GET else "data"
    tag = f'"{id}-{column}"'  # the bytes under an id never change
    response = get_conditional_response(request, etag=tag) or _whole(campaign, id, column, title)
    for name, value in (_HEADERS | {"ETag": tag}).items():
        response[name] = value
    return response


def _whole(campaign: Campaign, id: str, column: str, title: str) -> HttpResponse:
    stored = StoredFile.objects.filter(campaign=campaign, id=id).values_list(column, flat=True).first()
    if stored is None:
        raise Http404
    if not is_pdf(data := bytes(stored)):
        return HttpResponse(data, "image/webp", headers={"Content-Length": len(data)})
    # It is handed to the device's own reader, so nothing in it runs among our pages.
    saved_as = content_disposition_header(as_attachment=True, filename=f"{title or id}.pdf")
    headers = {"Content-Disposition": saved_as, "Content-Length": len(data), "Content-Security-Policy": _NO_SCRIPT}
    return HttpResponse(data, "application/pdf", headers=headers)
