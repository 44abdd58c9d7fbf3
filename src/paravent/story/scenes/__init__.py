"""Scenes that the game master prepares, and opens."""
