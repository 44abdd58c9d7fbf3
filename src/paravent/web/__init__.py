"""The game table: server, pages and API."""
