"""The addresses of the maps, under a campaign's."""

from django.urls import URLPattern

URLS: list[URLPattern] = []
