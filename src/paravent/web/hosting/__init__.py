"""What the server and the commands both need: where the table is hosted, its settings, database and backups."""

from django.conf import settings


def public_origin() -> str:
    """Where readers elsewhere can open the table now, if they can."""
    return str(settings.HOSTING.public_origin)


def permanent_origin() -> str:
    """The public origin if it will last, which is what a link that is read days later needs."""
    return str(settings.HOSTING.permanent_origin)
