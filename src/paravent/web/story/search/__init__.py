"""Search, from every page."""

from django.urls import path

from paravent.web.story.search import page

URLS = [path("search", page.search, name="search")]
