"""The page that takes a map's file, and tells how far its preparation has come."""

import shutil
from pathlib import PurePath
from tempfile import TemporaryFile

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from paravent.engine.model.fields import tidy
from paravent.maps.files import limits
from paravent.maps.files.prepared import Report
from paravent.store.files import map_jobs, maps
from paravent.store.models import NAME_LENGTH
from paravent.story.map_pictures.picture import MapPictureView
from paravent.text.files import refusing
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.maps.lookups import known_maps, optional_map
from paravent.web.rendering.responses import go_to, or_404, say, words


@gm_only
def page(visit: Visit, id: str = "") -> HttpResponse:
    """With a map, a plain picture goes under it."""
    map = optional_map(visit, id or visit.request.GET.get("map", ""))
    pictures, used = visit.view.find(MapPictureView), {each.plan for each in known_maps(visit)}
    under_way = map_jobs.unfinished(visit.seat.id)
    return visit.render(
        "maps/files/import.html",
        map=map,
        present=next((each for each in pictures if map and map.plan in each.plans and each.can_align), None),
        unused=[each for each in reversed(pictures) if used.isdisjoint(each.plans)],
        under_way=visit.url("map-progress", under_way[-1].id) if under_way else "",
        limits=limits,
    )


@require_POST
@gm_only
def upload(visit: Visit) -> HttpResponse:
    map, sent = optional_map(visit, visit.request.POST.get("map", "")), visit.request.FILES.get("file")
    name = name_from(PurePath((sent and sent.name) or "").stem)

    def work(report: Report) -> str:
        with copy:
            kept = maps.keep_map_file(visit.seat, copy, name, report)
        if kept.map:
            return visit.url("map-editor", kept.map)
        return visit.url("map-alignment", kept.picture, **({"map": map.id} if map else {}))

    try:
        limits.require_weight((sent and sent.size) or 0)
        assert sent
        with refusing("map-file.refused.unwritable"):
            copy = TemporaryFile()  # noqa: SIM115 (it outlasts the request)
            shutil.copyfileobj(sent, copy)
            copy.seek(0)
        return state_of(visit, map_jobs.start(visit.seat.id, work))
    except Refusal as refusal:
        return refused(words(refusal.message))


def name_from(text: str) -> str:
    return " ".join(tidy(text).replace("_", " ").split())[:NAME_LENGTH].strip() or say("page.map-files.untitled")


@gm_only
def progress(visit: Visit, id: str) -> HttpResponse:
    return state_of(visit, or_404(map_jobs.find(visit.seat.id, id)))


def state_of(visit: Visit, job: map_jobs.Job) -> HttpResponse:
    if job.failure:
        return refused(words(job.failure))
    return JsonResponse({"progress": visit.url("map-progress", job.id), "share": job.share, "next": job.next_page})


def refused(cause: str) -> HttpResponse:
    return JsonResponse({"error": cause}, status=422)


@require_POST
@gm_only
def delete(visit: Visit, id: str) -> HttpResponse:
    if visit.view.get(MapPictureView, id):  # a second tap finds it gone
        maps.delete_picture(visit.seat, id)
    return go_to(visit.request, visit.url("map-import"))
