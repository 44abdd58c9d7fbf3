"""Fits the generated forms of actions and sheets to this game."""
