"""The board on which players pin what they know."""
