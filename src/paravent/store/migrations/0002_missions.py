"""Format 2: scenes, ships, passengers in a chase, dropped weapons. Their fields have defaults, but bring new keys."""

from django.db import migrations

from paravent.store.maintenance.upgrading import reindex


class Migration(migrations.Migration):
    dependencies = [("store", "0001_initial")]

    operations = [migrations.RunPython(reindex)]
