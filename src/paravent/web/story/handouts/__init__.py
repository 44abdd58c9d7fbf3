"""Uploads, and what players are shown."""

from django.urls import path

from paravent.web.story.handouts import files

URLS = [
    path("upload", files.upload, name="upload"),
    path("files/<slug:id>", files.file, name="file"),
]
