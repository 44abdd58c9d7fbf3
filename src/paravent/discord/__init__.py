"""All that talks to Discord. It holds no rule and names no game."""
