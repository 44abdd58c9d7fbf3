"""The addresses of the maps, under a campaign's."""

from django.urls import URLPattern, path

from paravent.web.maps import editing, files, on_table, pings, proposals
from paravent.web.maps.screen import managing

URLS: list[URLPattern] = [
    path("maps/<slug:id>/blocks", on_table.blocks, name="map-blocks"),
    path("map-gesture", proposals.free_proposal, name="map-proposal"),
    path("map-ruler", proposals.ruler, name="map-ruler"),
    path("screen", managing.manage, name="screen-link"),
    path("maps/<slug:id>/ping", pings.ping, name="map-ping"),
    *editing.URLS,
    *files.URLS,
]
