"""Telling people what they owe, and what the game master does about those who are away."""

from django.urls import path

from paravent.web.story.absence import pages

URLS = [
    path("alerts", pages.alerts, name="alerts"),
    path("owed", pages.owed, name="owed"),
    path("p/<slug:entry>", pages.back_to_link, name="back-to-link"),
]
