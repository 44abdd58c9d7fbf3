"""The addresses of the story, under a campaign's."""

from paravent.web.story import (
    absence,
    board,
    bundles,
    creation,
    evenings,
    handouts,
    messages,
    notes,
    portraits,
    scenes,
    search,
)
from paravent.web.story.chronicle import pages as chronicle

URLS = [
    *absence.URLS,
    *board.URLS,
    *bundles.URLS,
    *chronicle.URLS,
    *creation.URLS,
    *evenings.URLS,
    *handouts.URLS,
    *messages.URLS,
    *notes.URLS,
    *portraits.URLS,
    *scenes.URLS,
    *search.URLS,
]
