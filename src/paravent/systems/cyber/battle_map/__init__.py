"""The battle map: its ground and tokens, and the squares that an area covers."""
