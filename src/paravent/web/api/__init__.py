"""The HTTP API and its reference page."""
