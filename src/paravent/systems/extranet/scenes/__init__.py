"""Narrative play: scenes, their dangers, and what comes of them."""
