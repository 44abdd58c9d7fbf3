"""The addresses of the story, under a campaign's."""

from paravent.web.story import board, chronicle, evenings, handouts, messages, notes, scenes, search

URLS = [
    *board.URLS,
    *chronicle.URLS,
    *evenings.URLS,
    *handouts.URLS,
    *messages.URLS,
    *notes.URLS,
    *scenes.URLS,
    *search.URLS,
]
