"""The live-action demo is by far the longest, so it is played once, and each test gets a copy of its rows."""

import time

import pytest
from django.apps import apps
from django.db import transaction

from paravent.store import throttle
from paravent.store.ledger import wall_clock
from paravent.store.transfer.demo import demo_of
from paravent.system import load_system
from tests.web.people import Table


@pytest.fixture(scope="session")
def played_demo(django_db_setup, django_db_blocker):
    """Its rows by table, and the time at which it ended."""
    with django_db_blocker.unblock(), transaction.atomic():
        demo_of(load_system("extranet"), "Demo")
        rows = {model: list(model.objects.values()) for model in apps.get_app_config("store").get_models()}
        transaction.set_rollback(True)
    return rows, time.time()


@pytest.fixture
def copied_demo(played_demo, db, monkeypatch):
    """The next `Table` finds it. The clock goes back to the demo's end, so that no timer is overdue."""
    rows, ended = played_demo
    real_time, elapsed = time.time, time.time() - ended
    monkeypatch.setattr(time, "time", lambda: real_time() - elapsed)
    # Whatever remembers an earlier test's time would take this for a change of the computer's clock.
    monkeypatch.setattr(wall_clock, "_readings", {})
    for each in vars(throttle).values():
        if isinstance(each, throttle.Throttle):
            monkeypatch.setattr(each, "_asked_at", 0)
    for model, values in rows.items():
        model.objects.bulk_create(model(**row) for row in values)


@pytest.fixture
def larp(copied_demo):
    return Table("extranet")
