"""A character in the making: its steps, and the page on which it is read."""

from django.urls import path

from paravent.web.story.creation import reading, steps

URLS = [
    path("creation", reading.begin, name="make-character"),
    path("creation/<slug:id>", reading.review, name="character-draft"),
    path("creation/<slug:id>/<slug:name>", steps.step, name="creation-step"),
]
