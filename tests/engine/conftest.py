import pytest

from tests.engine.toy import Table


@pytest.fixture
def table():
    return Table()
