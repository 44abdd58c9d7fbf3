"""The pages of a character's phone."""
