"""The geometry of a square grid: squares, lines of sight and paths. Knows no game."""
