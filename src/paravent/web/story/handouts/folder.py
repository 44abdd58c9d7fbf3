"""All that a seat has been shown or has uploaded, and the dialog with what it has yet to see."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from paravent.store.ledger.handouts import mark_seen
from paravent.story.attachments import OwnAttachmentView, uploader_key
from paravent.story.handouts.room import FILE_MEGABYTES, GM_MEGABYTES, MEGABYTE, player_megabytes
from paravent.story.handouts.showing import HandoutView
from paravent.story.map_pictures.picture import MapPictureView
from paravent.web.auth.visit import Visit, seated
from paravent.web.story.handouts.items import Item, items_of

_IN_A_DIALOG = 10


@seated
def folder(visit: Visit) -> HttpResponse:
    seat = visit.view.seat
    files = visit.view.find(OwnAttachmentView, "" if seat.is_gm else uploader_key(seat.author_key))[::-1]
    binned = {file.id for file in files if file.binned}
    shown = [item for item in items_of(visit, visit.view.find(HandoutView)[::-1]) if item.view.id not in binned]
    listed = binned | {item.view.id for item in shown}
    room = GM_MEGABYTES if seat.is_gm else player_megabytes(visit.system)
    sizes = [file.size for file in files if not file.by_player]
    sizes += [picture.size for picture in visit.view.find(MapPictureView)]
    return visit.render(
        "story/handouts/folder.html",
        shown=shown,
        own=[Item(file) for file in files if file.id not in listed and not file.by_player],
        of_players=[Item(file) for file in files if file.id not in listed and file.by_player],
        binned=[Item(file) for file in files if file.binned],
        used=-(-sum(sizes) // MEGABYTE),
        room=room,
        largest=min(room, FILE_MEGABYTES),
    )


@require_POST
@seated
def unseen(visit: Visit) -> HttpResponse:
    """Notes those that were `seen`, and those taken back meanwhile. Gives the dialog's content, or nothing."""
    seen, waiting = visit.request.POST.getlist("seen"), visit.seat.unseen_handouts
    handouts = [each for id in waiting if id not in seen and (each := visit.view.get(HandoutView, id))]
    if gone := set(waiting) - {each.id for each in handouts}:
        mark_seen(visit.seat, gone)
    if not handouts:
        return HttpResponse(status=204)
    items = items_of(visit, reversed(handouts))
    more = len(items[_IN_A_DIALOG:])
    return visit.render("story/handouts/dialog.html", items=items[:_IN_A_DIALOG], more=more, handouts=handouts)
