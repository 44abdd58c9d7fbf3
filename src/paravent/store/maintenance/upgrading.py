"""Brings a database up to this release's format, after a backup; or refuses one from a later release."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from paravent.store.database import sql
from paravent.store.database.formats import FORMAT, format_among
from paravent.store.database.locks import is_shared
from paravent.store.ledger.stored import places_of
from paravent.store.ledger.validating import UNREADABLE
from paravent.system import load_system, system_ids
from paravent.text.message import Refusal


def stored_format() -> int:
    """0 for an empty database."""
    applied = MigrationRecorder(connection).applied_migrations()
    format = format_among(name for app, name in applied if app == "store")
    if format > FORMAT:
        raise Refusal("store.newer-data")
    return format


def upgrade(back_up: Callable[[int], Path]) -> Path | None:
    """Returns the backup, if one was called for. Without it, nothing is migrated."""
    format, executor = stored_format(), MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return None
    backup = back_up(format) if format else None
    _migrate()
    return backup


def _migrate() -> None:
    """All or nothing. Django notes a migration as applied only after it has committed, and a kill may fall between."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        if is_shared():  # PostgreSQL alters no table that has checks pending
            sql.rows("SET CONSTRAINTS ALL IMMEDIATE")
        call_command("migrate", verbosity=0, skip_checks=True)


def reindex(apps: Any, editor: Any) -> None:
    """For migrations: the keys under which an entity is found come from the code, which has changed."""
    campaigns, entities, keys = (
        apps.get_model("store", name).objects for name in ("Campaign", "StoredEntity", "Lookup")
    )
    for campaign in campaigns.filter(system_id__in=system_ids()):
        system = load_system(campaign.system_id)
        keys.filter(campaign=campaign).delete()
        found = []
        for id, text in entities.filter(campaign=campaign).values_list("id", "json"):
            with suppress(*UNREADABLE):  # `check` will name it; it must not keep the other campaigns shut
                found += [(id, *place) for place in places_of(system.load(json.loads(text)))]
        keys.bulk_create((keys.model(campaign=campaign, entity_id=i, key=k, born=b) for i, k, b in found), 2_000)
