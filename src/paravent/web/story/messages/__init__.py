"""Writing in the journal, and where each seat stopped reading it."""

from django.urls import path

from paravent.web.story.messages import box, reading

URLS = [
    path("say", box.say, name="say"),
    path("say/people", box.people, name="say-people"),
    path("journal/<slug:entry>/edit", box.edit, name="edit-message"),
    path("read", reading.mark_read, name="mark-read"),
]
