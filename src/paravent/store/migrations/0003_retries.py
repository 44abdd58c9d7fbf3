"""Format 3: every failed task of a scene, and rounds counted gun by gun. Their fields have defaults."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("store", "0002_missions")]
