"""Format 7: maps with thin walls, doors and a fog of war, and the link of the table's screen."""

from django.db import migrations, models

from paravent.store.maintenance.upgrading import reindex


class Migration(migrations.Migration):
    dependencies = [("store", "0006_characters")]

    operations = [
        migrations.CreateModel(
            name="ScreenLink",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        to="store.campaign",
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="screen_link",
                        serialize=False,
                    ),
                ),
                ("code", models.CharField(max_length=20, unique=True)),
                ("taken_down", models.JSONField(default=list)),
            ],
        ),
        migrations.RunPython(reindex),  # a token is found by its map, and a map by whether it is shown
    ]
