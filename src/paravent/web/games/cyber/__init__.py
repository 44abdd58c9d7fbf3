"""The screens of the cyberpunk d20 game."""
