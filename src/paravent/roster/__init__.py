"""Spreadsheets of characters, read and written. It knows no game."""

from pathlib import Path

from paravent.text.catalogue import add_catalogues

add_catalogues(Path(__file__).parent / "locale")
