"""A game master's library, and a character's file."""

from django.urls import path

from paravent.web.story.bundles import character_files, keeping, kept_items

URLS = [
    path("library", kept_items.library, name="library"),
    path("library/keep/npcs", keeping.npcs, name="keep-npcs"),
    path("library/keep/row", keeping.row, name="keep-row"),
    path("library/keep/house", keeping.house, name="keep-house"),
    path("library/<slug:id>", kept_items.manage, name="kept-item"),
    path("library/<slug:id>/use", kept_items.use, name="use-kept-item"),
    path("library/<slug:id>/remove", kept_items.remove, name="remove-kept-item"),
    path("sheets/<slug:id>/file", character_files.download, name="character-file"),
    path("character-file/upload", character_files.upload, name="upload-character"),
]
