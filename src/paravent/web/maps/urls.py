"""The addresses of the maps, under a campaign's."""

from django.urls import URLPattern

from paravent.web.maps import files

URLS: list[URLPattern] = [*files.URLS]
