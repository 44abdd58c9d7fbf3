"""Tells open pages and programs what has changed, by a stream or by long polling."""
