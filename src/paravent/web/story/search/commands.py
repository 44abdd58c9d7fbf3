"""What the command box finds: the seat's pages, the sheets that it knows of, and the forms of its actions."""

from django.http import HttpResponse

from paravent.engine.model.base import label
from paravent.engine.model.fields import KEY_LENGTH, FieldSpec, describe
from paravent.engine.play.actions import Action
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import words


def _can_be_filled_in(spec: FieldSpec) -> bool:
    """Nobody types a key, or raw data."""
    return spec.shape != "data" and not (spec.shape == "text" and spec.length == KEY_LENGTH)


def _has_own_form(visit: Visit, kind: type[Action]) -> bool:
    """Others are about one thing, such as a payment or a scene, and are reached from it. Writing has its own pages."""
    specs = describe(kind).values()
    if kind.permanent or not all(map(_can_be_filled_in, specs)):
        return False
    named = [spec.name for spec in specs if spec.required and spec.shape == "entity"]
    offer = visit.offer(kind)
    return all(offer.field(name).has_options for name in named)


@seated
def commands(visit: Visit) -> HttpResponse:
    actions = [(words(kind.title()), do) for do, kind in visit.view.commands().items() if _has_own_form(visit, kind)]
    others = {name: kind for name, kind in visit.system.sheets.items() if name != "character"}
    return visit.render(
        "story/search/commands.html",
        actions=sorted(actions, key=lambda action: alphabetical(action[0])),
        others=[(label(kind, "kinds", name), visit.view.all_shown(kind)) for name, kind in others.items()],
    )
