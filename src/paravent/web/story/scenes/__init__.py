"""Preparing and playing scenes."""

from django.urls import path

from paravent.web.story.scenes import pages

URLS = [
    path("scenes", pages.scenes, name="scenes"),
    path("scenes/new", pages.new, name="new-scene"),
    path("scenes/newest", pages.newest, name="newest-scene"),
    path("scenes/<slug:id>", pages.scene, name="scene"),
    path("scenes/<slug:id>/edit", pages.edit, name="edit-scene"),
]
