"""Odds that take a while: whole fights, heavy actions and advice, all worked out in another process."""
