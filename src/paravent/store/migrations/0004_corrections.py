"""Format 4: each die has an owner, and an entry can be corrected. The new fields have defaults."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("store", "0003_retries")]
