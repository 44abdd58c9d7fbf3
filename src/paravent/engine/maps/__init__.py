"""Maps in a campaign: their ground, doors and tokens, and the actions on them. It names no game."""
