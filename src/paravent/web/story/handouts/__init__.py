"""Uploads, and what players are shown."""

from django.urls import path

from paravent.web.story.handouts import files, folder, showing

URLS = [
    path("upload", files.upload, name="upload"),
    path("files/<slug:id>", files.file, name="file"),
    path("handouts", folder.folder, name="handouts"),
    path("handouts/unseen", folder.unseen, name="unseen-handouts"),
    path("handouts/<slug:id>", showing.handout, name="handout"),
]
