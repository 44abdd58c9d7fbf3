"""Django's database sessions, queuing with the other writers."""

from django.contrib.sessions.backends import db

from paravent.store.writing import writing


class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        with writing():
            super().save(must_create)
