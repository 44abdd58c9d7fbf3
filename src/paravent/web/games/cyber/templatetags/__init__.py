"""Template tags of the cyberpunk screens."""
