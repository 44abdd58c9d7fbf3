"""Notes."""

from django.urls import path

from paravent.web.story.notes import reading, writing

URLS = [
    path("notes", reading.notes, name="notes"),
    path("notes/write", writing.new, name="new-note"),
    path("notes/preview", writing.preview, name="preview-note"),
    path("notes/<slug:id>", reading.note, name="note"),
    path("notes/<slug:id>/write", writing.edit, name="edit-note"),
    path("notes/<slug:id>/share", writing.share, name="share-note"),
    path("notes/<slug:id>/versions", reading.versions, name="note-versions"),
]
