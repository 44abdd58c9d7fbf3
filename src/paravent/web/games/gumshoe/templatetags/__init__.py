"""Template tags of the GUMSHOE screens."""
