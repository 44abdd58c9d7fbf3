"""The addresses that the screen's code opens."""

from django.urls import path

from paravent.web.maps.screen import pages

URLS = [
    path("tv/<str:code>", pages.page, name="screen"),
    path("tv/<str:code>/parts", pages.parts, name="screen-parts"),
    path("tv/<str:code>/maps/<slug:id>/blocks", pages.blocks, name="screen-blocks"),
    path("tv/<str:code>/maps/<slug:id>/tiles/<int:zoom>/<int:x>/<int:y>", pages.tile, name="screen-tile"),
    path("tv/<str:code>/portraits/<slug:id>/<slug:file>", pages.portrait, name="screen-portrait"),
    path("tv/<str:code>/files/<slug:id>", pages.file, name="screen-file"),
]
