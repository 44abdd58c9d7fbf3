"""Evenings of play, and their recaps."""
