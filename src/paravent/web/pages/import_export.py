"""A campaign to a file, from a file, and off the server."""

from tempfile import TemporaryFile

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from paravent.store.seats import seating
from paravent.store.transfer import exporting, importing, removing, saving_imports
from paravent.text.matching import fold
from paravent.text.message import Name, Refusal, message
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.hosting.django_settings import MAX_CAMPAIGN
from paravent.web.hosting.startup import backup_folder
from paravent.web.rendering.responses import problem, say, words

_MEMORY_MEGABYTES = 400
_BLOCK_BYTES = 256_000


@gm_only
def export(visit: Visit) -> HttpResponse:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    exporting.export(visit.campaign, file)
    file.seek(0)
    name = exporting.file_name(visit.campaign, str(timezone.localdate()))
    response = FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")
    response.block_size = _BLOCK_BYTES
    return response  # type: ignore[return-value]


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    context = {"megabytes": MAX_CAMPAIGN // 10**6}
    file = request.FILES.get("campaign")
    if file is None:
        return render(request, "accounts/import.html", context)
    assert isinstance(request.user, User)
    try:
        imported = importing.read(file, _MEMORY_MEGABYTES)
        campaign = saving_imports.admit(imported, request.user)
    except Refusal as refusal:
        return render(request, "accounts/import.html", context | {"cause": words(refusal.message)}, status=422)
    done = message("export.imported", name=Name(campaign.name), count=len(imported.entries))
    return render(request, "accounts/import.html", {"done": done, "notes": imported.notes, "imported": campaign})


@gm_only
def remove_campaign(visit: Visit) -> HttpResponse:
    request, campaign, page = visit.request, visit.campaign, "accounts/remove.html"
    if not seating.may_remove_campaign(visit.seat):
        return problem(request, say("page.problem.owner-only"), 403)
    if request.method != "POST":
        return visit.render(page)
    if fold(request.POST.get("name", "")) != fold(campaign.name):
        return visit.render(page, status=422, cause=say("page.campaign.wrong-name"))
    try:
        kept = removing.remove(campaign, backup_folder(settings.HOSTING))
    except Refusal as refusal:
        return visit.render(page, status=422, cause=words(refusal.message))
    return render(request, page, {"kept": kept.name})
