"""The game master's list of maps, and the pages on which one is prepared."""

from django.urls import path

from paravent.web.maps.editing import editor, listing, settings, strokes

URLS = [
    path("maps", listing.maps, name="maps"),
    path("maps/new", settings.new_map, name="map-new"),
    path("maps/<slug:id>/edit", editor.editor, name="map-editor"),
    path("maps/<slug:id>/settings", settings.map_settings, name="map-settings"),
    path("maps/<slug:id>/strokes", strokes.stroke, name="map-strokes"),
]
