"""Search, from every page."""

from django.urls import URLPattern

URLS: list[URLPattern] = []
