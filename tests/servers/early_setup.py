"""Sets Django up before the data folder is known, so that forked commands need not each import it all again."""

import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connections
from django.db.migrations.loader import MigrationLoader

from paravent.web.hosting import startup
from paravent.web.hosting.django_settings import configure, settings_for
from paravent.web.hosting.options import Hosting

_FOR_COMMANDS = (
    "django.core.management.commands.migrate",
    "paravent.cli.storage",
    "paravent.store.maintenance.consistency",
    "paravent.store.maintenance.upgrading",
    "paravent.store.transfer.saving_imports",
)


def set_up_early():
    """For SQLite only. No connection is opened, since none may cross a fork."""
    with TemporaryDirectory() as folder:
        nowhere = Hosting(Path(folder))
        configure(nowhere)
        startup.configure = partial(_move, settings_for(nowhere))
    for name in _FOR_COMMANDS:
        import_module(name)
    MigrationLoader(None)


def _move(before, hosting):
    assert not hosting.database_url
    values = settings_for(hosting)
    connections.settings["default"].update(values.pop("DATABASES")["default"])
    for name, value in values.items():
        if value != before[name]:
            setattr(settings, name, value)
    if endpoints := sys.modules.get("paravent.web.api.endpoints"):
        endpoints.Cookie.param_name = settings.SESSION_COOKIE_NAME  # the only one that is read at import
