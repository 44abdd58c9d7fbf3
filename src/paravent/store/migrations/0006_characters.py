"""Format 6: characters that players make, portraits, libraries, and a spy's contacts and covers."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("store", "0005_story")]

    operations = []
