import pytest

from tests.discord.stand_in import StandIn


@pytest.fixture
def discord(monkeypatch):
    with StandIn() as stand_in:
        monkeypatch.setenv("PARAVENT_DISCORD_API", stand_in.url)
        yield stand_in
