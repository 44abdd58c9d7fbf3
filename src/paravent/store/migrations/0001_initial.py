import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import paravent.store.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=paravent.store.models.new_id, max_length=16, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("system_id", models.CharField(max_length=40)),
                ("time_zone", models.CharField(default="Europe/Paris", max_length=60)),
                ("is_demo", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=paravent.store.models.new_id, max_length=16, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("is_gm", models.BooleanField(default=False)),
                ("code", models.CharField(max_length=20, null=True, unique=True)),
                ("login", models.CharField(default=paravent.store.models.new_id, max_length=16)),
                ("characters", models.JSONField(default=list)),
                ("may_type_dice", models.BooleanField(default=False)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="store.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("result", models.CharField(max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="StoredEntry",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("number", models.BigIntegerField()),
                ("at", models.BigIntegerField()),
                ("root", models.CharField(db_index=True, max_length=32)),
                ("redoes", models.CharField(db_index=True, max_length=32)),
                ("permanent", models.BooleanField()),
                ("version", models.IntegerField()),
                ("json", models.TextField()),
                ("changes", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="store.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to="store.seat"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("action", models.JSONField()),
                ("faces", models.JSONField(default=list)),
                ("since", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.CharField(max_length=24, primary_key=True, serialize=False)),
                ("data", models.BinaryField()),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.campaign")),
            ],
        ),
        migrations.CreateModel(
            name="StoredEntity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                ("json", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="store.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Lookup",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                ("born", models.BigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="store.campaign"),
                ),
                ("entity", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.storedentity")),
            ],
        ),
        migrations.CreateModel(
            name="Undoing",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="undoing",
                        serialize=False,
                        to="store.storedentry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Readership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=80)),
                ("number", models.BigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="store.campaign"),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "key", "number"], name="readership_by_key")],
            },
        ),
        migrations.AddConstraint(
            model_name="storedentity",
            constraint=models.UniqueConstraint(fields=("campaign", "name"), name="one_entity_per_id"),
        ),
        migrations.AddIndex(
            model_name="lookup",
            index=models.Index(fields=["campaign", "key", "born"], name="lookup_by_key"),
        ),
        migrations.AddField(
            model_name="undoing",
            name="undo",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="undone", to="store.storedentry"
            ),
        ),
        migrations.AddConstraint(
            model_name="storedentry",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="one_entry_per_number"),
        ),
    ]
