"""The page on which a game master says where the squares lie on a plain picture."""

from django import forms
from django.http import Http404, HttpResponse

from paravent.maps.files.grids import Grid, grid_in_name, likely_grid
from paravent.maps.files.prepared import Report
from paravent.maps.squares import MOST_SQUARES
from paravent.store.files import map_jobs, maps
from paravent.store.models import NAME_LENGTH
from paravent.story.map_pictures.picture import MapPictureView
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.maps.files.importing import name_from, refused, state_of
from paravent.web.maps.lookups import MapView, known_maps, optional_map
from paravent.web.rendering.responses import or_404, say, say_lazily, words

_FURTHEST = 30_000  # pixels
_MOST_OVERHANG = 2  # squares past an edge of the picture


def _pixels(label: str, least: float) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=_FURTHEST)


class GridForm(forms.Form):
    name = forms.CharField(label=say_lazily("page.map-files.name"), max_length=NAME_LENGTH, required=False)
    columns = forms.IntegerField(label=say_lazily("page.map-files.columns"), min_value=2, max_value=MOST_SQUARES)
    rows = forms.IntegerField(label=say_lazily("page.map-files.rows"), min_value=2, max_value=MOST_SQUARES)
    square_width = _pixels(say_lazily("page.map-files.square-width"), 1)
    square_height = _pixels(say_lazily("page.map-files.square-height"), 1)
    left = _pixels(say_lazily("page.map-files.left"), -_FURTHEST)
    top = _pixels(say_lazily("page.map-files.top"), -_FURTHEST)

    def grid(self) -> Grid:
        typed = self.cleaned_data
        lengths = typed["columns"] * typed["square_width"], typed["rows"] * typed["square_height"]
        return Grid(typed["columns"], typed["rows"], *map(round, (typed["left"], typed["top"], *lengths)))


def _figures(grid: Grid) -> dict[str, float]:
    squares = {"square_width": round(grid.width / grid.columns, 3), "square_height": round(grid.height / grid.rows, 3)}
    return grid._asdict() | squares


def _plain_picture(visit: Visit, id: str) -> MapPictureView:
    picture = visit.view.get(MapPictureView, id)
    if not (picture and picture.can_align):
        raise Http404
    return picture


def _first_guess(picture: MapPictureView, map: MapView | None) -> Grid:
    size = picture.width, picture.height
    if map and map.plan in picture.plans:
        return Grid(*picture.grids[picture.plans.index(map.plan)])
    if picture.grids and not map:
        return Grid(*picture.grids[-1])
    return grid_in_name(picture.title, size) or (
        Grid.stretched(map.width, map.height, size) if map else likely_grid(size)
    )


def _overhangs(grid: Grid, picture: MapPictureView) -> bool:
    across = max(-grid.left, grid.left + grid.width - picture.width) * grid.columns / grid.width
    down = max(-grid.top, grid.top + grid.height - picture.height) * grid.rows / grid.height
    return max(across, down) > _MOST_OVERHANG or grid.width * grid.height > 4 * picture.width * picture.height


@gm_only
def page(visit: Visit, id: str) -> HttpResponse:
    picture = _plain_picture(visit, id)
    # Coming back to this page aligns the same map again, and makes no other.
    showing_it = (each for each in known_maps(visit) if each.plan in picture.plans)
    map = optional_map(visit, visit.request.GET.get("map", "")) or next(showing_it, None)
    if visit.request.method == "POST":
        return _align(visit, picture, map.id if map else "")
    form = GridForm(initial={"name": picture.title} | _figures(_first_guess(picture, map)), label_suffix="")
    return visit.render("maps/files/alignment.html", picture=picture, map=map, form=form, most=MOST_SQUARES)


def _align(visit: Visit, picture: MapPictureView, map: str) -> HttpResponse:
    form = GridForm(visit.request.POST)
    if faulty := next((field for field in form if field.errors), None):
        return refused(say("page.map-files.bad-figure", field=str(faulty.label), most=MOST_SQUARES))
    grid, name = form.grid(), name_from(form.cleaned_data["name"] or picture.title)
    if _overhangs(grid, picture):
        return refused(say("page.map-files.off-picture"))

    def work(report: Report) -> str:
        return visit.url("map-editor", maps.align(visit.seat, picture.id, grid, name, map, report).map)

    try:
        return state_of(visit, map_jobs.start(visit.seat.id, work))
    except Refusal as refusal:
        return refused(words(refusal.message))


@gm_only
def preview(visit: Visit, id: str) -> HttpResponse:
    return HttpResponse(or_404(maps.preview_of(visit.campaign, _plain_picture(visit, id).id)), "image/jpeg")
