"""What the command box finds: the seat's pages, the sheets that it knows of, and the forms of its actions."""

from collections.abc import Iterator

from django.http import HttpResponse

from paravent.engine.model.base import label
from paravent.engine.model.fields import KEY_LENGTH, FieldSpec, describe
from paravent.engine.model.views import CharacterView
from paravent.engine.play.actions import Action
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.name_lists import TYPED, choosable
from paravent.web.rendering.responses import words

# By the name of a route, the actions common to all games that are begun on that page.
_BEGUN_ON = {
    "table": (
        *("answer", "answer_by_default", "nudge", "cancel_prompt", "release_timer", "give_up_dice"),
        *("accept_character", "send_back_character"),
    ),
    "alerts": ("set_answer_delay",),
    "journal": (
        *("undo", "redo", "correct", "pin_entry", "unpin_entry"),
        *("say", "edit_message", "withdraw_message", "restore_message"),
    ),
    "sheets": ("create", "edit", "clone", "remove", "remove_portrait"),
    "house": ("set_house", "set_row", "delete_row"),
    "map-import": ("import_map", "set_plan"),
    "library": ("use_house_rules", "bring_in"),
    "new-note": ("write_note",),
    "notes": ("edit_note", "share_note", "delete_note", "restore_note"),
    "handouts": ("show", "take_back", "retitle_file", "bin_file", "restore_file", "delete_file"),
    "scenes": (
        *("open_scene", "close_scene", "post_scene_text"),
        *("edit_scene", "move_scene", "bin_scene", "restore_scene"),
    ),
    "board-add": ("add_card",),
    "board": ("move_card", "edit_card", "tie_thread", "label_thread", "take_off_board"),
    "board-taken-off": ("put_back_on_board",),
    "evenings": (
        *("publish_recap", "withdraw_recap", "title_evening", "write_in_recap", "reword_in_recap", "keep_wording"),
        *("use_drafted_wording", "remove_from_recap", "put_back_in_recap", "move_in_recap"),
    ),
}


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


def _actions(visit: Visit) -> Iterator[tuple[str, str]]:
    """The title of each, with the address of its form or, for a game master, of the page where it is begun."""
    routes = {do: route for pages in (_BEGUN_ON, visit.screens.begun_on) for route in pages for do in pages[route]}
    for do, kind in visit.view.commands().items():
        if _has_own_form(visit, kind):
            yield words(kind.title()), visit.url("do", do)
        elif visit.seat.is_gm and do in routes:
            yield words(kind.title()), visit.url(routes[do])


@seated
def commands(visit: Visit) -> HttpResponse:
    characters = choosable(visit, CharacterView)
    if TYPED in visit.request.GET:  # the box has all the rest
        return visit.render("story/search/command_characters.html", characters=characters)
    others = {name: kind for name, kind in visit.system.sheets.items() if name != "character"}
    return visit.render(
        "story/search/commands.html",
        characters=characters,
        actions=sorted(_actions(visit), key=lambda action: alphabetical(action[0])),
        others=[(label(kind, "kinds", name), visit.view.all_shown(kind)) for name, kind in others.items()],
    )
