"""What people write and show each other: messages, notes, handouts, scenes and evenings. It knows no game."""

from pathlib import Path

from paravent.text.catalogue import add_catalogues

add_catalogues(Path(__file__).parent / "locale")
