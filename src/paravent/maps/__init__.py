"""The geometry of a square grid: squares, walls, sight, light, cover and routes. Knows no game."""
