"""A campaign to and from a file."""

from tempfile import TemporaryFile

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import slugify

from paravent.store import admitting, exporting, importing
from paravent.text.message import Name, Refusal, message
from paravent.web.config import MAX_CAMPAIGN
from paravent.web.pages import words
from paravent.web.visit import Visit, gm_only

_UNPACKED_MEGABYTES = 200


@gm_only
def export(visit: Visit) -> HttpResponse:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    exporting.export(visit.campaign, file)
    file.seek(0)
    name = f"{slugify(visit.campaign.name) or 'campagne'}-{timezone.localdate()}{exporting.SUFFIX}"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")  # type: ignore[return-value]


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    context = {"megabytes": MAX_CAMPAIGN // 10**6}
    file = request.FILES.get("campaign")
    if file is None:
        return render(request, "accounts/import.html", context)
    assert isinstance(request.user, User)
    try:
        imported = importing.read(file, _UNPACKED_MEGABYTES)
        campaign = admitting.admit(imported, request.user)
    except Refusal as refusal:
        return render(request, "accounts/import.html", context | {"cause": words(refusal.message)}, status=422)
    done = message("export.imported", name=Name(campaign.name), count=len(imported.entries))
    return render(request, "accounts/import.html", {"done": done, "imported": campaign})
