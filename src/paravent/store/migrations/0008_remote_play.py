"""Format 8: nudges and default answers for absent players, the tables of Discord, and names that are indexed."""

from typing import Any

from django.db import migrations, models

from paravent.store.maintenance.upgrading import reindex
from paravent.store.models import IndexedName
from paravent.text.name_index import index_text


def index_seats(apps: Any, editor: Any) -> None:
    seats = apps.get_model("store", "Seat").objects
    for id, name in list(seats.values_list("id", "name")):
        seats.filter(id=id).update(indexed_name=index_text(name))


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0007_maps"),
    ]

    operations = [
        migrations.CreateModel(
            name="DiscordSetup",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="discord",
                        serialize=False,
                        to="store.campaign",
                    ),
                ),
                ("language", models.CharField(default="fr", max_length=2)),
                ("webhook_id", models.CharField(default="", max_length=20)),
                ("webhook_token", models.CharField(default="", max_length=200)),
                ("webhook_thread", models.CharField(default="", max_length=20)),
                ("webhook_channel", models.CharField(default="", max_length=20)),
                ("webhook_state", models.CharField(default="", max_length=20)),
                ("bot_id", models.CharField(default="", max_length=20)),
                ("bot_token", models.CharField(default="", max_length=200)),
                ("bot_state", models.CharField(default="", max_length=20)),
                ("bot_name", models.CharField(default="", max_length=100)),
                ("troubles", models.JSONField(default=list)),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="uses_discord",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="DiscordUser",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat", models.CharField(max_length=16)),
                ("user_id", models.CharField(default="", max_length=20)),
                ("user_name", models.CharField(default="", max_length=100)),
                ("login", models.CharField(default="", max_length=64)),
                ("code", models.CharField(max_length=20, null=True, unique=True)),
                ("code_login", models.CharField(default="", max_length=64)),
                ("code_expires", models.BigIntegerField(default=0)),
                ("trouble", models.CharField(default="", max_length=20)),
                ("language", models.CharField(default="fr", max_length=2)),
                ("campaign", models.ForeignKey(db_index=False, on_delete=models.CASCADE, to="store.campaign")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign", "seat"), name="one_discord_user_per_seat")],
            },
        ),
        migrations.CreateModel(
            name="DiscordControl",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat", models.CharField(max_length=16)),
                ("custom_id", models.CharField(max_length=32, unique=True)),
                ("step", models.TextField()),
                ("campaign", models.ForeignKey(db_index=False, on_delete=models.CASCADE, to="store.campaign")),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "seat", "id"], name="controls_in_order")],
            },
        ),
        migrations.CreateModel(
            name="OutboxItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("to", models.CharField(max_length=16)),
                ("kind", models.CharField(max_length=16)),
                ("subject", models.TextField()),
                ("unanswered", models.TextField(default="")),
                ("campaign", models.ForeignKey(db_index=False, on_delete=models.CASCADE, to="store.campaign")),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "to", "id"], name="outbox_in_order")],
            },
        ),
        migrations.CreateModel(
            name="SentMessage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", models.CharField(max_length=60)),
                ("subject", models.TextField()),
                ("part", models.IntegerField()),
                ("message_id", models.CharField(max_length=20)),
                ("digest", models.CharField(max_length=64)),
                ("campaign", models.ForeignKey(db_index=False, on_delete=models.CASCADE, to="store.campaign")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "address", "subject", "part"), name="one_message_per_part"
                    )
                ],
            },
        ),
        migrations.AddField(model_name="seat", name="indexed_name", field=IndexedName(default="")),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["campaign", "-is_gm", "indexed_name"], name="seats_by_name"),
        ),
        migrations.RunPython(index_seats),
        migrations.RunPython(reindex),  # the live-action game's characters gain their `crowd_keys`
    ]
