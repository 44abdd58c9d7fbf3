"""The editor of a note, its preview, and the form that shares it."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, QueryDict
from django_htmx.http import trigger_client_event

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character, reader_key
from paravent.engine.model.fields import describe
from paravent.engine.model.views import CharacterView, SheetView
from paravent.store.ledger.reading import viewpoint_of
from paravent.store.ledger.writing import act
from paravent.story.notes.editing import MOST_CHARACTERS, MOST_TYPED, EditNote, WriteNote
from paravent.story.notes.note import NoteView, VersionView, WrittenView
from paravent.story.notes.sharing import NoteSharing, ShareNote
from paravent.story.passages import CLOSING, OPENING
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.name_lists import choosable
from paravent.web.forms.submission import done, form_page, posted
from paravent.web.rendering.responses import key_of, or_404, say
from paravent.web.story.notes.readers import as_a_player, readers_in_words
from paravent.web.story.notes.reading import tags_of

_SHARING = describe(NoteSharing)


@seated
def new(visit: Visit) -> HttpResponse:
    sharing = DeclaredForm(visit, visit.offer(WriteNote), posted(visit), only=_SHARING)
    if (form := posted(visit)) is None:
        return _editor(visit, None, None, sharing=sharing)
    entry = act(visit.seat, WriteNote.read(_typed(form) | sharing.values()), key_of(visit.request))
    newest = viewpoint_of(visit.seat).latest(NoteView, reader_key(visit.seat.role.author_key), 1)
    page = visit.url("note", newest[0].id) if newest else visit.url("notes")
    return trigger_client_event(done(visit, entry, page), "written", {"target": "body", "page": page})


@seated
def edit(visit: Visit, id: str) -> HttpResponse:
    if (form := posted(visit)) is not None:
        action = EditNote.read(_typed(form) | {"note": id, "base": form.get("base", "")})
        return done(visit, act(visit.seat, action, key_of(visit.request)), visit.url("note", id))
    note = or_404(visit.view.get(NoteView, id))
    if not note.editable:
        raise PermissionDenied(say("note.refused.read-only"))
    earlier = or_404(visit.view.get(VersionView, visit.request.GET["from"])) if "from" in visit.request.GET else None
    if earlier and earlier.note != id:
        raise Http404
    return _editor(visit, note, earlier or note, earlier=earlier, readers=readers_in_words(visit, note, 12))


def _typed(form: QueryDict) -> Data:
    return {name: str(form[name]).replace("\r\n", "\n") for name in ("name", "text", "tags") if name in form}


def _editor(visit: Visit, note: NoteView | None, start: WrittenView | None, **context: Any) -> HttpResponse:
    notes = visit.view.find(NoteView)
    characters = choosable(visit, CharacterView)
    others = (kind for name, kind in visit.system.sheets.items() if name != Character.kind)
    sheets = (*characters.rows, *(sheet for kind in others for sheet in visit.view.all_shown(kind)))
    names = {*(each.title for each in notes), *(sheet.shown["name"] for sheet in sheets if "name" in sheet)}
    return visit.render(
        "story/notes/editor.html",
        note=note,
        start=start,
        names=sorted((name for name in names if set(name).isdisjoint("[|]")), key=lambda n: (alphabetical(n), n)),
        is_partial=characters.is_partial,
        tags=tags_of(notes),
        limits={"stated": MOST_CHARACTERS, "typed": MOST_TYPED},
        marks={"opening": OPENING, "closing": CLOSING},
        **context,
    )


@seated
def preview(visit: Visit) -> HttpResponse:
    form = visit.request.POST
    text, note = _typed(form).get("text", ""), visit.view.get(NoteView, form.get("note", ""))
    saving = visit.offer(EditNote, note=note.id, text=text) if note else visit.offer(WriteNote, name="…", text=text)
    if saving.refusal:
        raise saving.refusal
    everyone, to = (note.everyone, note.to) if note else ("everyone" in form, form.getlist("to"))
    reader = as_a_player(visit, () if everyone else to or ()) if visit.seat.is_gm and "as_players" in form else None
    return visit.render("story/notes/preview.html", text=text, note=note, reader=reader)


@seated
def share(visit: Visit, id: str) -> HttpResponse:
    note = or_404(visit.view.get(NoteView, id))
    if note.to is None:
        raise PermissionDenied(say("note.refused.not-yours"))
    to = [each for each in note.to if visit.view.get(SheetView, each)]
    initial = {"everyone": note.everyone, "to": to, "readers_edit": note.readers_edit}
    form = DeclaredForm(visit, visit.offer(ShareNote, note=id), posted(visit), only=_SHARING, initial=initial)
    form.preamble = say("page.notes.share-help")

    def share_with(values: Data) -> ShareNote:
        return ShareNote.read(values | {"note": id})

    return form_page(visit, form, share_with, visit.url("note", id), "story/notes/share.html", title=note.title)
