"""The battle map: its geometry, its ground and tokens, and the squares that an area covers."""
