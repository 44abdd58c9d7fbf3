import pytest

from paravent.store import throttle
from tests.web.people import Table


@pytest.fixture(autouse=True)
def _fresh_limits():
    throttle.reset()


@pytest.fixture
def table(db):
    return Table("epsilon")


@pytest.fixture
def faces(monkeypatch):
    """Scripts the server's own dice."""
    from paravent.dice.faces import GivenFaces
    from paravent.store.ledger import writing
    from paravent.text.message import Face

    def script(*values):
        source = GivenFaces(map(Face, values))
        monkeypatch.setattr(writing, "dice", lambda: source)

    return script
