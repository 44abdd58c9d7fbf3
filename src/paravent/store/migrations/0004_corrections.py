"""Format 4: each die has an owner, and an entry can be corrected. The new fields have defaults.

A name's key now folds letters such as Ł and Ø. A seat keeps what an import needs to tell its later copy, and a
campaign has an owner. An entry with many dice has an abridged copy.
"""

from contextlib import suppress
from typing import Any

from django.db import migrations, models
from django.db.models.functions import Length

from paravent.store.ledger.abridging import abridged_text
from paravent.store.ledger.stored import parse_entry
from paravent.store.ledger.validating import UNREADABLE
from paravent.store.maintenance.upgrading import reindex


def name_owners(apps: Any, editor: Any) -> None:
    """Who made a campaign was not recorded. It is taken to be the server's owner, or else the oldest account."""
    seats, owned = apps.get_model("store", "Seat").objects.exclude(account=None), set()
    for seat in seats.select_related("account").order_by("-account__is_superuser", "account_id"):
        seats.filter(id=seat.id).update(holder=seat.account.username, is_owner=seat.campaign_id not in owned)
        owned.add(seat.campaign_id)


def abridge_entries(apps: Any, editor: Any) -> None:
    entries = apps.get_model("store", "StoredEntry").objects
    for id in list(entries.annotate(length=Length("json")).filter(length__gt=3_000).values_list("id", flat=True)):
        with suppress(*UNREADABLE):  # `check` will name it
            if text := abridged_text(parse_entry(*entries.values_list("version", "json").get(id=id))):
                entries.filter(id=id).update(abridged=text)


class Migration(migrations.Migration):
    dependencies = [("store", "0003_retries")]

    operations = [
        migrations.AddField("seat", "is_owner", models.BooleanField(default=False)),
        migrations.AddField("seat", "holder", models.CharField(default="", max_length=150)),
        migrations.AddField("seat", "edits", models.JSONField(default=list)),
        migrations.AddField("seat", "revoked_codes", models.JSONField(default=list)),
        migrations.AddField("storedentry", "abridged", models.TextField(null=True)),
        migrations.CreateModel(
            "RemovedSeat",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat", models.CharField(max_length=16)),
                ("campaign", models.ForeignKey(on_delete=models.CASCADE, to="store.campaign", db_index=False)),
            ],
        ),
        migrations.RunPython(reindex),
        migrations.RunPython(name_owners),
        migrations.RunPython(abridge_entries),
    ]
