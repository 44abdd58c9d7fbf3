"""Dice notation, rolling and distributions. Knows no game."""
