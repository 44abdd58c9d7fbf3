"""An evening or the campaign, as a file."""

from django.urls import URLPattern

URLS: list[URLPattern] = []
