"""The addresses of the maps, under a campaign's."""

from django.urls import URLPattern, path

from paravent.web.maps import files, pings
from paravent.web.maps.screen import managing

URLS: list[URLPattern] = [
    path("screen", managing.manage, name="screen-link"),
    path("maps/<slug:id>/ping", pings.ping, name="map-ping"),
    *files.URLS,
]
