import pytest


@pytest.fixture
def table(db):
    from tests.store.table import set_table  # this file may be loaded before Django is set up

    return set_table()


@pytest.fixture
def camp(db):
    from tests.store.camp import Camp

    return Camp()
