"""Search, from every page."""

from django.urls import path

from paravent.web.story.search import commands, page

URLS = [path("search", page.search, name="search"), path("commands", commands.commands, name="commands")]
