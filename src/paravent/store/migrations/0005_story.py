"""Format 5: messages, notes, handouts, scenes, clues and evenings."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("store", "0004_corrections")]

    operations = []
