"""Evenings of play, and their recaps."""

from django.urls import path

from paravent.web.story.evenings import forms, pages

URLS = [
    path("evenings", pages.every_evening, name="evenings"),
    path("evenings/<number>", pages.one_evening, name="evening"),
    path("evenings/<number>/title", forms.title_or_end, name="evening-title"),
    path("evenings/<number>/write", forms.write, name="evening-write"),
    path("evenings/<number>/reword", forms.reword, name="evening-reword"),
]
