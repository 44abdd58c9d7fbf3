"""Tests that need a real server process, a proxy or a stand-in. `make test-network` runs them."""

from tests.browser.conftest import browser, dice, intercepting, server, shot, visitors

__all__ = ["browser", "dice", "intercepting", "server", "shot", "visitors"]
