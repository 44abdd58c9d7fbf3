"""Copies a data folder's rows to the empty database at DATABASE_URL, and prints the cookies of its staff there."""

import json
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import Client

from paravent.web.hosting.django_settings import configure
from paravent.web.hosting.options import Hosting


def copy(source, models):
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            rows = source.execute(f"SELECT * FROM {model._meta.db_table}")
            columns = ", ".join(f'"{name}"' for name, *_ in rows.description)
            with cursor.copy(f"COPY {model._meta.db_table} ({columns}) FROM STDIN") as copying:
                for row in rows:
                    copying.write_row(row)
        for statement in (*connection.ops.sequence_reset_sql(no_style(), models), "ANALYZE"):
            cursor.execute(statement)


def main(folder):
    configure(Hosting(folder, database_url=os.environ["DATABASE_URL"]))
    call_command("migrate", verbosity=0)
    accounts, staff = apps.get_model("auth", "User"), Client()
    with closing(sqlite3.connect(folder / "paravent.sqlite3")) as source:
        copy(source, [accounts, *apps.get_app_config("store").get_models()])
    staff.force_login(accounts.objects.get())
    print(json.dumps({name: each.value for name, each in staff.cookies.items()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
