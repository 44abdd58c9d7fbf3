"""Portraits: choosing one, serving it, and the tag that draws it."""

from django.urls import path

from paravent.web.story.portraits import pages

URLS = [
    path("portraits/<slug:id>", pages.choose, name="choose-portrait"),
    path("portraits/<slug:id>/upload", pages.upload, name="upload-portrait"),
    path("portraits/<slug:id>/readable/upload", pages.readable, name="readable-picture"),
    path("portraits/<slug:id>/pictures/<slug:file>", pages.picture, name="portrait"),
]
