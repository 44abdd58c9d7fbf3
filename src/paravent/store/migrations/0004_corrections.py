"""Format 4: each die has an owner, and an entry can be corrected. The new fields have defaults.

A name's key now folds letters such as Ł and Ø.
"""

from django.db import migrations

from paravent.store.upgrading import reindex


class Migration(migrations.Migration):
    dependencies = [("store", "0003_retries")]

    operations = [migrations.RunPython(reindex)]
