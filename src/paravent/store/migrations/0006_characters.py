"""Format 6: characters that players make, portraits, libraries, and a spy's contacts and covers."""

from django.conf import settings
from django.db import migrations, models

from paravent.store.models import new_id


class Migration(migrations.Migration):
    dependencies = [("store", "0005_story"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            name="KeptItem",
            fields=[
                ("id", models.CharField(default=new_id, max_length=16, primary_key=True, serialize=False)),
                ("account", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)),
                ("system_id", models.CharField(max_length=40)),
                ("kind", models.CharField(max_length=8)),
                ("name", models.CharField(max_length=60)),
                ("folded_name", models.TextField()),
                ("contents", models.TextField()),
                ("json", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("account", "system_id", "kind", "folded_name"), name="one_item_per_name"
                    )
                ]
            },
        ),
        migrations.CreateModel(
            name="TableLink",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        to="store.campaign",
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="table_link",
                        serialize=False,
                    ),
                ),
                ("code", models.CharField(max_length=20, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Arrival",
            fields=[
                ("id", models.CharField(default=new_id, max_length=16, primary_key=True, serialize=False)),
                ("campaign", models.ForeignKey(to="store.campaign", on_delete=models.CASCADE, related_name="arrivals")),
                ("code", models.CharField(max_length=20)),
                ("browser", models.CharField(max_length=64)),
                ("name", models.CharField(max_length=60)),
                ("number", models.IntegerField()),
                ("since", models.BigIntegerField()),
                ("state", models.CharField(default="waiting", max_length=8)),
                ("seat", models.CharField(default="", max_length=16)),
                ("login", models.CharField(default="", max_length=16)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("code", "browser"), name="one_arrival_per_browser")]
            },
        ),
    ]
