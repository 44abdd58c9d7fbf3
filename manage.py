"""Django's own commands, such as `check --deploy` and `makemigrations`, on the settings that `paravent serve` has."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import execute_from_command_line

from paravent.web.hosting.django_settings import configure
from paravent.web.hosting.options import Hosting

if __name__ == "__main__":
    # On a scratch database: only `paravent` touches real data, since it backs up before it migrates.
    with TemporaryDirectory() as folder:
        configure(Hosting(Path(folder), public_url=os.environ.get("PARAVENT_PUBLIC_URL", "")))
        execute_from_command_line()
