"""Importing a map's file, aligning a plain picture, and the tiles of both."""

from django.urls import path

from paravent.web.maps.files import alignment, importing, tiles

URLS = [
    path("map-files", importing.page, name="map-import"),
    path("map-files/map-file", importing.upload, name="map-upload"),
    path("map-files/jobs/<slug:id>", importing.progress, name="map-progress"),
    path("map-files/<slug:id>/grid", alignment.page, name="map-alignment"),
    path("map-files/<slug:id>/preview", alignment.preview, name="map-preview"),
    path("map-files/<slug:id>/delete", importing.delete, name="delete-map-picture"),
    path("maps/<slug:id>/picture", importing.page, name="map-picture"),
    path("maps/<slug:id>/thumbnail", tiles.thumbnail, name="map-thumbnail"),
    path("maps/<slug:id>/tiles/<int:zoom>/<int:x>/<int:y>", tiles.tile, name="map-tile"),
]
