"""Narrated scenes and space fights."""
