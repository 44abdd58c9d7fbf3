"""Format 5: messages, notes, handouts, scenes, clues and evenings."""

from typing import Any

from django.db import migrations, models

_ADDED = "INSERT INTO store_searchterms (rowid, terms) VALUES (new.id, new.terms);"
_REMOVED = "INSERT INTO store_searchterms (store_searchterms, rowid, terms) VALUES ('delete', old.id, old.terms);"
_FULL_TEXT = {
    "sqlite": [
        # The prefixes are those of one and two letters, behind the two that begin each term.
        """CREATE VIRTUAL TABLE store_searchterms USING fts5 (
            terms, content = store_searchtext, content_rowid = id, tokenize = "ascii tokenchars '_'",
            prefix = '3 4', detail = none, columnsize = 0)""",
        f"CREATE TRIGGER search_added AFTER INSERT ON store_searchtext BEGIN {_ADDED} END",
        f"CREATE TRIGGER search_removed AFTER DELETE ON store_searchtext BEGIN {_REMOVED} END",
        f"CREATE TRIGGER search_replaced AFTER UPDATE ON store_searchtext BEGIN {_REMOVED} {_ADDED} END",
    ],
    "postgresql": [
        """ALTER TABLE store_searchtext ADD COLUMN vector tsvector
            GENERATED ALWAYS AS (array_to_tsvector(string_to_array(terms, ' '))) STORED""",
        "CREATE INDEX search_by_term ON store_searchtext USING gin (vector) WITH (fastupdate = off)",
    ],
}


def index_full_text(apps: Any, editor: Any) -> None:
    for statement in _FULL_TEXT[editor.connection.vendor]:
        editor.execute(statement, None)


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
        migrations.CreateModel(
            "SearchProgress",
            [
                (
                    "campaign",
                    models.OneToOneField(
                        to="store.campaign", on_delete=models.CASCADE, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("release", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            "SearchText",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("campaign", models.ForeignKey(to="store.campaign", on_delete=models.CASCADE, db_index=False)),
                ("subject", models.CharField(max_length=80)),
                ("kind", models.TextField()),
                ("place", models.BigIntegerField()),
                ("title", models.TextField()),
                ("terms", models.TextField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=["campaign", "subject"], name="one_text_per_subject")],
                "indexes": [models.Index(fields=["campaign", "kind", "place"], name="search_text_by_place")],
            },
        ),
        migrations.RunPython(index_full_text),
    ]
