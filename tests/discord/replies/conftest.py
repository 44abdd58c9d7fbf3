import pytest

from tests.store.table import set_table
from tests.web.conftest import _fresh_limits, faces

__all__ = ["_fresh_limits", "faces"]


@pytest.fixture
def table(db):
    return set_table()
