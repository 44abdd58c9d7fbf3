import pytest

from tests.servers.event import ForkedSite, Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path / "data")
    yield site
    site.close()


@pytest.fixture
def forked_site(tmp_path):
    site = ForkedSite(tmp_path / "data")
    yield site
    site.close()
