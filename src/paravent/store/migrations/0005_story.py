"""Format 5: messages, notes, handouts, scenes, clues and evenings."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("store", "0004_corrections")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Picture", "StoredFile"),
                migrations.AlterModelTable("StoredFile", "store_picture"),
            ]
        ),
        migrations.AddField("StoredFile", "thumbnail", models.BinaryField(null=True)),
        migrations.AddField("Seat", "last_read", models.CharField(max_length=32, default="")),
        migrations.AddField("Seat", "unseen_handouts", models.JSONField(default=list)),
    ]
