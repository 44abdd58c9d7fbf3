"""The list of notes, a note, and its earlier versions."""

from django.http import HttpResponse

from paravent.story.notes.note import BinnedNoteView, NoteView, VersionView, version_key
from paravent.story.notes.sharing import may_share
from paravent.text.matching import alphabetical, fold
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import or_404
from paravent.web.story.notes.readers import as_a_player, readers_in_words


def tags_of(notes: list[NoteView]) -> list[str]:
    """Each in its first spelling."""
    spellings = {fold(tag): tag for note in reversed(notes) for tag in note.tags}
    return sorted(spellings.values(), key=alphabetical)


@seated
def notes(visit: Visit) -> HttpResponse:
    every, chosen = visit.view.find(NoteView), fold(visit.request.GET.get("tag", ""))
    listed = [note for note in every if not chosen or chosen in map(fold, note.tags)]
    listed.sort(key=lambda note: alphabetical(note.title))
    return visit.render(
        "story/notes/list.html",
        rows=[(note.id, note.title, " · ".join(note.tags), readers_in_words(visit, note, 3)) for note in listed],
        tags=[(tag, fold(tag) == chosen) for tag in tags_of(every)],
        chosen=chosen,
        binned=visit.view.find(BinnedNoteView),
    )


@seated
def note(visit: Visit, id: str) -> HttpResponse:
    if binned := visit.view.get(BinnedNoteView, id):
        return visit.render("story/notes/binned.html", note=binned)
    view = or_404(visit.view.get(NoteView, id))
    as_players = visit.seat.is_gm and visit.request.GET.get("as") == "players"
    is_own = view.to is not None
    return visit.render(
        "story/notes/note.html",
        note=view,
        version=visit.view.get(VersionView, view.version_id),
        readers=readers_in_words(visit, view, 12),
        reader=as_a_player(visit, () if view.everyone else view.to or ()) if as_players else None,
        is_own=is_own,
        may_share=is_own and may_share(visit.view.seat, visit.system),
    )


@seated
def versions(visit: Visit, id: str) -> HttpResponse:
    view = or_404(visit.view.get(NoteView, id))
    readable = {each.id: each for each in reversed(visit.view.find(VersionView, version_key(id)))}
    chosen = or_404(readable.get(visit.request.GET["at"])) if "at" in visit.request.GET else None
    return visit.render("story/notes/versions.html", note=view, versions=readable.values(), chosen=chosen)
