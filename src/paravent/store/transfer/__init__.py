"""Bringing campaigns and rosters onto a server, and taking them off it."""
